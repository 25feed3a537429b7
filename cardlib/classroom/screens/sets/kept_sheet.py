"""A sheet whose answers go straight into an attempt: a test on screen, or homework on a school's server."""

import asyncio
from contextlib import suppress
from typing import Any

from cardlib.classroom import assignments, entering, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Answer, Attempt
from cardlib.classroom.fixed import FixedQuestion
from cardlib.classroom.screens.sets.sheet import Item, Sheet
from cardlib.classroom.versions import Version
from cardlib.errors import Refusal
from cardlib.storage.database import StorageError
from cardlib.widgets.course.drafts import Draft

POLL = 1.0  # seconds between looks at what the teacher, or another tab, has changed


class KeptSheet(Sheet):
    sitting: tuple[Assignment, Version] | None = None
    broken = False  # a set is due, and its questions cannot be had
    _fixed: list[FixedQuestion]  # the questions that are up
    _carried: dict[int, str]  # the draft key of the one that stayed open when the others were changed

    def find_sheet(self) -> None:
        """Call `sit` or `stand_up`, unless the right sheet is up already."""
        raise NotImplementedError

    def attempt(self, set_id: int) -> Attempt | None:
        raise NotImplementedError

    def enter(self, assignment: Assignment, version: Version, place: int, entry: Any) -> None:
        raise NotImplementedError

    def hand_in(self, assignment: Assignment, version: Version) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        self.start("follow", self._watch())
        self.follow()

    async def _watch(self) -> None:
        """Lasts as long as the page."""
        seen = None
        while True:
            await asyncio.sleep(POLL)
            with suppress(StorageError):
                news = assignments.news(self.owner or "")
                if news != seen:
                    seen = news
                    with self._guard():
                        self.follow()
                        if self.key:
                            self.catch_up()

    def follow(self) -> None:
        self.broken = False
        try:
            self.find_sheet()
        except StorageError:
            raise
        except Refusal:  # a set from format 2 whose lesson is broken. The message may quote an answer.
            self.stand_up()
            self.broken = True

    def sit(self, key: str, assignment: Assignment, version: Version) -> None:
        fixed = versions.questions(assignment, version)
        items = [Item(one.question, marks, one.ages[1]) for one, marks in zip(fixed, assignment.marks, strict=True)]
        if not self.sitting or self.sitting[0].id != assignment.id:
            self._carried = {}
        elif key != self.key:
            self._stay_in_place(key, fixed)
        self.sitting, self._fixed = (assignment, version), fixed
        self.begin(key, assignment.set.title, items)

    def _stay_in_place(self, key: str, fixed: list[FixedQuestion]) -> None:
        """A merge, or its undoing, has brought another version. If the open question is the same, typing goes on."""
        self.keep(f"place:{key}", self.place)
        if self.place == len(fixed) or fixed[self.place] == self._fixed[self.place]:
            self._carried = {self.place: self.draft_key(self.place)}
        else:
            self._carried = {}
            self.notice = entering.questions_changed()

    def draft_key(self, place: int) -> str:
        return self._carried.get(place) or super().draft_key(place)

    def stand_up(self) -> None:
        self.sitting, self.key = None, ""

    def answers(self, set_id: int) -> dict[int, Answer]:
        attempt = self.attempt(set_id)
        return attempt.answers() if attempt else {}

    def saved(self) -> dict[int, Draft]:
        answers = self.answers(self.sitting[0].id) if self.sitting else {}
        return {place: Draft(one.entry, one.asked.language, one.asked.text) for place, one in answers.items()}

    def save(self, place: int, entry: Any) -> None:
        if not (shown := self.sitting):
            return
        try:
            self.enter(*shown, place, entry)
        except Refusal:
            self.follow()
            if not (self.sitting and self.sitting[1] != shown[1] and place in self._carried):
                raise
            self.enter(*self.sitting, place, entry)

    def do_hand_in(self, key: object) -> None:
        self.follow()
        if self.sitting and key == self.key:
            self.hand_in(*self.sitting)
            self.follow()
