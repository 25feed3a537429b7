"""Built questions against icepool, in CPU time: `python -m tests.benchmarks.sentences`.

Fails if one takes 100 ms, is slower than icepool, or gets another answer. It then times many random questions,
of which only those with patterns of both word and ink may take longer. Last come the heaviest taps.
"""

import random
import re
import sys
import time
from collections import Counter
from fractions import Fraction

import icepool

from cardlib import Deck
from cardlib.games.cards import PACK
from cardlib.lab.screens.report import most_deals
from cardlib.lab.sentences.model import DECK_NAMES, KINDS, PATTERNS, Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from cardlib.lab.trials import Trials

LIMIT = 100
QUESTIONS = {
    "two sevens and no ace, 10 cards": {"pile": "pack", "deal": "10", "event": "exactly 2 rank:7 and none rank:A"},
    "two jokers given a fit, 3 cards": {
        "pile": "addict",
        "deal": "3",
        "event": "atleast 2 joker",
        "given": "atleast 1 fits:red/blue",
    },
    "all one suit, 5 cards": {"pile": "pack", "deal": "5", "event": "same suit"},
    "a book, 13 cards": {"pile": "pack", "deal": "13", "event": "book"},
    "three alike given no book, 13 cards": {"pile": "pack", "deal": "13", "event": "three", "given": "not book"},
    "how many hearts, 13 cards": {"pile": "pack", "deal": "13", "count": "suit:H"},
    "four suits' counts, 13 cards": {
        "pile": "pack",
        "deal": "13",
        "event": "atleast 4 suit:S and exactly 3 suit:H or atmost 2 suit:D",
        "given": "atleast 1 suit:C",
    },
    "four overlapping kinds, 13 cards": {
        "pile": "addict",
        "deal": "13",
        "event": "atleast 6 fits:red/blue and atmost 2 word:green and exactly 1 ink:red",
        "given": "atleast 1 joker",
    },
    "the same, put back": {
        "pile": "addict",
        "deal": "13",
        "back": "1",
        "event": "atleast 6 fits:red/blue and atmost 2 word:green and exactly 1 ink:red",
        "given": "atleast 1 joker",
    },
    "a pattern and three kinds, 13 cards": {
        "pile": "pack",
        "deal": "13",
        "event": "three and atleast 4 suit:H and atmost 3 face",
        "given": "atleast 1 rank:A",
    },
}
TAP_LIMIT = 15  # seconds
HEAVIEST = {
    "a wait of 20,000 cards": {
        "pile": "colours",
        "own": "red,blue*1999",
        "until": "atleast 10 colour:red",
        "back": "1",
    },
    "a wait for a book in 1,952 cards": {
        "pile": "pack",
        "own": ",".join(["AS*600", *(f"{card}*26" for card in PACK)]),
        "until": "book",
    },
    "four patterns in 26 cards": {"pile": "pack", "packs": "6", "deal": "26", "event": "pair or three or book or same"},
}


def read(settings):
    return Sentence.read(LabSettings(settings, Deck.standard()))


class Judge(icepool.MultisetEvaluator):
    """Icepool's own way to ask: cards are reduced to what matters, and a state follows them outcome by outcome."""

    def __init__(self, sentence):
        self.sentence = sentence
        self.kinds = [it.kind for it in sentence.conditions] + [sentence.count] * bool(sentence.count)
        self.caps = [it.k + 1 for it in sentence.conditions] + [99]

    def outcome(self, card):
        by = next((it.by for it in self.sentence.conditions if it.by), "")
        return getattr(card, by, ""), tuple(bool(kind and kind.holds(card)) for kind in self.kinds)

    def initial_state(self, *_arguments):
        return (0,) * len(self.kinds), "", 0

    def next_state(self, state, _order, outcome, count):
        (found, last, run), (value, kinds) = state, outcome
        run = count + run * (value == last)
        found = list(found)
        for place, (kind, has) in enumerate(zip(self.kinds, kinds, strict=True)):
            if kind:
                found[place] = min(found[place] + count * has, self.caps[place])
            else:
                how = self.sentence.conditions[place].how
                size = {"pair": 2, "three": 3, "book": 4 if value != "A" else 99, "same": self.sentence.size}[how]
                found[place] |= run >= size
        return tuple(found), value, run if value else 0

    def final_outcome(self, state, *_arguments):
        return state[0]


