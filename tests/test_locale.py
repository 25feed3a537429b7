import io
import re
import shutil
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from gettext import c2py
from pathlib import Path
from string import Formatter

import nbformat
import polib
import pytest
from babel import Locale
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.numbers import format_decimal, format_percent

from cardlib import locale, read_number
from cardlib.course.notebook import read
from cardlib.exercises import mistakes
from cardlib.exercises.numbers.reader import for_any_language
from cardlib.exercises.writing import maths, plain
from cardlib.paths import PACKAGE, notebooks_folder
from tests.refresh_notebooks import copy_code, translations

PARTS = notebooks_folder() / "parts"
KEYWORDS = DEFAULT_KEYWORDS | {"tr": None}


def entries(files):
    return [entry for path in files for entry in polib.pofile(str(path))]


ENTRIES = entries((PACKAGE / "locale" / "fr").glob("*.po"))
LESSONS_ENTRIES = entries(PARTS.rglob("fr.po"))


def messages(files):
    """What `pybabel extract` finds, in modules and in notebooks' cells."""
    return {
        (context, message if isinstance(message, str) else message[0])
        for path in files
        for source in (read(path).code.values() if path.suffix == ".ipynb" else [path.read_text(encoding="utf-8")])
        for _line, message, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS)
    }


def sources(folder):
    """What a `fr.po` of the notebooks translates: a lesson's parts and notebook, or whatever is no one lesson's."""
    books = (notebooks_folder() / "en").glob("[!0-9]*.ipynb" if folder == PARTS else f"{folder.name[6:]}-*.ipynb")
    return [*folder.glob("*.py"), *books]


def fields(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def test_a_message_inside_an_f_string_has_its_french():
    """Extraction does not look there."""
    code = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    assert set(re.findall(r"\{_\('([^']+)'", code)) - {entry.msgid for entry in ENTRIES} == set()


def test_french_has_every_message_once_and_no_other():
    shared = mistakes.SHARED.values()
    used = messages(PACKAGE.rglob("*.py")) | {(None, words) for one in shared for words in (one.label, one(0).feedback)}
    translated = Counter((entry.msgctxt, entry.msgid) for entry in ENTRIES)
    assert used == set(translated)
    assert [message for message, count in translated.items() if count > 1] == []


@pytest.mark.parametrize("folder", [PARTS, *sorted(PARTS.glob("lesson*"))], ids=lambda folder: folder.name)
def test_the_notebooks_have_the_french_that_the_package_lacks(folder):
    used = messages(sources(folder))
    own = {(entry.msgctxt, entry.msgid) for entry in entries(folder.glob("fr.po"))}
    assert own <= used and used - own <= {(entry.msgctxt, entry.msgid) for entry in ENTRIES}


def test_a_message_has_one_translation_everywhere():
    found = {(e.msgctxt, e.msgid, e.msgstr, *e.msgstr_plural.values()) for e in ENTRIES + LESSONS_ENTRIES}
    assert [message for message, count in Counter(each[:2] for each in found).items() if count > 1] == []


@pytest.mark.parametrize("code", locale.LANGUAGES)
def test_each_language_writes_as_babel_says(code):
    record, known = locale.WRITING[code], Locale(code)
    assert record.name.lower() == known.language_name.lower()
    with locale.speaking(code):
        assert locale.number(1234567.25, 2) == format_decimal(1234567.25, locale=code)
        assert locale.numeral("25%").replace("\u00a0", " ") == re.sub(r"\s", " ", format_percent(0.25, locale=code))


@pytest.mark.parametrize("code", locale.LANGUAGES)
def test_each_language_has_the_plural_rule_that_babel_gives(code):
    ours, theirs = c2py(locale.WRITING[code].plural_rule), Locale(code).plural_form
    forms = [form for form in ("zero", "one", "two", "few", "many", "other") if form in map(theirs, range(200))]
    assert locale.WRITING[code].plural_forms == len(forms)
    assert [forms[ours(n)] for n in range(200)] == [theirs(n) for n in range(200)]


def test_translations_fill_the_same_blanks():
    for entry in ENTRIES + LESSONS_ENTRIES:
        english = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        french = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert all(french) and len(french) == len(english), entry.msgid
        assert fields(french[-1]) == fields(english[-1]) and fields(french[0]) <= fields(" ".join(english)), entry.msgid


def test_numbers_and_plurals():
    assert locale.number(12345.678, 1) == "12,345.7" and locale.ngettext("{n} book", "{n} books", 0) == "0 books"
    with locale.speaking("fr"):
        assert locale.number(12345.678, 1) == "12\u202f345,7"
        assert locale.ngettext("{n} book", "{n} books", 0) == "0 carré"
    assert locale.language() == "en"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("n", "english", "french"),
    [
        (0, "books", "carré"),
        (1, "book", "carré"),
        (1.0, "book", "carré"),
        (2, "books", "carrés"),
        (0.5, "books", "carrés"),
        (Fraction(3, 2), "books", "carrés"),
        (-1, "books", "carrés"),
    ],
)
def test_the_form_that_a_count_takes_in_english_and_in_french(n, english, french):
    assert locale.ngettext("{n} book", "{n} books", n).split()[-1] == english
    with locale.speaking("fr"):
        assert locale.ngettext("{n} book", "{n} books", n).split()[-1] == french


