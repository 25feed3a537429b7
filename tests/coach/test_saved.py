import gc
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Books, ColorAddict, Match, Unreadable, replay
from cardlib.coach.saved import MOST_BYTES, MOST_MOVES, Saved
from tests.coach.playing import finished

SAVED = Saved(finished(ColorAddict(2, seed="top secret", colours=3)), 1, ("Zoé", "Fox"))
DATA = json.loads(SAVED.write())
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["players", "deck", "x"]), inner),
    max_leaves=6,
)


def test_a_download_is_a_record_without_its_seed():
    assert b"top secret" not in SAVED.write()
    assert replay(DATA).history == SAVED.game.history


def test_a_download_is_ascii_so_that_no_editor_can_spoil_it():
    assert SAVED.write().isascii()


def test_accents_typed_in_a_windows_code_page_are_refused_with_the_cause():
    with pytest.raises(Unreadable, match="UTF-8"):
        Saved.read(json.dumps(DATA, ensure_ascii=False).encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_opens_again_however_an_editor_saved_it(encoding):
    read = Saved.read(json.dumps(DATA, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    assert (read.game.view(1), read.seat, read.names) == (SAVED.game.view(1), 1, ("Zoé", "Fox"))


def changed(**parts):
    return json.dumps({**DATA, **parts}).encode()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"", "not a game", id="empty"),
        pytest.param(SAVED.write()[:200], "damaged", id="cut short"),
        pytest.param(b"\x89PNG\x81\xff", "not a game", id="picture"),
        pytest.param(b"[" * 100_000, "not a game", id="nested"),
        pytest.param(b"[1]", "not the record", id="other JSON"),
        pytest.param(b" " * (MOST_BYTES + 1), "500 kB", id="large"),
        pytest.param(changed(moves=[[0, "pass"]] * (MOST_MOVES + 1)), "2,000 moves", id="long"),
        pytest.param(changed(moves=DATA["moves"][1:]), "damaged", id="move missing"),
        pytest.param(json.dumps(ColorAddict(deck=["red/red"] * 401).record()).encode(), "400 cards", id="deck"),
        pytest.param(changed(seat=2), "damaged. seat", id="seat"),
        pytest.param(changed(names=["one"]), "one name", id="names"),
        pytest.param(changed(format=99), "newer", id="newer"),
        pytest.param(json.dumps(Match(Books, rounds=2, seed=1).record()).encode(), "whole match", id="match"),
    ],
)
def test_a_bad_file_gets_its_reason(content, reason):
    gc.collect()  # or earlier tests' finalizers may run at the bottom of the nested one's stack
    with pytest.raises(Unreadable, match=reason):
        Saved.read(content)


@pytest.mark.parametrize("part", DATA)
@given(value=ANYTHING)
def test_any_damage_is_refused_or_leaves_a_true_part_of_the_game(part, value):
    try:
        history = Saved.read(changed(**{part: value})).game.history
    except Unreadable:
        return
    assert history == SAVED.game.history[: len(history)]
