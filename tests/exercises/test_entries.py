"""Each type of question reads, accepts and words its own entry."""

import pytest

from cardlib import Refusal, Unreadable
from cardlib.exercises import Choice, Number, Order, Pick, TwoWayTable, with_totals

NUMBER = Number(prompt="How many?", answer=4)
CHOICE = Choice(prompt="Which?", options={"a": "One", "b": "Two"}, answer="b")
PICK = Pick(prompt="Which are odd?", options=[1, 2, 3], answer=[1, 3])
ORDER = Order(prompt="Least first.", options=[3, 1, 2], answer=[1, 2, 3])
TABLE = TwoWayTable(prompt="", answer=with_totals([1, 2]), rows=["r"], columns=("x", "y"), given=[0, 1, 2, 3])


def tapped(question, *places):
    entry = None
    for place in places:
        entry = question.tapped_entry(entry, place)
    return entry


RIGHT = [
    (NUMBER, NUMBER.typed_entry({"entry": "four"}), "four"),
    (CHOICE, tapped(CHOICE, 0, 1), "Two"),
    (PICK, tapped(PICK, 2, 1, 0, 1), "3, 1"),
    (ORDER, tapped(ORDER, 1, 2, 0), "1, 2, 3"),
    (TABLE, TABLE.typed_entry({"b": "3"}, before=lambda: ["2", "9"]), "a = 2, b = 3"),
]


@pytest.mark.parametrize(("question", "entry", "words"), RIGHT)
def test_what_the_controls_give_is_accepted_worded_and_judged(question, entry, words):
    assert question.accepts(entry)
    assert question.in_words(entry) == words
    assert question.judge(entry).right


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        (NUMBER, ["4"]),
        (NUMBER, "4" * 1001),
        (CHOICE, "b"),
        (CHOICE, [2]),
        (PICK, [0, 0]),
        (PICK, [True]),
        (ORDER, [-1]),
        (TABLE, ["2"]),
        (TABLE, [2, 3]),
        (TABLE, None),
    ],
)
def test_what_no_control_gives_is_not_accepted(question, entry):
    assert not question.accepts(entry)


@pytest.mark.parametrize(("question", "entry"), [(NUMBER, "lots"), (ORDER, [0, 1]), (TABLE, ["2", " "])])
def test_an_unfinished_entry_cannot_be_read(question, entry):
    with pytest.raises(Unreadable):
        question.read(entry)


def test_a_control_of_another_type_gives_no_entry():
    assert CHOICE.typed_entry({"entry": "b"}) is None
    assert NUMBER.tapped_entry("4", 0) is None


@pytest.mark.parametrize("place", [2, "0", None, [0]])
def test_a_tap_on_no_option_is_refused(place):
    with pytest.raises(Refusal):
        CHOICE.tapped_entry(None, place)
