"""Do a lesson from its guess to its hand-in, with some packages blocked: python -m tests.lone_pupil FILE NAME..."""

import json
import os
import sys
from pathlib import Path

from cardlib import widgets
from cardlib.course.notebook import read
from cardlib.storage import progress
from tests.driving import TOKEN, press, show


def screens_of(notebook):
    """Run every cell, and show each screen that is made. They are given by their class's name."""
    made = {}
    widgets.Screen.on_widget_constructed(lambda widget: made.setdefault(type(widget).__name__, widget))
    os.environ["CARDLIB_NOTEBOOKS"] = str(notebook.parents[1])
    read(notebook).run(everything=True)
    return {name: show(screen) for name, screen in list(made.items()) if isinstance(screen, widgets.Screen)}


def do(screens):
    press(screens["Prediction"], "predict", 0)
    press(screens["Experiment"], "run", 1)
    press(screens["Reveal"], "reveal")
    questions = screens["Questions"]
    press(questions, "choose", 0)  # whichever of these suits its first question
    press(questions, "check")
    press(questions, "type", {"entry": "0"})
    downloads = []
    screens["Footer"].download = lambda _name, content, _mime: downloads.append(json.loads(content))
    press(screens["Footer"], "hand_in", {"name": "Ada"})
    return {
        "guessed": screens["Prediction"].guess is not None,
        "goes": screens["Experiment"].goes,
        "revealed": screens["Reveal"].revealed,
        "answered": len(progress.work(TOKEN, questions.number)[questions.kind.id].actions),
        "handed in": [work["name"] for work in downloads] == ["Ada"],
    }


if __name__ == "__main__":
    for package in sys.argv[2:]:
        assert f"cardlib.{package}" not in sys.modules, package
        sys.modules[f"cardlib.{package}"] = None  # importing it now raises ModuleNotFoundError
    print(json.dumps(do(screens_of(Path(sys.argv[1])))))
