"""Record what a release's stored data rests on. Run it in a checkout of that release: python freeze.py COMMIT.json"""

import hashlib
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path
from random import Random

from cardlib import Deck, exercises
from cardlib.exercises.mistakes import NAMED
from cardlib.widgets.course.part import Interactive

DECKS = [None] * 6 + [Deck([card for card in Deck.standard(7, jokers=3) if card.word != card.ink])] * 2


def settled(value):
    """A value as plain data, the same in every process."""
    if isinstance(value, dict):
        return [[settled(key), settled(item)] for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if isinstance(value, list | tuple):
        return [settled(item) for item in value]
    if isinstance(value, float):
        return f"{value:.9g}"
    return getattr(value, "__name__", None) or str(value)


def fingerprint(kind):
    """What some seeds draw: the numbers, the cards and the options, but not the words."""
    drawn = []
    for seed, deck in enumerate(DECKS):
        question = kind.draw(seed, deck)
        cards = [item for items in question.pictures.values() for item in items if hasattr(item, "picture")]
        options = getattr(question, "cases", None) or getattr(question, "values", [])
        drawn.append(settled([question.answer, question.facts, options, cards]))
    return hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12]


def goes(trial):
    """What a seed deals in an experiment."""
    rng = Random(1)
    dealt = [[trial.result(go), list(map(str, go.cards))] for go in (trial.run(rng) for _go in range(20))]
    return hashlib.sha256(json.dumps([trial.stamp, dealt]).encode()).hexdigest()[:12]


def lesson_screens():
    """The classes of the stock lessons' own screens."""
    for lesson in exercises.lessons():
        module = import_module(f"parts.lesson{lesson.number:02}.screens")
        for _name, screen in inspect.getmembers(module, inspect.isclass):
            if issubclass(screen, Interactive) and screen.__module__ == module.__name__ and not screen.__subclasses__():
                yield screen


if __name__ == "__main__":
    experiments = {lesson.number: lesson.experiment() for lesson in exercises.lessons()}
    release = {
        "kinds": {kind.id: fingerprint(kind) for lesson in exercises.lessons() for kind in lesson.kinds},
        "experiments": {number: goes(trial) for number, trial in experiments.items() if trial and trial.run},
        "mistakes": sorted(NAMED),
        "saves": {screen()._name: " ".join(screen.kept) for screen in lesson_screens()},
    }
    Path(sys.argv[1]).write_text(json.dumps(release, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
