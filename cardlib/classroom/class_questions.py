"""One question for a whole class, and the answers to it. They count towards skills, and give no mark."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardlib.classroom import boards, classes
from cardlib.classroom.classes import Class
from cardlib.classroom.fixed import FixedQuestion
from cardlib.errors import Refusal
from cardlib.exercises.questions import Verdict
from cardlib.locale import _, language
from cardlib.storage.database import database

PAGE = "question"  # the notebook in which pupils answer


class Spread(NamedTuple):
    right: int
    mistakes: list[tuple[str | None, int]]  # the commonest first. None, which is no named mistake, comes last.

    @property
    def total(self) -> int:
        return self.right + sum(count for _mistake, count in self.mistakes)


@dataclass(frozen=True)
class ClassQuestion:
    """As it was when it was read."""

    id: int
    fixed: FixedQuestion
    asked: bool  # or it is only worked through
    shown: int  # 1 is the spread of answers, and each after that a step of the solution
    closed: bool

    def show(self, count: int) -> None:
        """Once anything has been shown, no more answers are taken."""
        sql = "UPDATE class_questions SET shown = ?, closed = closed OR ? WHERE id = ?"
        database().rows(sql, count, count > 0, self.id)

    def spread(self) -> Spread:
        rows = database().rows("SELECT is_right, mistake FROM class_answers WHERE question_id = ?", self.id)
        wrong = Counter(None if mistake == "other" else mistake for right, mistake in rows if not right)
        in_order = sorted(wrong.items(), key=lambda item: (item[0] is None, -item[1], item[0]))
        return Spread(len(rows) - wrong.total(), in_order)

    def answer_of(self, owner: str) -> tuple[Any, str] | None:
        """The entry, and the language in which it was typed."""
        sql = "SELECT entry, language FROM class_answers WHERE owner = ? AND question_id = ?"
        return next(((json.loads(entry), code) for entry, code in database().rows(sql, owner, self.id)), None)

    def was_right(self, owner: str) -> bool:
        sql = "SELECT 1 FROM class_answers WHERE owner = ? AND question_id = ? AND is_right"
        return bool(database().rows(sql, owner, self.id))

    def answer(self, owner: str, entry: Any, verdict: Verdict) -> None:
        """In place of the pupil's earlier one."""
        values = owner, self.id, json.dumps(entry), language(), verdict.right, verdict.mistake, time.time()
        with database().transaction():
            if not database().rows("SELECT 1 FROM class_questions WHERE id = ? AND NOT closed", self.id):
                raise Refusal(_("The answers are already on the board, so that one was not counted."))
            database().rows("INSERT OR REPLACE INTO class_answers VALUES (?, ?, ?, ?, ?, ?, ?)", *values)


def on_the_board(group: Class) -> ClassQuestion | None:
    board = boards.on(group)
    if "questions" not in board:
        return None
    sql = "SELECT id, question, asked, shown, closed FROM class_questions WHERE id = ?"
    [(id, question, asked, shown, closed)] = database().rows(sql, board["questions"][board["place"]])
    return ClassQuestion(id, FixedQuestion.unpacked(question), bool(asked), shown, bool(closed))


def put(group: Class, questions: Sequence[FixedQuestion], asked: bool) -> None:
    """On the board, one after another. If they are `asked`, pupils are called to them."""
    sql = "INSERT INTO class_questions (class_id, question, kind, asked, shown) VALUES (?, ?, ?, ?, ?) RETURNING id"
    shown = 0 if asked else 1  # one that is only worked through starts past the spread of answers
    with database().transaction():
        back = boards.on(group).get("back", classes.WAIT) if group.activity == PAGE else group.activity
        ids = [database().rows(sql, group.id, one.packed(), one.kind, asked, shown)[0][0] for one in questions]
        if asked:
            group.open(PAGE)
        boards.put(group, {"questions": ids, "place": 0, "back": back})


def turn_to(group: Class, place: int) -> None:
    with database().transaction():
        if place < len((board := boards.on(group)).get("questions", ())):
            boards.put(group, board | {"place": place})


def finish(group: Class) -> None:
    """Clear the board. Pupils who were called to a question go back to what they were doing."""
    with database().transaction():
        if (now := classes.find(group.id)) and now.activity == PAGE:
            group.open(boards.on(group).get("back", classes.WAIT))
        boards.clear(group)
