"""Simulated pupils in Practice: python -m tests.benchmarks.pupils [--json]

Practice assumes that a pupil has a skill or has not. These pupils instead have an ability on a scale, meet questions
of differing difficulty, learn by degrees, and each slip at their own rate. So this shows that the mechanism works on
somebody it was not built for. It does not show that real pupils learn.
"""

import argparse
import json
import math
import os
import statistics
import tempfile
from functools import cache
from itertools import cycle
from random import Random

from cardlib.course.course import current
from cardlib.exercises import Parts
from cardlib.unit.challenges import CHALLENGES
from cardlib.unit.choosing import Chooser
from cardlib.unit.declared import unit_of
from cardlib.unit.syllabus import example, syllabus
from cardlib.unit.tracing import Answer, Standing, traced

ROUTE = "six-weeks"
STRONG, WEAK, MILDLY_WEAK, SPREAD = 3.0, -3.0, -1.5, 0.5  # abilities, in logits
MASTERED = 1.5  # the ability that counts as having a skill
DRAG = 0.5  # the share of a weak skill's shortfall that is taken from the skills that rest on it
GAIN = 0.6  # what one question teaches, on average. It teaches half as much while a skill beneath is weak.
TYPED_LUCK, NAMES_ITS_MISTAKE = 0.02, 0.6
MINUTE, GIVE_UP = 60, 1500


@cache
def difficulty(kind):
    return Random(kind.id).gauss(0, 0.5) + 0.3 * kind.exam + kind.stretch


@cache
def mistakes_of(kind):
    question = example(kind)
    return [one.id for part in (question.parts if isinstance(question, Parts) else [question]) for one in part.mistakes]


class Pupil:
    """The chance of a right answer is a four-parameter logistic curve, as in item response theory."""

    def __init__(self, rng, course, weak, level=WEAK, drag=DRAG):
        self.rng, self.course, self.drag, self.answers = rng, course, drag, []
        self.ability = {id: rng.gauss(level if id in weak else STRONG, SPREAD) for id in course.skills}
        self.slip, self.gain = rng.uniform(0.02, 0.1), rng.uniform(0.5, 1.5) * GAIN

    def answer(self, kind, in_check=False):
        right, mistake = self.rng.random() < 0.5, None  # at a position from a game, which teaches no skill
        if kind.id not in CHALLENGES:
            skill, question = self.course.skills[self.course.skill_of[kind.id]], example(kind)
            shortfall = min([0, *(self.ability[other] for other in skill.rests_on)])
            skilful = 1 / (1 + math.exp(difficulty(kind) - self.ability[skill.id] - self.drag * shortfall))
            luck = 1 / len(question.options) if question.one_tap_answers else TYPED_LUCK
            right = self.rng.random() < luck + (1 - self.slip - luck) * skilful
            if not right and mistakes_of(kind) and self.rng.random() < NAMES_ITS_MISTAKE:
                mistake = self.rng.choice(mistakes_of(kind))
            self.ability[skill.id] += self.gain * (0.5 if shortfall else 1) * (0.25 if in_check else 1)  # no solution
        self.answers.append(Answer(MINUTE * len(self.answers), kind.id, right, mistake, int(not right), in_check))

    def chooser(self, lessons):
        return Chooser(self.course, self.course.on(lessons), lessons, self.answers, MINUTE * len(self.answers))

    def has_mastered(self, skills):
        """In truth, and as far as Practice can tell."""
        if any(self.ability[skill.id] < MASTERED for skill in skills):
            return False
        estimates = traced(self.answers, self.course.skill_of)
        return all(estimates[skill.id].secure for skill in skills)


def gaps_named(pupil, lessons):
    while chosen := (chooser := pupil.chooser(lessons)).in_check(0):
        pupil.answer(chosen.kind, in_check=True)
    return {id for id, estimate in chooser.estimates.items() if estimate.standing is Standing.GAP}


def checks(course, lessons, count, seed, **model):
    skills, found, beside, invented = course.on(lessons), 0, 0, 0
    for n in range(count):
        weak = skills[n % len(skills)].id
        named = gaps_named(Pupil(Random(f"{seed}:gap:{n}"), course, {weak}, **model), lessons)
        found, beside = found + (weak in named), beside + bool(named - {weak})
        invented += bool(gaps_named(Pupil(Random(f"{seed}:none:{n}"), course, set(), **model), lessons))
    return {"gap_found": found / count, "false_gaps": invented / count, "another_gap_named": beside / count}


def questions_needed(course, lessons, n, seed, adaptive):
    """The pupil starts with each of the route's skills weak or strong, at even odds."""
    skills, rng = course.on(lessons), Random(f"{seed}:route:{n}")
    pupil = Pupil(rng, course, {skill.id for skill in skills if rng.random() < 0.5})
    every = [kind for kind in course.kinds.values() if kind.lesson.number in lessons and not kind.stretch]
    in_turn = cycle(sorted(every, key=lambda kind: lessons.index(kind.lesson.number)))
    while not pupil.has_mastered(skills) and len(pupil.answers) < GIVE_UP:
        if adaptive:
            pupil.answer(pupil.chooser(lessons).in_practice(lambda kind, mistake: mistake in mistakes_of(kind)).kind)
        else:
            pupil.answer(next(in_turn))
    return len(pupil.answers)


def measure(pupils, seed="published", route=ROUTE):
    course, lessons = syllabus(), list(unit_of(current()).routes[route].lessons)
    adaptive, in_turn = (
        statistics.mean(questions_needed(course, lessons, n, seed, way) for n in range(pupils // 10))
        for way in (True, False)
    )
    return {
        **checks(course, lessons, pupils, seed),
        "questions_ratio": adaptive / in_turn,
        "questions_adaptive": adaptive,
        "questions_in_turn": in_turn,
        "gap_found_if_mild": checks(course, lessons, pupils, seed, level=MILDLY_WEAK)["gap_found"],
        "gap_found_without_drag": checks(course, lessons, pupils, seed, drag=0)["gap_found"],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--pupils", type=int, default=1100)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--route", default=ROUTE)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLIB_DATA"] = folder
        figures = measure(asked.pupils, asked.seed, asked.route)
    print(json.dumps(figures) if asked.json else "\n".join(f"{name}: {value:.3f}" for name, value in figures.items()))
