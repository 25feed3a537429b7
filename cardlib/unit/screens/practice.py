"""Practice: it chooses each question for the pupil and says why, and they can always choose something else."""

import time
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.exercises import Kind
from cardlib.exercises.questions import Verdict
from cardlib.games.cards import COLOURS
from cardlib.locale import _, ngettext
from cardlib.storage import progress
from cardlib.storage.decks import house_deck
from cardlib.unit import evidence
from cardlib.unit.challenges import CHALLENGES
from cardlib.unit.choosing import CHECK_LENGTH, Chooser, Next, shows
from cardlib.unit.following import Following, following, route_for_age
from cardlib.unit.screens import topics
from cardlib.unit.screens.stepping import Stepping
from cardlib.unit.screens.topics import CHECK, ROUTE
from cardlib.unit.syllabus import syllabus
from cardlib.unit.tracing import DAY
from cardlib.widgets.controls import address, button, colour_help, fold
from cardlib.widgets.course.handing_in import Signed
from cardlib.widgets.course.part import among
from cardlib.widgets.course.questions import Asking

Topic = int | str  # ROUTE, CHECK, a lesson's number or a skill's id


class Practice(Asking, Signed):
    """With `check`, it opens at the short check with which a unit can start."""

    def __init__(self, check: bool = False, **options: Any) -> None:
        self.opens_at_check = check
        self.topic: Topic | None = None  # None while choosing
        self.why = "", ""  # as in `Next`, or by the pupil's own wish: chosen, again
        self.skipped: list[str] = []
        self.has_checked = False
        self.stepping = Stepping(self)
        super().__init__(progress.OWN, [], **options)

    def load(self) -> None:
        self.topic, self.has_checked = None, False
        self._take_stock()
        *_earlier, topic = self.recall("practice", [None])
        lesson = self.query.get("lesson", "")
        if self.opens_at_check:
            self._begin_check(again=time.time() - self.recall("check began", 0) > DAY / 2)
        else:
            self._open(int(lesson) if lesson.isdecimal() and len(lesson) < 4 else topic)

    def _take_stock(self) -> None:
        """Read the course and the pupil's answers afresh."""
        self.syllabus = syllabus()
        self.route: Following = following(self.pupil, self.own_route)
        self.answers = evidence.known_to_pupil(self.pupil)
        self.right_answers = evidence.right_answers(self.pupil)
        self.chooser = self._chooser(self.topic)

    def _chooser(self, topic: Topic | None) -> Chooser:
        lessons = self.route.lessons if topic == CHECK else self.route.reached
        if isinstance(topic, int) and topic != ROUTE:
            lessons = [topic]
        skills = [self.syllabus.skills[str(topic)]] if topic in self.syllabus.skills else self.syllabus.on(lessons)
        return Chooser(self.syllabus, skills, lessons, self.answers, time.time())

    def _open(self, topic: Topic | None) -> None:
        """Go to a topic, at the question that was left if there is one. One that has gone leads to the menu."""
        is_known = isinstance(topic, int) or topic in (CHECK, *self.syllabus.skills)
        self.chooser = self._chooser(topic)
        self.topic = topic if is_known and self.chooser.skills else None
        if not (self.opens_at_check and topic == CHECK):  # or a class that is sent on to Practice would stay in it
            self.keep("practice", [self.topic])
        if self.topic is None:
            return
        left_at, why = self.recall("practice question", ""), self.recall("practice reason", [self.topic, "", ""])
        kind = self.syllabus.kinds.get(evidence.own_id(left_at)) or CHALLENGES.get(left_at)
        if kind and why[0] == self.topic and (why[1] or (kind.lesson and kind.lesson.number in self.chooser.lessons)):
            place = left_at.removesuffix(kind.id)
            self.why = why[1] or "more", why[2]
            self.pose(evidence.outside_its_lesson(kind, place) if place else kind)
        elif self.topic in self.syllabus.skills:  # the pupil's choice comes before any remedy
            self._ask(self.chooser.instead_of([])._replace(why="chosen"))
        else:
            self._go_on()

    def _as_asked(self, kind: Kind) -> tuple[Kind, progress.Work, bool]:
        """The kind under which a question is kept, the work on it, and whether it needs new numbers."""
        lesson = kind.lesson.number if kind.lesson else progress.OWN
        if lesson and self.topic == CHECK:
            kind = evidence.outside_its_lesson(kind, evidence.CHECK)
        elif lesson and lesson != self.topic and lesson not in self.route.begun:
            kind = evidence.outside_its_lesson(kind, evidence.ASIDE)
        [work] = self.work_on([kind])
        return kind, work, work.finished or bool(work.actions and not kind.lesson)

    def _tests(self, kind: Kind, mistake: str) -> bool:
        asked, work, fresh = self._as_asked(kind)
        return shows(asked.draw(f"{self.pupil}:{work.round + fresh}", house_deck()), mistake)

    def _ask(self, chosen: Next) -> None:
        kind, _work, fresh = self._as_asked(chosen.kind)
        self.pose(kind, fresh)
        self.why = chosen.why, chosen.about
        self.keep("practice question", kind.id)
        self.keep("practice reason", [self.topic, *self.why])

    def _go_on(self) -> None:
        self.skipped = []
        if self.topic != CHECK:
            self._ask(self.chooser.in_practice(self._tests))
        elif chosen := self.chooser.in_check(self.recall("check began", 0)):
            self._ask(chosen)
        else:
            self.keep("practice question", "")
            self.do_menu(None)
            self.has_checked = True

    def _begin_check(self, again: bool) -> None:
        """One that is under way goes on. One that is over starts afresh if `again`."""
        began = self.recall("check began")
        if began is None or (again and not self._chooser(CHECK).in_check(began)):
            self.keep("check began", time.time())
            self.keep("practice question", "")
        self._open(CHECK)

    def _record(self, action: str, entry: Any = None, verdict: Verdict | None = None, given: str | None = None) -> None:
        super()._record(action, entry, verdict, given)
        self._take_stock()

    def on_offer(self) -> list[Kind]:
        skills = self.chooser.skills if self.topic is not None else []
        return [kind for skill in skills for kind in self.syllabus.kinds_of(skill, self.chooser.lessons)]

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        if self.topic is None:
            body = topics.menu(self.syllabus, self.route, self.chooser.estimates, self.has_checked)
        else:
            body = self._asking()
        return tag("div.cl-stack.cl-practice", self.whose(), self._tally(), body)

    def _tally(self) -> Markup | None:
        right, first_time = self.right_answers
        counts = [
            tag("b", "✓ ", ngettext("{n} right answer", "{n} right answers", right)),
            tag("span", _("{n} at the first try", n=first_time)),
        ]
        return tag("p.cl-practice-tally", counts, data_key="tally") if right else None

    def _reason(self) -> str:
        why, about = self.why
        if why == "mistake":
            return _(
                "An earlier answer looked like this slip: “{name}”. This one checks it.",
                name=exercises.mistake_label(about),
            )
        if why == "beneath" and about in self.syllabus.skills:
            return _("“{skill}” rests on this, so we check it first.", skill=self.syllabus.skills[about].name)
        if why == "check":
            done = len(self.chooser.answers_in_check(self.recall("check began", 0))) - bool(self.work.actions)
            words = _("Question {n} of {most} at most. It gives no mark: it finds where you should start.")
            return words.format(n=done + 1, most=CHECK_LENGTH)
        if why in ("new", "more") and self.topic in self.syllabus.skills:
            why = "chosen"
        return {
            "new": _("It starts a new skill."),
            "more": _("It gives you more practice on this skill."),
            "review": _("You could do this before. Can you still?"),
            "challenge": _("You are doing well, so here is a challenge."),
            "other": _("You asked for a different question."),
            "again": _("You asked for another like the last."),
            "round": _("It keeps this skill fresh."),
        }.get(why, _("You asked for this skill."))

    def _asking(self) -> list[Markup | None]:
        skill = self.syllabus.skills.get(self.syllabus.skill_of.get(evidence.own_id(self.kind.id), ""))
        taught_in = skill and self.syllabus.kinds[skill.questions[0]].lesson
        standing = skill and self.topic != CHECK and topics.standing(self.chooser.estimates[skill.id])
        can_skip = self.topic != CHECK and not self.work.finished
        return [
            tag(
                "section.cl-panel.cl-stack.cl-part",
                tag("div.cl-row.cl-spread", tag("h2", skill.name if skill else _("Find the best move")), standing),
                tag("p.cl-why", tag("b", _("Why this one?")), " ", self._reason(), data_why=self.why[0]),
                self.stepping.draw() or [self.stepping.praise(), self.draw_question()],
                data_key="asking",
            ),
            tag(
                "div.cl-row",
                can_skip and button(_("A different question"), "skip", self.attempt.key, data_key="skip"),
                button(_("Other topics"), "menu", data_key="menu"),
                taught_in and tag("a.cl-button", _("Read the lesson"), href=address(taught_in.name)),
            ),
            fold(_("Help with colours"), colour_help(COLOURS)),
        ]

    def _help(self) -> list[Markup]:
        if self.topic == CHECK and self.work.actions:
            return [button(_("Next question"), "next", self.attempt.key, main=True, data_focus="now")]
        if self.topic == CHECK:
            return [button(_("I have not learnt this yet"), "not_learnt", self.attempt.key)]
        if self._earns_steps:
            return [button(_("Try it in small steps"), "small_steps", main=True)]
        return super()._help()

    @property
    def _earns_steps(self) -> bool:
        wrong_tries = self.work.actions.count("wrong")
        twice = wrong_tries > 1 or (wrong_tries == 1 and self.chooser.has_failed_twice())
        return twice and not self.work.finished and self.stepping.is_possible

    def onward(self) -> list[Markup]:
        onward = [button(_("Next question"), "next", self.attempt.key, main=True, data_focus=True)]
        return onward if self.topic == CHECK else [*onward, button(_("Another like this"), "another")]

    def find_handler(self, action: str) -> Any:
        return super().find_handler(action) or getattr(self.stepping, f"do_{action}", None)

    def do_draft(self, draft: object) -> None:
        self.stepping.note(draft)
        super().do_draft(draft)

    def do_small_steps(self, _value: object) -> None:
        if self.topic is not None and self._earns_steps:
            self._record("solution")
            self.stepping.begin()

    def do_not_learnt(self, key: object) -> None:
        if self.topic == CHECK and key == self.attempt.key and not self.work.actions:
            self._record("solution")
            self._go_on()

    def do_another(self, value: object) -> None:
        if self._asked() and self.work.finished:
            self.why = "again", ""
            self.keep("practice reason", [self.topic, *self.why])
            super().do_another(value)

    def do_age(self, age: object) -> None:
        self.own_route = route_for_age(age)
        self.send({"store": ["route", self.own_route]})
        self._take_stock()
        if self.opens_at_check and not self.has_checked:
            self._begin_check(again=False)

    def do_topic(self, topic: object) -> None:
        self._take_stock()
        lessons = {kind.lesson.number for kind in self.syllabus.kinds.values() if kind.lesson}
        self.has_checked = False
        if topic == CHECK:
            self._begin_check(again=True)
        else:
            offered: list[Topic] = [ROUTE, *lessons, *self.syllabus.skills]
            chosen, left_at = among(topic, offered), evidence.own_id(self.recall("practice question", ""))
            if chosen in self.syllabus.skills and self.syllabus.skill_of.get(left_at) != chosen:
                self.keep("practice question", "")  # it was a challenge, or the skill beneath
            self._open(chosen)

    def do_menu(self, _value: object) -> None:
        self.topic = None
        self.keep("practice", [None])
        self.set_query(lesson=None)

    def _is_on_show(self, key: object) -> bool:
        """Whether a button was drawn for the question that is up, and its topic is still there."""
        if self.topic is None or key not in (None, self.attempt.key):
            return False
        self._take_stock()
        if not self.chooser.skills:
            self.do_menu(None)
        return self.topic is not None

    def do_next(self, key: object) -> None:
        if self._is_on_show(key) and (self.work.finished or (self.topic == CHECK and self.work.actions)):
            self._go_on()

    def do_skip(self, key: object) -> None:
        if self._is_on_show(key) and self.topic != CHECK:
            self.skipped.append(evidence.own_id(self.kind.id))
            self._ask(self.chooser.instead_of(self.skipped))
