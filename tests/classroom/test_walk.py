"""A seeded random walk of two classes that share four tablets: no verdict changes, and no work changes owner.

Tablets join through a real server, and work under whatever token its pages give them. CARDLIB_WALKS sets how
many seeds are walked.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from cardlib import Deck
from cardlib.classroom import classes, erasure, pupils
from cardlib.exercises import Choice, Number
from cardlib.exercises.writing import plain
from cardlib.locale import speaking
from cardlib.storage.database import database
from cardlib.storage.decks import house_deck, set_house_deck
from cardlib.widgets import Experiment, Footer, Prediction, Questions
from tests.browser.harness import Server
from tests.classroom.clients import Device
from tests.course.lessons import answer, typed
from tests.driving import press, show

STEPS = 400
LESSONS = (1, 10)  # one draws on the deck, and the other has answers such as 17,296
CHILDREN = [("5B", "Zoé"), ("5B", "Sam"), ("5B", "Kim"), ("6A", "Sam"), ("6A", "Léa")]
RECORDS = {
    "steps": "id, lesson, kind, round, action, entry, mistake, feedback",
    "trials": "id, lesson, outcomes",
    "predictions": "lesson, choice",
    "questions": "lesson, kind, round, text, answer",
}


@dataclass
class Tablet:
    device: Device
    child: tuple[str, str] | None = None  # who is holding it
    tabs: list[Questions] = field(default_factory=list)


def verdict(screen):
    return re.findall(r'data-verdict="(\w+)"', screen.html)


class Walk:
    def __init__(self, server, seed):
        self.rng = Random(seed)
        self.groups = {name: classes.create(name) for name in ("5B", "6A")}
        self.tablets = [Tablet(Device(server)) for _tablet in range(4)]
        self.records, self.finished, self.done, self.seeded = set(), {}, Counter(), set()

    def step(self):
        weights = {self.hand_over: 3, self.open_tab: 10, self.answer: 14, self.another: 1, self.guess_and_try: 2}
        weights |= {self.start_again: 0.5, self.leave: 0.5, self.a_week_passes: 0.3, self.change_deck: 4, self.teach: 2}
        [act], tablet = self.rng.choices(list(weights), list(weights.values())), self.rng.choice(self.tablets)
        self.done[act.__name__] += act(tablet) is not False

        now = {(table, *row) for table, columns in RECORDS.items() for row in self.read(table, columns)}
        assert self.records <= now, "something that had happened was changed or lost"
        assert {(group, name) for _table, group, name, *_rest in now - self.records} <= {tablet.child}
        self.records = now

    def read(self, table, columns):
        whose = "SELECT classes.name AS class, pupils.name, owner FROM pupils JOIN classes ON classes.id = class_id"
        return database().rows(f"SELECT class, name, {columns} FROM {table} LEFT JOIN ({whose}) USING (owner)")

    def token(self, tablet):
        """The one that a page would work under now."""
        found = re.search(r"token&#34;: &#34;(\w+)", tablet.device.fetch("class")[1])
        return found and found[1]

    def tab(self, tablet):
        """One that is open. Those that are another pupil's close, as follow.js has them do."""
        pupil_id = tablet.tabs and tablet.device.now().get("id")
        tablet.tabs = [tab for tab in tablet.tabs if pupils.with_token(tab.owner).id == pupil_id]
        return self.rng.choice(tablet.tabs) if tablet.tabs else None

    def taps(self):
        return range(self.rng.choice([1, 2]))

    def hand_over(self, tablet):
        """A child picks it up and follows the words on the board."""
        tablet.child = group, name = self.rng.choice(CHILDREN)
        group = self.groups[group]
        assert 'name="code"' in tablet.device.fetch("")[1]
        for _tap in self.taps():
            loosely = name.replace("é", "e") if pupils.named(group.id, name) else name
            page = tablet.device.join(group.code, self.rng.choice([name, loosely]))
            if "this class before" in page:
                page = tablet.device.join(group.code, name)
                self.done["asked about a name"] += 1
            if (pupil := pupils.named(group.id, name)) and pupil.id not in self.seeded:  # their token seeds their work
                self.seeded.add(pupil.id)
                database().rows("UPDATE pupils SET owner = ? WHERE id = ?", self.rng.randbytes(16).hex(), pupil.id)
        if "Put your hand up" in page and self.rng.random() < 0.8:  # or the request is left lying
            pupils.named(group.id, name).admit(self.rng.random() < 0.8)

    def a_week_passes(self, _tablet):
        database().rows("UPDATE pupils SET seen = seen - 7 * 86400")
        for tablet in self.tablets:
            tablet.child = None  # anybody may pick it up, and start without a word

    def leave(self, tablet):
        if xsrf := re.search(r'name="_xsrf" value="([^"]+)"', tablet.device.fetch("class")[1]):
            tablet.device.fetch("class", _xsrf=xsrf[1])
            tablet.child = None

    def change_deck(self, _tablet):
        set_house_deck(self.rng.choice([None, Deck.standard(5), Deck.standard(7, jokers=2)]))

    def teach(self, _tablet):
        group = self.rng.choice(list(self.groups.values()))
        group.use()
        group.open(self.rng.choice(["wait", "01-does-it-fit"]))
        group.switch("paused", self.rng.random() < 0.3)

    def open_tab(self, tablet):
        if not (token := self.token(tablet)):
            return False
        with speaking(self.rng.choice(["en", "fr"])):
            tablet.tabs = [*tablet.tabs[-2:], tab := show(Questions(self.rng.choice(LESSONS)), token)]
        for place in self.rng.sample([0, 1], 2):
            press(tab, "open", place)
            if before := self.finished.get((token, tab.kind.id, tab.work.round)):
                self.done["reopened on another deck"] += tab.number == 1 and tab.attempt.deck != house_deck()
                assert (verdict(tab), tab.question.facts, tab.question.answer) == before

    def answer(self, tablet):
        if not (tab := self.tab(tablet)) or tab.work.finished:
            return False
        question, right = tab.question, self.rng.random() < 0.6
        entry = question.answer if right or not question.mistakes else question.mistakes[0].value
        if isinstance(question, Number) and entry == question.answer:
            with speaking(tab.language):
                entry = typed(question) if not question.counted else plain(question.answer)
        for _tap in self.taps() if isinstance(question, Number | Choice) else [0]:
            if tab.question is question:
                answer(tab, entry)
        if tab.question is not question:
            self.done["older tab"] += 1
        elif right:
            assert verdict(tab) == ["true"]
            key = tab.owner, tab.kind.id, tab.work.round
            assert key not in self.finished
            self.finished[key] = ["true"], question.facts, question.answer

    def another(self, tablet):
        for _tap in self.taps() if (tab := self.tab(tablet)) else ():
            press(tab, "another")

    def guess_and_try(self, tablet):
        for _tap in self.taps() if (tab := self.tab(tablet)) else ():
            press(show(Prediction(tab.number), tab.owner), "predict", self.rng.randrange(3))
            press(show(Experiment(tab.number), tab.owner), "run", 1)

    def start_again(self, tablet):
        if not (tab := self.tab(tablet)):
            return False
        press(show(Footer(tab.number), tab.owner), "forget")


@pytest.mark.slow
def test_no_verdict_changes_and_no_work_changes_owner(tmp_path):
    with Server(tmp_path, "--share") as server:
        done = Counter()
        for seed in range(int(os.environ.get("CARDLIB_WALKS", "1"))):
            walk = Walk(server, seed)
            for _step in range(STEPS):
                walk.step()
            done += walk.done
            for group in walk.groups.values():
                assert {(group.name, pupil.name) for pupil in pupils.of(group.id)} <= set(CHILDREN)
                erasure.erase_class(group)
    assert all(done[what] for what in ("reopened on another deck", "older tab", "asked about a name", "start_again")), (
        done
    )
