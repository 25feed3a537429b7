"""The numbers that a class has pooled in a lesson whose experiment is a `Measure`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from cardlib.classroom import pool
from cardlib.errors import Refusal
from cardlib.exercises import Measure
from cardlib.locale import _, number

MOST_TYPED = 1000  # goes in one tally


def by_sample(class_id: int, lesson: int) -> defaultdict[str, Counter[int]]:
    """How often each number came, under each `pool.Sample`'s key."""
    found: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for key, numbers in pool.batches(class_id, lesson, "key, numbers"):
        found[key].update(map(int, numbers.split()))
    return found


def pooled(class_id: int, lesson: int) -> Counter[int]:
    return sum(by_sample(class_id, lesson).values(), Counter())


def _read(typed: object, trial: Measure) -> list[int]:
    """One more than `MOST_TYPED` is enough to refuse."""
    words = re.findall(r"[^\s,;]+", str(typed or "").replace("−", "-"))[: MOST_TYPED + 1]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,7}", word) or not trial.can_give(int(word)):
            raise Refusal(_("“{typed}” is not a number that this experiment can give.", typed=word[:20]))
    return list(map(int, words))


def add_tally(class_id: int, lesson: int, trial: Measure, form: Mapping[str, object]) -> None:
    """The form has a count under "n3" for the value 3 if the values are `listed`, and otherwise the "numbers"."""
    counts = Counter({value: pool.read_count(str(form.get(f"n{value}") or "").strip() or 0) for value in trial.listed})
    found = list(counts.elements()) if trial.listed else _read(form.get("numbers"), trial)
    if not 0 < len(found) <= MOST_TYPED:
        raise Refusal(_("A tally needs from 1 to {n} goes.", n=number(MOST_TYPED)))
    pool.keep_tally(class_id, lesson, form.get("name"), sum(found), len(found), found)
