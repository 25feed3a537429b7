"""Wrong answers that have a name. A lesson declares its own, and those that several share are in `mistakes.json`.

The row "overlap-twice" there is `mistakes.overlap_twice` here. Its words are translated each time that they are read.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardlib.locale import _

SELF_NAMED = "named:"  # starts an id that is its own label, and so outlives the lesson


@dataclass(frozen=True)
class Mistake:
    """A wrong answer to one question, and what to tell the pupil who gives it.

    `name` is what the teacher reads beside the count of pupils who made it, such as "gave the odds".
    """

    value: Any
    feedback: str
    id: str = "other"
    name: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        if self.name:
            object.__setattr__(self, "id", SELF_NAMED + self.name)


NAMED: dict[str, "NamedMistake"] = {}


class NamedMistake:
    """Decorates a function that gives a label for teachers and the usual feedback for pupils, or one text for both.

    The label is short, to stand beside a count. The `id` is stored in pupils' records. By default it is the
    function's name, after the number of the folder `parts/lessonNN` if it is written there.
    """

    def __init__(self, words: Callable[[], tuple[str, str] | str], id: str = "") -> None:
        folder = re.search(r"\blesson(\d+)\b", words.__module__)
        prefix = f"{folder[1]}-" if folder else ""
        self.id, self._words = id or prefix + words.__name__.replace("_", "-"), words
        NAMED[self.id] = self

    @property
    def label(self) -> str:
        return self._label_and_feedback()[0]

    def _label_and_feedback(self) -> tuple[str, str]:
        words = self._words()
        return (words, words) if isinstance(words, str) else words

    def __call__(self, value: Any, feedback: str | None = None) -> Mistake:
        """The answer to which this mistake leads, with feedback in this question's numbers if that is better."""
        return Mistake(value, feedback or self._label_and_feedback()[1], self.id)


def _read_shared(id: str, words: dict[str, str]) -> NamedMistake:
    return NamedMistake(lambda: (_(words["label"]), _(words["feedback"])), id)


SHARED = {
    id.replace("-", "_"): _read_shared(id, words)
    for id, words in json.loads(Path(__file__).with_suffix(".json").read_bytes()).items()
}


def __getattr__(name: str) -> NamedMistake:
    if name not in SHARED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return SHARED[name]


def __dir__() -> list[str]:
    return [*globals(), *SHARED]
