"""Time the exact questions and the Lab: `python -m tests.benchmarks.odds`. Fails if one misses its limit."""

import os
import sys
import tempfile
import time
from contextlib import suppress

from cardlib import odds

MIXED = [12, 12, 11, 11, 10, 10, 9, 9, 8, 7, 6, 5, 4]


def refused():
    with suppress(odds.TooLarge):
        odds.counts([12] * 13, 26)


QUESTIONS = {
    "patterns, 3 packs, 26 cards": lambda: odds.patterns([12] * 13, 26),
    "patterns, the same with 42 cards seen": lambda: odds.patterns(MIXED, 26),
    "patterns by suit": lambda: odds.hand_patterns(26, 3, by="suit"),
    "patterns by card": lambda: odds.patterns([3] * 52, 26),
    "books dealt": lambda: odds.books_dealt(26, 3).working(),
    "a book within 26 draws": lambda: odds.complete_book("7C 7D 8H", 26, 3).working(),
    "blocked on any top card": lambda: odds.blocked(hand_size=26).working(),
    "refusing a list that is too large": refused,
}


def milliseconds(work):
    """The median of five runs, in CPU time."""
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return sorted(times)[2]


def lab():
    from cardlib import Deck
    from cardlib.lab.screens.lab import Lab
    from cardlib.lab.sentences.examples import examples
    from tests.driving import press, show

    screen = show(Lab())
    for kind in [*examples(Deck.standard()), "pattern", "book", "ace", "steal"]:
        yield f"Lab: change to {kind}", lambda kind=kind: press(screen, "ask", kind), 100
        yield f"Lab: deal {kind} 1,000 times", lambda: press(screen, "deal", 1000), 1000
        yield f"Lab: the dealing in 10,000 of {kind}", lambda: screen.trials.deal(10_000), None
    sizes = iter([26, 25] * 3)
    largest = show(Lab("pattern", packs=3))
    yield "Lab: patterns of 26 cards from 3 packs", lambda: press(largest, "set", ["size", next(sizes)]), 100


def main():
    missed = False
    for name, work in QUESTIONS.items():
        missed |= report(name, work, 50)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARDLIB_DATA"]:
        for name, work, limit in lab():
            missed |= report(name, work, limit)
    return missed


def report(name, work, limit):
    took = milliseconds(work)
    print(f"{name:45}{took:7.1f} ms" + (f"  (limit {limit})" if limit else ""))
    return limit is not None and took > limit


if __name__ == "__main__":
    sys.exit(main())
