"""A term of two classes, with everything done in any order through the screens, against a model of who earned what."""

import secrets
from collections import Counter
from copy import deepcopy
from itertools import count
from random import Random

import pytest

from cardlib.classroom import assignments, attempts, backups, classes, files, gradebook, merging, pupils, versions
from cardlib.classroom.sets import QuestionSet
from cardlib.widgets import Exam, Homework, Teacher
from cardlib.widgets.course.records import as_asked
from tests.driving import press, show
from tests.sets import own_lesson
from tests.sets.markbook import Attempt, Given, Paper
from tests.sets.people import saved

STEPS = 250
IDS = [own_lesson.SUM, own_lesson.ALWAYS, "04-find-the-overlap"]
ACTIONS = {}  # each one's weight


class NotNow(Exception):
    """The action has nothing to act on. It has changed nothing."""


def action(weight=1):
    """The function gives the pupils whose marks the teacher, or they themselves, have knowingly changed."""

    def register(function):
        ACTIONS[function] = weight
        return function

    return register


class Term:
    def __init__(self, seed):
        self.rng, self.numbers, self.done = Random(seed), count(1), Counter()
        self.teacher = show(Teacher())
        self.papers, self.bags = [], []
        self.edit(slip=1)
        for name in ("5B", "6A"):
            press(self.teacher, "create", {"name": name})
            for _pupil in range(3):
                self.add_pupil()
        self.make_set()

    def pick(self, options):
        if not (options := list(options)):
            raise NotNow
        return self.rng.choice(options)

    def do(self, action, value=None, content=None):
        press(self.teacher, action, value, content)
        assert not self.teacher.notice, (action, self.teacher.notice)

    def turn_to(self, class_id):
        if self.teacher.class_id != class_id:
            self.do("class", str(class_id))

    def everyone(self):
        return [pupil for group in sorted(classes.every(), key=lambda one: one.id) for pupil in pupils.of(group.id)]

    def open_set(self, *states):
        paper = self.pick(paper for paper in self.papers if paper.state in states or not states)
        one = assignments.find(paper.id)
        self.turn_to(one.class_id)
        self.do("view", one.id)
        return paper, one

    def open_attempt(self, wanted=lambda _attempt: True):
        """Gives the model's, and what a button about it sends."""
        paper, attempt = self.pick((p, one) for p in self.papers for one in p.attempts if one.pupil and wanted(one))
        pupil = pupils.with_token(attempt.pupil)
        self.turn_to(pupil.class_id)
        self.do("cell", [pupil.id, f"set {paper.id}"])
        return paper, attempt, [pupil.id, attempts.of(paper.id, pupil.owner)[paper.of(pupil.owner).index(attempt)].id]

    def type_in(self, sheet, place):
        question = sheet.questions[place]
        truth = own_lesson.true_sum(question) if place == 0 else 4 if place == 1 else question.answer
        typed = self.rng.choice([str(truth), str(truth), str(truth + 1), "9999", "dunno"])
        sheet.catch_up()
        press(sheet, "draft", [f"{sheet.key}:{place}", {"entry": typed}])
        assert not sheet.notice
        return Given(as_asked(question, "").text, truth, typed)

    def edit(self, words="Add", slip=0):
        own_lesson.save(words, slip)
        self.lesson = words, slip

    @action(2)
    def change_the_lesson(self):
        if fate := self.rng.choice([own_lesson.delete, own_lesson.spoil, None, None, None, None]):
            fate()
            self.lesson = None
        else:
            self.edit(self.rng.choice(["Add", "Add", "Add", "Total"]), self.rng.randrange(2))

    @action()
    def add_pupil(self):
        self.do("add_pupil", {"name": f"Pupil {next(self.numbers)}"})

    @action()
    def rename(self):
        self.pick(self.everyone()).rename(f"Pupil {next(self.numbers)}")

    @action(0.7)
    def move(self):
        while assignments.running():
            self.close()
        pupil = self.pick(self.everyone())
        pupil.move_to(self.pick(group for group in classes.every() if group.id != pupil.class_id))

    @action(0.5)
    def make_set(self):
        _words, slip = self.pick([self.lesson] if self.lesson and self.lesson[0] == "Add" else [])
        one = versions.give(self.teacher.class_id, QuestionSet("Test", list(zip(IDS, (2, 1, 4), strict=True))))
        self.papers.append(Paper(one.id, one.set.marks, slip))

    @action(0.5)
    def give_to_the_other_class(self):
        paper, one = self.open_set()
        other = self.pick(group for group in classes.every() if group.id != one.class_id)
        self.pick([] if one.family in [each.family for each in assignments.of(other.id)] else [True])
        self.do("give_again", {"to": str(other.id)})
        self.papers.append(Paper(assignments.of(other.id)[-1].id, paper.worth, paper.slip, set(paper.void)))

    @action(3)
    def start_or_reopen(self):
        paper, one = self.open_set("ready", "closed", "released")
        self.pick([] if classes.find(one.class_id).in_test else [True])
        self.do("start_test")
        paper.become("running")

    @action()
    def close(self):
        paper, one = self.open_set("running")
        self.do("close_test", one.id)
        paper.become("closed")

    @action()
    def release(self):
        paper, _one = self.open_set("ready", "closed")
        self.do("release_marks", True)
        paper.become("released")

    def open_test(self):
        paper = self.pick(paper for paper in self.papers if paper.state == "running")
        pupil = self.pick(pupils.of(assignments.find(paper.id).class_id))
        sheet = show(Exam(), pupil.owner)
        assert bool(sheet.key) == paper.is_due(pupil.owner)
        return paper, pupil.owner, self.pick([sheet] if sheet.key else [])

    @action(2)
    def only_open_the_test(self):
        self.open_test()

    @action(12)
    def answer_on_screen(self):
        paper, owner, sheet = self.open_test()
        stale, place = show(Exam(), owner), self.rng.randrange(len(IDS))
        while stale.place != place:  # the first press may only be told that an entry cannot be read
            press(stale, "open", place)
        shown = stale.entries[place] or ""
        attempt, given = paper.begin(owner, "screen"), self.type_in(sheet, place)
        press(stale, "type", {"entry": shown})  # Next, in a second tab
        before = attempt.answers.get(place)
        attempt.answer(place, given)
        return [owner] if before else []

    @action()
    def hand_in(self):
        paper, owner, sheet = self.open_test()
        press(sheet, "hand_in", sheet.key)
        paper.begin(owner, "screen").handed_in = True

    @action(5)
    def do_homework(self):
        """The file waits in a bag. It may be blank, and it may be one more from a browser that has sent one."""
        paper, one = self.open_set()
        self.pick([True] if self.lesson == ("Add", paper.slip) else [])
        pupil, browser = self.pick(pupils.of(one.class_id)), self.rng.choice(["ab", "cd"]) * 16
        self.do("homework", {"where": "site", "address": "school.example"})
        sheet = show(Homework(), browser, set=one.code)
        press(sheet, "name", {"name": pupil.name})
        for place in self.rng.sample(range(len(IDS)), self.rng.randrange(len(IDS) + 1)):
            self.type_in(sheet, place)
        truths = [own_lesson.true_sum(sheet.questions[0]), 4, sheet.questions[2].answer]
        each = enumerate(zip(sheet.questions, truths, sheet.entries, strict=True))
        answers = {n: Given(as_asked(question, "").text, truth, typed) for n, (question, truth, typed) in each if typed}
        self.bags.append((paper.id, pupil.owner, answers, saved(sheet, "hand_in")))

    @action(6)
    def drop_a_file(self):
        """If cardlib asks whose it is, the teacher says who wrote it."""
        set_id, owner, answers, (name, content) = self.pick(self.bags)
        paper, pupil = next(one for one in self.papers if one.id == set_id), pupils.with_token(owner)
        class_id = assignments.find(set_id).class_id
        self.pick([True] if pupil and pupil.class_id == class_id else [])
        self.turn_to(class_id)
        before = {file.id for file in (*self.filed(), *files.waiting(class_id))}
        self.do("hand_ins", {"name": name}, content)
        for file in files.waiting(class_id):
            if file.id not in before:
                self.do("whose", {"files": str(file.id), "who": str(pupil.id)})
        for file in self.filed():
            if file.id not in before:
                assert answers
                paper.attempts.append(attempt := Attempt(self.rightful(file, owner), "file", dict(answers)))
                paper.take_teachers_marks(attempt)

    def filed(self):
        """In any class, since a file may go to a pupil who has left the one on which it was dropped."""
        return [file for pupil in self.everyone() for file in files.of(pupil.owner)]

    def rightful(self, file, writer):
        """A file goes to its writer, or to whom the teacher has given another that bears its name."""
        if file.owner != writer:
            assert any(file.has_the_same_sender(other) for other in files.of(file.owner) if other != file)
        return file.owner

    @action(2)
    def give_a_file_to_another_pupil(self):
        paper, attempt, (_pupil_id, attempt_id) = self.open_attempt(lambda one: one.source == "file")
        [file_id] = [one.file_id for one in attempts.of(paper.id) if one.id == attempt_id]
        before, other = attempt.pupil, self.pick(pupils.of(self.teacher.class_id))
        self.do("take_back", [file_id])
        self.do("whose", {"files": str(file_id), "who": str(other.id)})
        attempt.pupil, attempt.chosen = other.owner, False
        paper.take_teachers_marks(attempt)
        return [before]

    @action(5)
    def mark_a_paper(self):
        paper, one = self.open_set()
        pupil, place = self.pick(pupils.of(one.class_id)), self.rng.randrange(len(IDS))
        marks = self.rng.randint(0, paper.worth[place])
        self.do("cell", [pupil.id, f"set {one.id}", "paper"])
        self.do("mark", [[[pupil.id, "paper"], place], str(marks)])
        attempt = paper.begin(pupil.owner, "paper")
        is_correction = place in attempt.teacher
        paper.give(attempt, place, marks)
        return [pupil.owner] if is_correction else []

    @action(4)
    def change_a_mark(self):
        paper, attempt, which = self.open_attempt(lambda one: one.answers)
        place = self.pick(attempt.answers)
        marks = self.rng.randint(0, paper.worth[place])
        self.do("mark", [[which, place], str(marks)])
        paper.give(attempt, place, marks)
        return [attempt.pupil]

    @action(2)
    def choose(self):
        paper, attempt, which = self.open_attempt(lambda one: one.counts)
        best = self.rng.random() < 0.4
        self.do("count_best" if best else "count_attempt", which)
        paper.choose(attempt.pupil, None if best else attempt)
        return [] if best else [attempt.pupil]

    @action(2)
    def remove_or_put_back(self):
        _paper, attempt, which = self.open_attempt()
        attempt.removed = not attempt.removed
        self.do("remove_attempt" if attempt.removed else "put_back", which)
        return [attempt.pupil]

    def confirm(self, place, action, value=None):
        self.do("question", place)
        self.do(action, value)
        self.do("confirm_change", True)
        return [pupil.owner for pupil in self.everyone()]

    @action()
    def void_or_count_again(self):
        paper, _one = self.open_set()
        place = self.rng.randrange(2)
        paper.void ^= {place}
        return self.confirm(place, "void", place in paper.void)

    @action(2)
    def mend_the_key(self):
        paper, _one = self.open_set()
        _words, paper.slip = self.pick([self.lesson] if self.lesson and self.lesson[0] == "Add" else [])
        return self.confirm(0, "key_from_lesson")

    @action(2)
    def merge(self):
        """Half the time it was a slip, and is undone. Otherwise nobody loses by it."""
        source = self.pick(self.everyone())
        others = [one for one in pupils.of(source.class_id) if one != source]
        target, before = self.pick(others if len(others) > 1 else []), deepcopy(self.papers)
        self.turn_to(source.class_id)
        self.do("edit", source.id)
        self.do("merge", {"into": str(target.id)})
        for paper in self.papers:
            paper.merge(source.owner, target.owner)
        now = self.check()
        for paper in before:
            assert now.get((paper.id, target.owner), -1) >= max(paper.mark(one.owner) or -1 for one in (source, target))
        if self.rng.random() < 0.5:
            self.do("unmerge", merging.undoable(source.class_id)[0].id)
            self.papers = before
            return []
        self.add_pupil()
        return [source.owner]

    @action(0.3)
    def restore_a_backup(self):
        backups.restore(backups.make())

    @action(0.5)
    def reload(self):
        self.teacher = show(Teacher())

    def check(self):
        """The gradebooks' marks, by set and pupil, which must be the model's."""
        shown = {
            (int(column.key.split()[1]), pupil.owner): column.scores[pupil.owner].eventual
            for group in classes.every()
            for column in gradebook.columns(group.id)
            for pupil in pupils.of(group.id)
            if pupil.owner in column.scores
        }
        earned = {(one.id, pupil.owner): one.mark(pupil.owner) for one in self.papers for pupil in self.everyone()}
        assert shown == {which: mark for which, mark in earned.items() if mark is not None}
        return shown


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_mark_falls_or_changes_hands_unless_the_teacher_chose_that(unrehearsed, monkeypatch, seed):
    tokens = Random(seed)
    monkeypatch.setattr(secrets, "token_hex", lambda size: tokens.randbytes(size).hex())
    term, before = Term(seed), {}
    for step in count():
        [act] = term.rng.choices(list(ACTIONS), list(ACTIONS.values()))
        try:
            knowing = act(term) or []
        except NotNow:
            continue
        term.done[act] += 1
        print(step, act.__name__)  # shown if it fails
        now = term.check()
        fallen = {owner for (set_id, owner), mark in before.items() if now.get((set_id, owner), -1) < mark}
        assert fallen <= set(knowing), (step, act.__name__)
        before = now
        if term.done.total() >= STEPS and term.done.keys() == ACTIONS.keys():
            break
        assert step < 20 * STEPS, [each.__name__ for each in ACTIONS.keys() - term.done.keys()]
    assert len(set(before.values())) > 2
