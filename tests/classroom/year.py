"""Made-up classes with work in every lesson, for the benchmark and for the format's fixture."""

import time
from random import Random

from cardlib import exercises
from cardlib.classroom import classes, pool, pupils, seating
from cardlib.play.stored import StoredTable
from cardlib.play.table import Setup
from cardlib.simulation.tally import Tally
from cardlib.storage import progress, questions
from cardlib.storage.database import database
from cardlib.widgets.course.records import as_asked


def fill_class(name, size, lessons, batches, answers, moves):
    """Each pupil makes a guess and has so many batches of goes and so many answers in each lesson."""
    rng, group = Random(name), classes.create(name)
    with database().transaction():
        everyone = [pupils.join(group, f"Élève {n + 1}", f"{rng.getrandbits(128):032x}") for n in range(size)]
        for lesson in map(exercises.lesson, lessons):
            options = lesson.prediction().values
            mistakes = {kind.id: [None, *(one.id for one in kind.draw(0).mistakes)] for kind in lesson.kinds}
            asked = {kind.id: as_asked(kind.draw(0), "0") for kind in lesson.kinds}
            for pupil in everyone:
                progress.visit(pupil.owner, lesson.number)
                progress.predict(pupil.owner, lesson.number, rng.choice(options))
            for pupil in everyone * batches:
                progress.add_trials(pupil.owner, lesson, [rng.random() < 0.4 for _go in range(10)])
            for n, pupil in enumerate(everyone * answers):
                kind, right = rng.choice(lesson.kinds).id, rng.random() < 0.6
                step = ("right", "1/4") if right else ("wrong", "1/2", rng.choice(mistakes[kind]))
                questions.keep(pupil.owner, lesson.number, kind, n // size, asked[kind])
                progress.add_step(pupil.owner, lesson.number, kind, n // size, *step, given=step[1], feedback="")
            pool.add_tally(group.id, lesson.number, "", Tally.of_yeses(7, 20))
            pool.set_hands(group.id, lesson.number, {options[0]: 2})
            group.open(lesson.name)
            classes.find(group.id).show(classes.Stage.RESULTS)
        setup = Setup("color-addict", {"level": "initiate"}, [None, *["any_card"] * 3])
        seating.deal(group, setup, seating.spread([pupil.id for pupil in everyone], 4))
        for table in map(StoredTable.open, seating.tables(group).values()):
            while table.step < moves and not table.game.over:
                table.submit(table.automatic(table.match.player_at(table.game.turn), time.time()))
        database().rows("UPDATE pupils SET seen = 0 WHERE class_id = ?", group.id)
    return group
