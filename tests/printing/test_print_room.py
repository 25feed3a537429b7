import pytest

from cardlib import Deck
from cardlib.classroom import classes, sets, versions
from cardlib.printing.print_room import PrintRoom
from cardlib.storage.decks import set_house_deck
from tests.driving import press, show
from tests.printing.reading import texts


def room(**query):
    screen = PrintRoom()
    screen.files = {}
    screen.download = lambda name, content, _mime: screen.files.update({name: " ".join(texts(content))})
    return show(screen, **query)


@pytest.mark.parametrize(
    ("query", "name", "said"),
    [
        ({"what": "cards", "level": "beginner"}, "color-addict-40-cards.pdf", "red ink"),
        ({"what": "cards", "game": "books"}, "books-48-cards.pdf", "PURPLE"),
        ({"what": "rules", "game": "books", "language": "fr"}, "regles-books.pdf", "carré"),
        ({"what": "plan"}, "lesson-plan-1.pdf", "Timings"),
        ({"what": "score"}, "score-sheet-color-addict.pdf", "Wins"),
        ({"what": "tally", "lesson": "0"}, "tally-sheet.pdf", "Our question"),
    ],
)
def test_each_print_out_is_previewed_and_downloaded(query, name, said):
    screen = room(**query)
    assert "data:image/png" in press(screen, "pdf")
    assert said in screen.files[name]


def test_named_worksheets_match_a_key_downloaded_after_a_reload(data_folder):
    screen = room(who="names")
    assert "class list first" in press(screen, "pdf")
    press(screen, "set", ["seed", "12"])
    assert "2 names" in press(screen, "load", {}, "Prénom\nZoé\nAmina".encode())
    assert "too long" in press(screen, "load", {}, b"o" * 99)
    press(screen, "pdf")
    [sheets] = screen.files.values()
    assert "Amina" in sheets and "01-12-02" in sheets
    assert not any(b"Amina" in file.read_bytes() for file in data_folder.iterdir())
    again = room()
    press(again, "names", "Zoé\nAmina")
    press(again, "key")
    [key] = again.files.values()
    assert "Answer key · Amina" in key and "01-12-02" in key


def test_a_pasted_list_with_a_fault_stays_in_its_box_and_prints_nothing():
    screen = room(who="names")
    press(screen, "names", "<i>Ada</i>\nBo\U0010fffd")
    page = press(screen, "pdf")
    assert "&lt;i&gt;Ada" in page and "cannot be printed" in page and not screen.files


def test_the_saved_deck_is_printed():
    set_house_deck(Deck(["pink/grey"] * 12))
    screen = room(what="cards")
    assert "use your own deck" in press(screen, "pdf")
    assert list(screen.files) == ["color-addict-12-cards.pdf"]
    assert "no cards at this level" in press(screen, "set", ["level", "beginner"])


def test_bad_settings_change_nothing():
    screen = room(what="nonsense", lesson="99", seed="-1")
    for change in (["versions", "9" * 5000], ["seed", ""], ["lesson", 0], ["backs", []], ["__class__", 1], None):
        press(screen, "set", change)
    assert screen.settings == PrintRoom().settings


def test_too_many_versions_are_never_swapped_for_fewer():
    for screen in (room(who="many", versions="150"), room(who="many")):
        if not screen.refused:
            press(screen, "set", ["versions", "150"])
        for action in ("pdf", "key"):
            page = press(screen, action)
            assert 'value="150"' in page and "from 1 to 100" in page and not screen.files
    press(screen, "set", ["versions", "2"])
    assert "from 1 to 100" not in press(screen, "pdf") and "01-1-02" in screen.files.popitem()[1]
    assert "lesson=99" in room(lesson="99").html


def test_the_page_says_what_it_made_of_a_list():
    screen, text = room(who="names"), "Name,Role\nCy Ng,Teacher\nBo Lind,Student"
    for page in (press(screen, "load", {}, text.encode()), press(screen, "names", text)):
        assert "Column used: “Name”" in page and "Row 2 was left out" in page
    assert "left out" not in press(screen, "names", "Bo Lind")


def test_it_takes_a_widgets_options():
    assert PrintRoom(layout={"width": "9em"}).layout.width == "9em"


def test_no_other_test_takes_the_place_of_a_deleted_set_unasked():
    given = versions.give(classes.create("5B").id, sets.QuestionSet("Quiz", sets.usual([4])))
    screen = room(what="test", set=str(given.id))
    given.delete()
    assert "That set has been deleted" in room(what="test", set=str(given.id)).html
    for action, value in (("set", ["paper", "letter"]), ("pdf", None), ("key", None)):
        assert "That set has been deleted" in press(screen, action, value)
    assert not screen.files
    press(screen, "set", ["set", "0"])
    press(screen, "pdf")
    assert screen.files
