"""The limits in the JSON Schemas are those that the code keeps to, and each refuses what it should."""

import json
from pathlib import Path

import pytest

from cardlib import Unreadable
from cardlib.classroom import handins, sets
from cardlib.games.cards import MOST_CARDS
from cardlib.locale import LANGUAGES
from cardlib.storage import hand_in, pieces
from cardlib.storage.formats import SCHEMAS

RELEASED = Path(__file__).with_name("hand-in-1.json").read_bytes()


def schema(name):
    return json.loads((SCHEMAS / f"{name}.json").read_bytes())


def test_a_hand_ins_limits():
    parts = schema("hand-in")["definitions"]
    sort, name, text, _time = parts["piece"]["items"]
    assert parts["language"]["enum"] == list(LANGUAGES)
    assert parts["question"]["properties"]["steps"]["maxItems"] == hand_in.MOST_STEPS
    assert parts["question"]["properties"]["deck"]["maxItems"] == MOST_CARDS
    assert sort["enum"] == list(pieces.LONGEST)
    assert (name["maxLength"], text["maxLength"]) == (pieces.LONGEST_NAME, max(pieces.LONGEST.values()))


def test_a_links_limits():
    version, title, questions, deck, _seed = schema("homework-link")["items"]
    assert version["enum"] == [sets.LINK]
    assert title["maxLength"] == sets.LONGEST_TITLE
    assert questions["maxItems"] == sets.MOST_QUESTIONS
    assert questions["items"]["items"][1]["maximum"] == sets.MOST_MARKS
    assert deck["maxItems"] == MOST_CARDS


@pytest.mark.parametrize(
    "change",
    [
        {"lesson": 4, "set": "both"},
        {"lesson": 0, "set": ""},
        {"lesson": 4.0, "set": ""},
        {"lesson": True, "set": ""},
        {"guess": "half of a pair: \ud800"},
        {"pieces": [["code", "f", "pass"]]},
        {"pieces": [["code", "f", "pass", 10**6, "more"]]},
        {"questions": [{"kind": "01-bridge"}]},
        {"format": 0},
    ],
    ids=ascii,
)
def test_a_hand_in_that_breaks_its_schema_is_refused(change):
    with pytest.raises(Unreadable, match="damaged"):
        handins.read(json.dumps(json.loads(RELEASED) | change).encode())


def test_an_unknown_field_is_ignored():
    assert handins.read(json.dumps(json.loads(RELEASED) | {"later": 1}).encode()) == handins.read(RELEASED)
