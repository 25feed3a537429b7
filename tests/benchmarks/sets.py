"""The teacher's views, hand-ins and paper tests, with a year's work in the file: python -m tests.benchmarks.sets"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import click

from cardlib.classroom import assignments, attempts, marking, pupils, sets, versions
from cardlib.course.course import lesson_numbers
from cardlib.printing.papers import ClassPapers
from cardlib.storage.database import FILE, database
from cardlib.widgets import Practice, Teacher
from tests.classroom.year import fill_class
from tests.driving import press, show
from tests.sets.people import entry_for, homework

PUPILS, SETS = 30, 12


def fill(classes, answers):
    """Each class has 30 pupils, their answers in every lesson, and 12 usual tests on two lessons."""
    rng, numbers = Random(1), lesson_numbers()
    groups = [
        fill_class(f"Class {n + 1}", PUPILS, numbers, batches=5, answers=answers, moves=0) for n in range(classes)
    ]
    for week in range(SETS):
        made = sets.QuestionSet(f"Test {week + 1}", sets.usual(numbers[week : week + 2]), seed=str(week))
        pairs = [
            [
                marking.marked(one, entry_for(one, value), marks)
                for value in (None, None, *(m.value for m in one.mistakes[:1]))
            ]
            for one, marks in zip(made.questions(""), made.marks, strict=True)
        ]
        with database().transaction():
            for group in groups:
                given = versions.give(group.id, made)
                everyone = pupils.of(group.id)
                for pupil, version in zip(everyone, versions.for_test(given, everyone), strict=True):
                    attempts.add(given.id, pupil.owner, "screen", version.name, dict(enumerate(map(rng.choice, pairs))))
                given.become("released")
    return groups[-1]


def timed(name, work):
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    print(f"{name:34} {time.perf_counter() - wall:6.3f} s {sum(os.times()[:4]) - cpu:6.2f} s of CPU", flush=True)


def practise(pupil, questions=40):
    """From "Next question" to its drawing, with the pupil's whole record read afresh."""
    screen, times = show(Practice(), pupil.owner), []
    press(screen, "topic", 0)
    for n in range(questions):
        screen._record("right" if n % 4 else "solution")
        began = time.perf_counter()
        press(screen, "next")
        times.append(1000 * (time.perf_counter() - began))
    print(f"choosing, after {len(screen.answers)} answers: median {median(times):.0f} ms, longest {max(times):.0f} ms")


def measure(folder, classes, answers):
    group = fill(classes, answers)
    print(f"{classes} classes, {(folder / FILE).stat().st_size / 1e6:.0f} MB")
    teacher, everyone, last = show(Teacher()), pupils.of(group.id), assignments.of(group.id)[-1]
    teacher.send = lambda *_message: None

    def act(*presses):
        assert not [each for each in presses if "cl-notice" in press(teacher, *each)]

    press(teacher, "route", "six-weeks")
    practise(everyone[0])
    views = {
        "sets": ("tab", "sets"),
        "a new set": ("compose",),
        "what this class got wrong": ("compose_wrong",),
        "a set's results": ("view", last.id),
        "a script": ("cell", [everyone[0].id, f"set {last.id}"]),
        "a changed mark": ("mark", [[[everyone[0].id, attempts.of(last.id, everyone[0].owner)[0].id], 0], "1"]),
        "an unmarked paper": ("attempt", "paper"),
        "back to the set": ("cell", None),
        "a question": ("question", 1),
        "what voiding it would change": ("void", True),
        "what its key would change": ("key_from_lesson",),
        "skills, and what to do next": ("proposals",),
        "the same, drawn again": ("proposals",),
        "the board's menu": ("tab", "board"),
        "the Lab on the board": ("put_screen", "lab"),
        "a question for everyone": ("put_question", ["07-any-match", True]),
        "lessons, with a route": ("tab", "lessons"),
        "pupils and class": ("tab", "class"),
        "progress": ("tab", "progress"),
        "gradebook": ("watch", "0"),
        "a pupil's lesson": ("cell", [everyone[0].id, "lesson 4"]),
        "gradebook again": ("cell", None),
        "gradebook as CSV": ("export", "marks"),
        "every answer as CSV": ("export", "answers"),
        "everything as xlsx": ("export", "workbook"),
    }
    for name, each in views.items():
        timed(name, lambda each=each: act(each))

    timed("saving a set for 30", lambda: versions.give(group.id, sets.QuestionSet("Homework", sets.usual([4, 7, 9]))))
    given = assignments.of(group.id)[-1]
    timed("making its link", lambda: versions.give_as_homework(given))
    files = [homework(given, pupil.name, right=range(12)) for pupil in everyone]
    timed(
        "30 hand-ins, as 30 files",
        lambda: act(*(("hand_ins", {"name": name, "more": name != files[-1][0]}, content) for name, content in files)),
    )
    assert len(teacher.tabs["progress"].collecting.report.marked) == PUPILS
    timed("30 paper tests", lambda: ClassPapers(given, everyone).sheets().pdf())
    line = [
        "-m",
        "cardlib",
        "print",
        "test",
        "--lesson=4",
        "--lesson=7",
        "--lesson=9",
        "--versions=30",
        "--out=test.pdf",
    ]
    timed(
        "the command, with the key",
        lambda: subprocess.run([sys.executable, *line], cwd=folder, check=True, capture_output=True),
    )
    assert not (folder / "faults.log").exists()


@click.command()
@click.option("--classes", default=10, show_default=True)
@click.option("--answers", default=20, show_default=True, help="From each pupil in each lesson.")
def main(classes, answers):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["CARDLIB_DATA"] = folder
        measure(Path(folder), classes, answers)


if __name__ == "__main__":
    main()
