import re

import pytest
from click.testing import CliRunner

from cardlib import Deck
from cardlib.cli import main
from cardlib.storage.decks import set_house_deck
from tests.printing.reading import pages, texts

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, ["print", *line.split(), "--out", "out.pdf"], catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("cards", "110 cards"),
        ("cards --game books", "48 cards"),
        ("worksheet", "01-1-01"),
        ("rules", "How to play"),
        ("plan", "Timings"),
        ("score", "Score sheet"),
        ("tally", "Tally sheet"),
    ],
)
def test_each_needs_only_a_file_name(run, tmp_path, line, said):
    assert run(line).exit_code == 0
    assert said in texts(tmp_path / "out.pdf")[0]


def test_named_worksheets_in_french_on_letter_paper_with_a_separate_key(run, tmp_path):
    (tmp_path / "7b.csv").write_bytes("Nom;Prénom\nLefèvre;Zoé\nDiallo;Amina\n".encode("cp1252"))
    assert "accents" in run("worksheet --names 7b.csv --language fr --paper Letter --seed 5").output
    assert pages(tmp_path / "out.pdf")[0].get_size() == (612, 792)
    sheets, key = (" ".join(texts(tmp_path / name)) for name in ("out.pdf", "out-key.pdf"))
    assert all(words in sheets and words in key for words in ("Zoé Lefèvre", "Amina Diallo", "01-5-02"))
    assert "Corrigé" in key and "Corrigé" not in sheets


def test_the_saved_deck_is_used_unless_one_is_given(run, tmp_path):
    set_house_deck(Deck.standard(4, jokers=1))
    (tmp_path / "box.csv").write_text("word,ink,count\nred,blue,5", encoding="utf-8")
    for line, said in (("cards", "17 cards"), ("cards --deck box.csv", "5 cards")):
        run(line)
        assert said in texts(tmp_path / "out.pdf")[0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("cards --deck bad.csv", "Row 2"),
        ("cards --deck none.csv", "cannot read"),
        ("cards --game books --level beginner", "only for Color Addict"),
        ("worksheet --lesson 99", "no lesson 99"),
        ("worksheet --versions 100000", "from 1 to"),
        ("worksheet --versions 2 --names bad.csv", "not both"),
        ("worksheet --key out.pdf", "file of its own"),
    ],
)
def test_a_refusal_leaves_the_old_file(run, tmp_path, line, said):
    (tmp_path / "bad.csv").write_text("word,ink\nred,bloo", encoding="utf-8")
    (tmp_path / "out.pdf").write_bytes(b"old")
    result = run(line)
    assert result.exit_code == 1 and said in result.output
    assert (tmp_path / "out.pdf").read_bytes() == b"old"


def test_every_lesson_that_is_asked_for_is_printed(run, tmp_path):
    run("worksheet --lesson 4 --lesson 1 --lesson 4 --versions 2")
    for name in ("out.pdf", "out-key.pdf"):
        codes = re.findall(r"\d\d-1-\d\d", " ".join(texts(tmp_path / name)))
        assert list(dict.fromkeys(codes)) == ["04-1-01", "04-1-02", "01-1-01", "01-1-02"]
    tables = [page[:19] for page in texts(tmp_path / "out-key.pdf") if "Code" in page]
    assert list(dict.fromkeys(tables)) == ["Answer key Lesson 4", "Answer key Lesson 1"]
    run("tally --lesson 4 --lesson 1")
    assert [page[:8] for page in texts(tmp_path / "out.pdf")] == ["Lesson 4", "Lesson 1"]
    assert "Give --names once" in run("worksheet --names a.csv --names b.csv").output


def test_the_command_says_what_it_made_of_a_list(run, tmp_path):
    (tmp_path / "7b.csv").write_text("Name,Role\nCy Ng,Teacher\nBo Lind,Student", encoding="utf-8")
    said = run("worksheet --names 7b.csv").output
    assert "Column used: “Name”" in said and "Row 2 was left out (not a pupil): “Cy Ng, Teacher”" in said
    (tmp_path / "box.csv").write_text("word,ink,count\nred,blue,5\nTotal,,5", encoding="utf-8")
    said = run("cards --deck box.csv").output
    assert "“word”, “ink” and “count”" in said and "Row 3 was left out (not a card)" in said
