import re
from pathlib import Path

import pytest

import cardlib
from cardlib import Deck, exercises, printing
from cardlib.printing.content import page_node
from cardlib.storage.decks import set_house_deck
from tests.printing.reading import checked

pytestmark = pytest.mark.slow

LANGUAGES = pytest.mark.parametrize("language", ["en", "fr"])


def letters(text):
    return "".join(re.findall(r"[^\W_]", text))


def test_markdown_keeps_its_blocks():
    blocks = [["h1", "Title"], ["p", "1 < 2"], ["ul", ["li", "one"]]]
    assert page_node("# Title\n\n1 < 2\n\n- one\n", Path()) == ["span", *blocks]


@LANGUAGES
def test_each_plan_is_whole_and_on_one_page(language):
    cardlib.set_language(language)
    document = printing.plans()
    sources = [exercises.teacher_page(lesson.number) for lesson in exercises.lessons()]
    for paper in printing.PAPERS:
        pages = checked(document, paper)
        assert len(pages) == len(sources)
        for page, source in zip(pages, sources, strict=True):
            assert letters(source) in letters(page)


@LANGUAGES
@pytest.mark.parametrize("paper", printing.PAPERS)
def test_rules_and_sheets_take_one_page_each(language, paper):
    cardlib.set_language(language)
    set_house_deck(Deck.standard(7, jokers=4))
    color_addict, books = checked(printing.rules(), paper)
    assert "Color Addict" in color_addict and "53" in color_addict and "orange/blue" not in color_addict
    assert "Judie C. Snelson" in books and "7C" not in books
    assert len(checked(printing.score_sheets(), paper)) == 2
    assert len(checked(printing.tally_sheet(), paper)) == 1
