"""Practice for any sentence can be done by hand, and takes little work to find."""

from random import Random

import pytest

from cardlib import Deck
from cardlib.lab.sentences import practice
from cardlib.lab.sentences.examples import examples
from cardlib.lab.sentences.solving import Solved
from tests.lab.any_question import any_question
from tests.lab.by_hand import needs_a_computer
from tests.lab.judging import LARGE, check_the_working, solve

EXAMPLES = [link for _title, link in examples(Deck.standard()).values()]
HEAVY = [
    {"pile": "pack", "own": "AS*600,7H*200,KS*200", "until": "book"},
    {"pile": "addict", "deal": 13, "event": "pair word and pair ink or atleast 6 fits:red/blue", "given": "none joker"},
    {"pile": "pack", "deal": 6, "back": 1, "event": "atmost 1 suit:H", "given": "book", "ask": "independent"},
    {"pile": "pack", "event": "atleast 1 cards:"},
]


@pytest.mark.parametrize("seed", range(3))
def test_a_pupil_can_do_it_by_hand(seed):
    rng = Random(seed)
    for asked in [*LARGE[seed::3], *(any_question(rng) for _ in range(15))]:
        taught = solve(**asked)
        for level in practice.PILES if taught.answer is not None else ():
            found = practice.smaller(taught, rng, level)
            assert not needs_a_computer(found.working_without_spread()), found.text
            check_the_working(found)


@pytest.mark.parametrize("asked", EXAMPLES)
def test_an_example_keeps_its_shape(asked):
    def shape(sentence):
        return sentence.ask, bool(sentence.until), [it.how for it in sentence.conditions]

    taught = solve(**asked)
    for level in practice.PILES:
        assert shape(practice.smaller(taught, Random(level), level).sentence) == shape(taught.sentence)


@pytest.mark.parametrize("asked", HEAVY)
def test_the_heaviest_questions_take_only_a_few_small_ones_to_vary(asked, monkeypatch):
    taught, solved = solve(**asked), []
    monkeypatch.setattr(practice, "Solved", lambda sentence: solved.append(sentence) or Solved(sentence))
    for level in practice.PILES:
        practice.smaller(taught, Random(level), level)
    assert len(solved) < 200
    assert max(sentence.left.total() for sentence in solved) <= 60
