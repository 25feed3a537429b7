"""English and French. Messages are written in English and translated in the gettext files under `fr/`."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Language:
    """How a language writes. A test holds these to the Unicode locale data that Babel carries."""

    name: str
    point: str  # the decimal mark
    thousands: str
    percent: str  # after a number
    plural_forms: int  # how many a message has: `nplurals` in gettext's Plural-Forms
    plural_rule: str  # which of them n takes, counting from 0: `plural` in gettext's Plural-Forms
    separator: str  # between numbers in a list, and between a CSV file's fields
    ties: bool  # a space that never breaks stands before ? ! : and ;
    colon_divides: bool
    stacks_choices: bool = False  # C(n, k) is written as n over k, in brackets
    lowers_given: bool = False  # P(A | B) is written with B at the foot of the P
    bar_for_not: bool = False  # the opposite of A has a bar, not a prime
    variance: str = "Var"


WRITING = {
    "en": Language("English", ".", ",", "%", 2, "n != 1", ",", ties=False, colon_divides=False),
    "fr": Language(
        "Français",
        ",",
        "\u202f",
        "\u00a0%",
        2,
        "n > 1",
        ";",
        ties=True,
        colon_divides=True,
        stacks_choices=True,
        lowers_given=True,
        bar_for_not=True,
        variance="V",
    ),
}
LANGUAGES = {code: each.name for code, each in WRITING.items()}

_default = "en"
_current: ContextVar[str | None] = ContextVar("language", default=None)
_firm: ContextVar[bool] = ContextVar("firm", default=False)
more_files: Callable[[], tuple[tuple[Path, object], ...]] = tuple  # each with a stamp that changes when it does


def _known(code: str) -> str:
    if code not in LANGUAGES:
        raise ValueError(f"The language must be one of {', '.join(LANGUAGES)}, not {code!r}.")
    return code


def set_language(code: str) -> None:
    """Speak "en" or "fr" from now on."""
    global _default
    _default = _default if _known(code) and _firm.get() else code


def language() -> str:
    return _current.get() or _default


def writing() -> Language:
    return WRITING[language()]


@contextmanager
def speaking(code: str, firmly: bool = False) -> Iterator[None]:
    """Speak another language inside a `with` block. `firmly` makes `set_language` do nothing there."""
    token, firm = _current.set(_known(code)), _firm.set(firmly or _firm.get())
    try:
        yield
    finally:
        _current.reset(token)
        _firm.reset(firm)


def once_a_language(make: Callable[P, T]) -> Callable[P, T]:
    """Remember what a function gives, such as a card's picture, apart for each language."""
    made = {code: cache(make) for code in LANGUAGES}

    @wraps(make)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        return cast(Callable[P, T], made[language()])(*args, **kwargs)

    return remembered


def french_spacing(text: str) -> str:
    """Tie French punctuation to its word, so that no line starts with a question mark."""
    return re.sub(r" (?=[?!:;»%])|(?<=«) ", "\u00a0", text)


def spaced(text: str) -> str:
    """With the current language's spaces before punctuation."""
    return french_spacing(text) if writing().ties else text


Catalogue = dict[tuple[str | None, str], list[str]]  # (context, English) -> its one form, or its plural forms


def _read(code: str, files: Iterable[Path]) -> Catalogue:
    import polib

    found: Catalogue = {}
    for path in files:
        with suppress(OSError, ValueError):  # its messages stay in English, and no page goes down
            for entry in polib.pofile(str(path), encoding="utf-8").translated_entries():
                forms = entry.msgstr_plural.values() or [entry.msgstr]
                tied = map(french_spacing, forms) if WRITING[code].ties else forms
                found.setdefault((entry.msgctxt, entry.msgid), list(tied))
    return found


@cache
def _catalogue(code: str) -> Catalogue:
    return _read(code, sorted((Path(__file__).parent / code).glob("*.po")))


@lru_cache(maxsize=4)
def _more(code: str, files: tuple[tuple[Path, object], ...]) -> Catalogue:
    """For messages that the package lacks: those of the lessons, whose files `course.parts` finds."""
    return _read(code, (path for path, _stamp in files if path.stem == code))


def _forms(context: str | None, *english: str) -> list[str]:
    code, key = language(), (context, english[0])
    found = code != "en" and (_catalogue(code).get(key) or _more(code, more_files()).get(key))
    return found or list(english)


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill its `{names}` if values are given."""
    text = _forms(None, message)[0]
    return text.format(**values) if values else text


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Like `_`, for English words that French renders in more than one way."""
    text = _forms(context, message)[0]
    return text.format(**values) if values else text


@cache
def _compiled(plural_rule: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(plural_rule)


def _plural_form(written: Language, n: float) -> int:
    """gettext's rules cover 0, 1, 2 and so on. A fraction or a negative number takes the last form."""
    if n < 0 or n % 1 != 0:
        return written.plural_forms - 1
    return _compiled(written.plural_rule)(int(n))


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message about `{n}` things, in the form that the language's plural rule gives to `n`."""
    forms = _forms(None, singular, plural)
    written = writing()
    if len(forms) != written.plural_forms:  # the translation is missing, or lacks a form
        forms, written = [singular, plural], WRITING["en"]
    return forms[_plural_form(written, n)].format(n=number(n), **values)


def number(value: float, places: int = 0) -> str:
    """12,345.6 in English and 12 345,6 in French."""
    text = f"{value:,}" if isinstance(value, int) and not places else f"{float(value):,.{places}f}"
    return numeral(text)


def numeral(english: str) -> str:
    """A numeral such as "12,345.6%", with the current language's marks."""
    marks = writing()
    return english.translate({ord(","): marks.thousands, ord("."): marks.point, ord("%"): marks.percent})


def listed(items: Iterable[str]) -> str:
    """Join as "red, yellow and blue"."""
    *first, last = list(items) or [""]
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last
