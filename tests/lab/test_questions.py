"""The Lab's questions: dealing real cards agrees with the exact answer, on screen or from the command."""

import json
from fractions import Fraction
from itertools import combinations
from math import sqrt

import pytest
from click.testing import CliRunner

from cardlib import Deck, odds
from cardlib.cli import main
from cardlib.lab.named import NAMED, ask
from cardlib.lab.settings import LabSettings
from cardlib.lab.trials import Trials
from tests.odds.listing import share

CASES = [
    ("fits", {"top": "joker red", "size": "2", "mine": "red/red", "seen": "joker,red/blue"}),
    ("blocked", {"top": "red/pink", "level": "beginner"}),
    ("joker", {"top": "red/blue", "size": "2", "colours": "5", "jokers": "20"}),
    ("follow", {"mine": "red/blue,red/green", "seen": "joker"}),
    ("dealt", {"size": "14", "packs": "3"}),
    ("pattern", {"size": "5", "by": "suit", "pattern": "1-3-1"}),
    ("book", {"mine": "7C,7D,7H,8C,8D", "seen": "8H", "draws": "6", "packs": "2"}),
    ("book", {"mine": "7C,7D,AC,AD,AH", "draws": "20", "rank": "7"}),
    ("ace", {"mine": "AC", "draws": "4", "packs": "2"}),
    ("steal", {"showing": "red,blue,red,green", "seat": "1", "covered": "red", "colours": "red:9,blue:3,green:2"}),
    ("steal", {"sequence": "time", "turned": "red,red,blue", "reward": "all"}),
]


def posed(kind, settings):
    return ask(kind, LabSettings(settings, Deck.standard()))


def test_every_kind_has_a_case():
    assert {kind for kind, _ in CASES} == set(NAMED)


@pytest.mark.parametrize(("kind", "settings"), CASES)
def test_dealing_agrees_with_counting(kind, settings):
    question, n = posed(kind, settings), 8000
    trials = Trials(question, seed=1)
    trials.deal(n)
    assert 0 < question.answer < 1
    outcomes = [(trials.outcomes[outcome], p) for outcome, p in (question.distribution or {}).items()]
    for times, p in [(trials.tallies[0].sum, question.answer), *outcomes]:
        assert abs(times - n * p) <= 4 * sqrt(n * p * (1 - p)) + (0 < p < 1)
    history = trials.history()
    assert (min(history), max(history)) == (1, n)
    assert len(history) < 200


@pytest.mark.parametrize(("kind", "settings"), [CASES[n] for n in (0, 1, 2, 3, 9, 10)])
def test_judging_every_possible_deal_gives_the_exact_answer(kind, settings):
    question = posed(kind, settings)
    deals = combinations(question.pool, question.size)
    assert share(question.gauges[0].read(question.measure(list(cards))) for cards in deals) == question.answer


@pytest.mark.parametrize("kind", ["book", "ace", "steal"])
def test_for_one_card_the_lit_cards_are_the_answer(kind):
    question = posed(kind, {"mine": "7C,7D,7H", "showing": "-,red,blue"})
    pool = [card for card in question.pool if kind != "book" or card[0] != "A"]
    assert 0 < share(card in question.lit for card in pool) == question.answer


def run(*arguments):
    return CliRunner().invoke(main, ["odds", *arguments])


@pytest.mark.parametrize(("kind", "settings"), CASES)
def test_the_command_gives_the_same(kind, settings):
    flags = {name: "--hand" if name == "mine" else f"--{name}" for name in settings}
    arguments = [value if name == "top" else f"{flags[name]}={value}" for name, value in settings.items()]
    answer = posed(kind, settings).answer
    data = json.loads(run(kind, *arguments, "--json", "--deal", "200", "--seed", "1").output)
    assert Fraction(data["fraction"]) == Fraction(data["numerator"], data["denominator"]) == answer
    assert data["experiment"]["low"] <= data["experiment"]["successes"] / 200 <= data["experiment"]["high"]
    text = run(kind, *arguments, "--working", "--deal", "10").output
    assert repr(answer) in text and "\n1. " in text and "Deals: 10." in text


def test_the_command_asks_any_sentence():
    flush = ["ask", "--pile", "pack", "--deal", "5", "--event", "same suit"]
    assert (
        json.loads(run(*flush, "--json").output)["fraction"] == "33/16660"
        and "\n1. " in run(*flush, "--working").output
    )
    assert "Mean: 53/5" in run("ask", "--pile", "pack", "--until", "atleast 1 rank:A").output
    assert "can never happen" in run(*flush, "--given", "exactly 5 rank:A").output


def test_the_command_alone_lists_examples_that_run():
    lines = run().output.splitlines()
    examples = [(line, lines[n + 2].strip()) for n, line in enumerate(lines) if line.startswith("cardlib odds")]
    assert len(examples) == len(json.loads(run("--json").output)) == len(NAMED)
    for line, answer in examples:
        assert answer in run(*line.split()[2:]).output


def test_the_command_counts_any_deck_in_either_language(tmp_path):
    outcomes = json.loads(run("--json", "counts", "6,9,8", "6").output)["outcomes"]
    assert {tuple(row["outcome"]): Fraction(row["fraction"]) for row in outcomes} == odds.counts([6, 9, 8], 6)
    assert "21,6\u00a0%" in run("patterns", "13,13,13,13", "13", "--language", "fr").output
    (deck := tmp_path / "deck.csv").write_text("word,ink,count\nred,blue,3\npink,pink,1\n", encoding="utf-8")
    assert "2/3 ≈" in run("fits", "red/blue", "--size", "1", "--deck", str(deck)).output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fits mauve/red", "not a card"),
        ("fits --size -1", "whole number"),
        ("counts 4,4 -1", "whole number"),
        ("counts 4,x 1", "whole number"),
        ("counts 26,26,26,26,26,26,26,26,26 26", "too many to list"),
        ("pattern --size 5 --pattern 3-3", "add up"),
        ("steal --showing red,- --covered " + "red," * 8, "you name 9"),
        ("steal --turned red --sequence table", "--turned goes with"),
    ],
)
def test_the_command_refuses_plainly(arguments, message):
    outcome = run(*arguments.split())
    assert isinstance(outcome.exception, SystemExit) and outcome.exit_code and message in outcome.output
