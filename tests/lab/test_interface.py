"""Every sort of question in the Lab keeps the promises of `LabQuestion`."""

import pytest

from cardlib import Deck
from cardlib.lab.named import NAMED, from_link
from cardlib.lab.sentences.examples import examples
from cardlib.lab.trials import Trials

DECK = Deck.standard()
QUESTIONS = {name: from_link({"q": name}, DECK) for name in [*examples(DECK), *NAMED]}


@pytest.mark.parametrize("name", QUESTIONS)
def test_its_link_asks_it_again(name):
    question = QUESTIONS[name]
    again = from_link(question.link, DECK)
    assert again.text == question.text
    assert again.answer == question.answer


@pytest.mark.parametrize("name", [name for name, question in QUESTIONS.items() if question.distribution])
def test_each_deal_gives_one_outcome_of_its_distribution(name):
    trials = Trials(QUESTIONS[name], seed=1)
    trials.deal(50)
    assert trials.outcomes.total() == 50
    assert trials.outcomes.keys() <= QUESTIONS[name].distribution.keys()


def test_a_deal_that_lacks_what_is_given_has_no_outcome():
    trials = Trials(from_link({"pile": "pack", "deal": "3", "count": "suit:H", "given": "pair"}, DECK), seed=1)
    trials.deal(50)
    assert 0 < trials.outcomes.total() < 50
    assert trials.outcomes == trials.tallies[0]
