from collections import Counter

import pytest

from cardlib import Deck, load_deck
from cardlib.lists.deck_editor import DeckEditor
from cardlib.storage.decks import house_deck
from tests.driving import press, show

BOX = b"word,ink,count\npink,grey,9\nblack,black,4\njoker,,2\n"


@pytest.fixture
def editor():
    return show(DeckEditor())


def load(editor, content):
    return press(editor, "load", {"name": "box.csv"}, content)


def test_edits_are_a_draft_that_survives_a_reload_until_they_are_used(editor):
    press(editor, "colour", "black")
    press(editor, "card", "red/red")
    press(editor, "step", 1)
    assert "not in use yet" in press(editor, "card", "joker")
    assert house_deck() == Deck.standard()
    assert "Your deck is in use" in press(show(DeckEditor()), "use")
    assert Counter(house_deck()) == Counter(Deck.standard(9, jokers=11)) - Counter(["red/red"])


def test_a_second_press_mends_a_slip(editor):
    for action, value in [("card", "red/blue"), ("colour", "pink")]:
        press(editor, action, value)
        assert "standard deck is in use" in press(editor, action, value)


def test_an_empty_grid_can_be_filled_card_by_card_but_not_used(editor):
    assert 'data-cell="black/pink"' in press(editor, "empty")
    assert 'data-cell="black/pink"' in press(editor, "card", "red/blue")
    assert "at least 12 cards" in press(editor, "use")
    assert house_deck() == Deck.standard() and editor.draft == ("red/blue",)


def test_a_list_is_used_at_once_and_can_be_undone(editor):
    assert "15 cards" in load(editor, BOX)
    assert house_deck() == load_deck(BOX)
    press(editor, "undo")
    assert house_deck() == editor.draft == Deck.standard()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (BOX + b"<b>grean,red,1", "Row 5: “&lt;b&gt;grean”"),
        (b"word,ink\nred,red", "at least 12"),
        (b"a" * 1_000_001, "too big"),
    ],
    ids=["colour", "small", "big"],
)
def test_a_bad_list_leaves_the_present_deck(editor, content, said):
    load(editor, BOX)
    assert said in load(editor, content)
    assert house_deck() == editor.draft == load_deck(BOX)


def test_a_browser_cannot_name_a_file_on_the_server(editor, tmp_path):
    (tmp_path / "box.csv").write_bytes(BOX)
    for action in ("load", "card", "colour", "step"):
        for value in (None, [], str(tmp_path / "box.csv"), {"content": str(tmp_path / "box.csv")}):
            press(editor, action, value)
    assert house_deck() == editor.draft == Deck.standard()


def test_the_page_says_what_it_made_of_a_list():
    screen = show(DeckEditor(layout={"width": "9em"}))
    page = press(screen, "load", {}, b"Our box\nword,ink,count\nred,blue,12\nTotal,,12")
    assert "“word”, “ink” and “count”" in page and "Row 1 was left out" in page and "Row 4 was left out" in page
    assert "left out" not in press(screen, "standard")