def with_icepool(sentence):
    judge, outcomes = Judge(sentence), Counter()
    for card, copies in sentence.left.items():
        outcomes[judge.outcome(card)] += copies
    dealt = icepool.Die(outcomes).pool(sentence.size) if sentence.back else icepool.Deck(outcomes).deal(sentence.size)
    features, kept, value = sentence.features(), 0, 0
    for found, ways in judge.evaluate(dealt).items():
        case = [getattr(feature, "judge", bool)(n) for feature, n in zip(features, found, strict=True)]
        if sentence.allows(case):
            kept += ways
            value += ways * (case[-1] if sentence.count else sentence.happens(case))
    return Fraction(value, kept)


def with_cardlib(sentence):
    answer = Solved(sentence).answer
    return answer.mean() if sentence.count else answer


def timed(settings):
    """Each one's answer, and its median time in 15 turns. A turn starts from a new sentence and a new evaluator."""
    answers, times = {}, {with_cardlib: [], with_icepool: []}
    for work in [*times] * 15:
        sentence = read(settings)
        start = time.process_time()
        answers[work] = work(sentence)
        times[work].append(1000 * (time.process_time() - start))
    return [(answers[work], sorted(each)[7]) for work, each in times.items()]


def any_question(rng):
    """Four conditions on 13 cards, with up to six cards seen."""
    pile = rng.choice(list(DECK_NAMES))
    cards = list(read({"pile": pile, "event": "pair"}).cards)

    def kind():
        what, values = rng.choice(list(KINDS[pile].items()))
        tapped = {"cards": ",".join(rng.sample(cards, len(cards) // 2)), "fits": "red/blue"}
        return f"{what}:{rng.choice(values) if values else tapped.get(what, '')}"

    def condition():
        how, bys = rng.choice(list(PATTERNS[pile].items()))
        amount = f"{rng.choice(['exactly', 'atleast', 'atmost'])} {rng.randint(1, 8)}"
        return f"{how} {rng.choice(bys)}" if rng.random() < 0.35 else f"{amount} {kind()}"

    seen = rng.sample([card for card in cards if card != "red/blue"], rng.randint(0, 6))
    settings = {"pile": pile, "deal": "13", "back": rng.choice("01"), "seen": ",".join(seen)}
    if rng.random() < 0.25:
        return settings | {"count": kind(), "given": " or ".join(condition() for _ in range(3))}
    return settings | {"event": " or ".join(condition() for _ in range(4))}


def heaviest_taps():
    """Whether asking any of them, or its largest Deal button, takes too long."""
    missed = False
    for name, settings in HEAVIEST.items():
        start = time.process_time()
        solved = Solved(read(settings))
        solved.working()
        answered = time.process_time()
        Trials(solved, seed=1).deal(most_deals(solved))
        asking, dealing = answered - start, time.process_time() - answered
        missed |= max(asking, dealing) > TAP_LIMIT
        print(f"{name}: answered in {asking:.2f} s, dealt {most_deals(solved):,} times in {dealing:.1f} s")
    return missed


def main(questions=1000):
    missed = False
    print(f"{'ms of CPU':40}{'cardlib':>9}{'icepool':>9}")
    for name, settings in QUESTIONS.items():
        (ours, took), (theirs, other) = timed(settings)
        missed |= ours != theirs or took > min(LIMIT, other)
        print(f"{name:40}{took:9.2f}{other:9.2f}" + "  the answers differ" * (ours != theirs))
    rng, times, refused = random.Random(1), [], []
    for _ in range(questions):
        sentence = read(any_question(rng))
        start = time.process_time()
        solved = Solved(sentence)
        took = 1000 * (time.process_time() - start)
        (refused if solved.answer is None and solved.can_deal else times).append((took, str(sentence.settings)))
    times.sort()
    middle, high, longest = (times[int(share * (len(times) - 1))][0] for share in (0.5, 0.99, 1))
    print(f"{questions} random questions: median {middle:.1f} ms, 99% within {high:.1f} ms, longest {longest:.1f} ms")
    print(f"{len(refused)} past the limit, refused within {max(refused, default=[0])[0]:.1f} ms")
    for took, settings in times + refused:
        if took > LIMIT:
            missed |= not all(re.search(f"(pair|different) {by}", settings) for by in ("word", "ink"))
            print(f"{took:.0f} ms: {settings}")
    return heaviest_taps() or missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
