"""The Lab's devices, in CPU time: `python -m tests.benchmarks.devices`.

Fails if dice totals are slower than icepool's or differ, or if over 1% of random questions take 100 ms.
"""

import sys
import time
from random import Random
from statistics import median

import icepool

from cardlib import Deck
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from tests.lab.any_device import any_question

LIMIT = 100
DICE = [(2, 6), (3, 6), (10, 6), (26, 6), (10, 20), (26, 20)]


def timed(work, *given):
    start = time.process_time()
    return work(*given), 1000 * (time.process_time() - start)


def answer(sentence):
    return Solved(sentence).answer


def read(settings):
    return Sentence.read(LabSettings(settings, Deck.standard()))


def with_working(settings):
    return Solved(read(settings)).working()


def with_icepool(n, sides):
    """From a new die, since one keeps its sums."""
    total = n @ icepool.Die(range(1, sides + 1))
    return dict(zip(total.outcomes(), total.probabilities(), strict=True))


def long_run(rng):
    n, p = rng.randint(27, 1000), rng.randint(1, 99) / 100
    asked = {"event": f"{rng.choice(['atleast', 'atmost', 'exactly'])} {max(1, round(n * p))} cards:win"}
    asked = asked if rng.random() < 0.75 else {"count": "cards:win"}
    return {"pile": "own", "own": f"win*{p},lose*?", "deal": str(n), "back": "1"} | asked


def main(questions=1000):
    missed = False
    print(f"{'ms of CPU':20}{'cardlib':>9}{'icepool':>9}")
    for n, sides in DICE:
        faces = ",".join(map(str, range(1, sides + 1)))
        settings = {"pile": "own", "own": faces, "deal": str(n), "back": "1", "count": "total"}
        turns = [(timed(answer, read(settings)), timed(with_icepool, n, sides)) for _turn in range(25)]
        ours, theirs = (median(turn[side][1] for turn in turns) for side in (0, 1))
        missed |= ours > theirs or turns[0][0][0] != turns[0][1][0]
        print(f"{f'{n} dice of {sides}':20}{ours:9.3f}{theirs:9.3f}")
    rng = Random(1)
    asked = [long_run(rng) if rng.random() < 0.1 else any_question(rng, longest=12)[0] for _ in range(questions)]
    times = sorted(timed(with_working, settings)[1] for settings in asked)
    middle, high, longest = (times[int(share * (questions - 1))] for share in (0.5, 0.99, 1))
    print(f"{questions} random questions: median {middle:.1f} ms, 99% within {high:.1f} ms, longest {longest:.1f} ms")
    print(f"{sum(answer(read(settings)) is None for settings in asked)} have no exact answer")
    return missed or high > LIMIT


if __name__ == "__main__":
    sys.exit(main())