def test_a_message_written_in_french_follows_the_french_rule():
    with locale.speaking("fr"):
        assert locale.ngettext("{n} pomme", "{n} pommes", 0) == "0 pomme"


THREE_FORMS = """
msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "{n} punkt"
msgstr[1] "{n} punkty"
"""


@pytest.fixture
def polish(tmp_path, monkeypatch):
    rule = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
    record = replace(locale.WRITING["en"], name="Polski", plural_forms=3, plural_rule=rule)
    catalogue = tmp_path / "pl.po"
    catalogue.write_text(THREE_FORMS, encoding="utf-8")
    monkeypatch.setitem(locale.WRITING, "pl", record)
    monkeypatch.setitem(locale.LANGUAGES, "pl", record.name)
    monkeypatch.setattr(locale, "more_files", lambda: ((catalogue, None),))
    with locale.speaking("pl"):
        yield


@pytest.mark.parametrize("said", ["0 kart", "1 karta", "2 karty", "5 kart", "12 kart", "21 kart", "22 karty"])
def test_a_language_may_have_three_forms(polish, said):
    assert locale.ngettext("{n} card", "{n} cards", int(said.split()[0])) == said


@pytest.mark.parametrize("noun", ["pear", "point"], ids=["no translation", "a form is missing"])
def test_a_message_without_all_three_forms_stays_in_english(polish, noun):
    said = [locale.ngettext("{n} " + noun, "{n} " + noun + "s", n) for n in (1, 2, 5)]
    assert said == [f"1 {noun}", f"2 {noun}s", f"5 {noun}s"]


def cells_of(path):
    return [(cell.id, cell.source, cell.metadata) for cell in nbformat.read(path, 4).cells]


@pytest.mark.parametrize("name", sorted({path.name for path in notebooks_folder().glob("*/*.ipynb")}))
def test_the_english_code_has_been_copied_to_each_translation(name, tmp_path):
    """If this fails, run tests/refresh_notebooks.py on the English notebook."""
    english = notebooks_folder() / "en" / name
    assert 'set_language("en")' in next(iter(read(english).code.values()))
    for translation in translations(english):
        (tmp_path / translation.parent.name).mkdir()
        copy = Path(shutil.copy(translation, tmp_path / translation.parent.name))
        copy_code(english, copy)
        assert cells_of(copy) == cells_of(translation)


def test_copying_the_code_keeps_the_prose_and_names_what_is_new(tmp_path, capsys):
    def write(code, *cells):
        (tmp_path / code).mkdir()
        nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), tmp_path / code / "page.ipynb")
        return tmp_path / code / "page.ipynb"

    prose, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    english = write("en", prose("Hello", id="a"), code('set_language("en"); x = 2', id="b"), prose("New", id="c"))
    french = write("fr", prose("Bonjour", id="a"), code('set_language("fr"); x = 1', id="b"), prose("Parti", id="d"))
    copy_code(english, french)
    assert [cell.source for cell in nbformat.read(french, 4).cells] == ["Bonjour", 'set_language("fr"); x = 2', "New"]
    said = capsys.readouterr().out
    assert "Translate cell 3" in said
    assert "Parti" in said


def test_copying_the_code_starts_a_new_languages_folder(tmp_path):
    copy_code(notebooks_folder() / "en" / "books.ipynb", tmp_path / "de" / "books.ipynb")
    assert 'set_language("de")' in "".join(read(tmp_path / "de" / "books.ipynb").code.values())


def test_a_language_may_mark_thousands_with_a_point(monkeypatch):
    monkeypatch.setitem(locale.WRITING, "de", replace(locale.WRITING["en"], point=",", thousands="."))
    monkeypatch.setitem(locale.LANGUAGES, "de", "Deutsch")
    with locale.speaking("de"):
        assert plain(maths("2598960 + 0.5")) == "2.598.960 + 0,5"
        assert (read_number("1.326"), read_number("1,5")) == (1326, 1.5)
    assert for_any_language("1.326", "de") == "1326"
