"""A pupil's predictions, experiments and answers, kept under their browser's token and the lesson's number."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cardlib.exercises import Lesson
from cardlib.locale import language
from cardlib.simulation.tally import Tally
from cardlib.storage.database import database
from cardlib.storage.school import school

OWN = 0  # the lesson number of a teacher's own questions
IN_WORDS = "(action = 'solution' AND entry != 'null')"  # a step that answers a `Written` question
_PUPIL = "WHERE owner = ? AND lesson = ?"
SAME_EXPERIMENT = "experiment IN (?, ?)"  # filled by `stamps`


def visit(owner: str, lesson: int) -> None:
    sql = "INSERT INTO visits VALUES (?, ?, 0, ?) ON CONFLICT (owner, lesson) DO UPDATE SET at = excluded.at"
    database().rows(sql, owner, lesson, time.time())


def begun(owner: str) -> dict[int, int]:
    """The lessons in which a pupil has done something, and how many kinds of question they have solved in each."""
    sql = f"""SELECT lesson, count(DISTINCT kind) FROM (
        SELECT lesson, CASE WHEN action = 'right' OR {IN_WORDS} THEN kind END AS kind FROM steps WHERE owner = ?
        UNION ALL SELECT lesson, NULL FROM predictions WHERE owner = ?
    ) GROUP BY 1"""
    return dict(database().rows(sql, owner, owner))


def reveal(owner: str, lesson: int) -> None:
    database().rows("INSERT OR REPLACE INTO visits VALUES (?, ?, 1, ?)", owner, lesson, time.time())


def revealed(owner: str, lesson: int) -> bool:
    """Whether a pupil has opened the answer. No class's hold takes it back, though `hold` does."""
    sql = f"SELECT 1 FROM visits {_PUPIL} AND revealed AND NOT EXISTS (SELECT 1 FROM holds {_PUPIL})"
    return bool(database().rows(sql, owner, lesson, owner, lesson))


def answer_is_out(owner: str, lesson: int) -> bool:
    """Whether a pupil has opened the answer, or their class has been shown it."""
    return revealed(owner, lesson) or school().has_shown_answer(owner, lesson)


def hold(owner: str, lesson: int, back: bool = True) -> None:
    """Keep the exact answer and all that follows it from a pupil, or stop doing so."""
    database().rows(
        "INSERT OR IGNORE INTO holds VALUES (?, ?)" if back else f"DELETE FROM holds {_PUPIL}", owner, lesson
    )


def held(owner: str, lesson: int) -> bool:
    """Whether the answer is kept from a pupil, by `hold` or by a teacher's class."""
    return bool(database().rows(f"SELECT 1 FROM holds {_PUPIL}", owner, lesson)) or school().holds_answer(owner, lesson)


def predict(owner: str, lesson: int, choice: str, again: bool = False) -> None:
    """The first prediction stands, unless this one is made `again`."""
    sql = f"INSERT OR {'REPLACE' if again else 'IGNORE'} INTO predictions VALUES (?, ?, ?, ?)"
    database().rows(sql, owner, lesson, choice, time.time())


def prediction(owner: str, lesson: int) -> str | None:
    rows = database().rows(f"SELECT choice FROM predictions {_PUPIL}", owner, lesson)
    return rows[0][0] if rows else None


def stamps(lesson: Lesson) -> tuple[str, str]:
    """What goes must be marked with to count for a lesson's experiment as it is now. New ones get the first.

    Goes from format 1 have no mark. They were all yes or no, and count unless the lesson is known to be edited.
    """
    trial = lesson.experiment()
    if trial is None:
        return "", ""
    return trial.stamp, "" if trial.is_share and not lesson.changed else trial.stamp


def add_trials(owner: str, lesson: Lesson, results: Sequence[int]) -> None:
    """Keep a batch of goes. Ones and noughts go in `outcomes` as digits, and other numbers in `numbers`."""
    results = list(map(int, results))
    tally = Tally(results)
    digits = "".join(map(str, results)) if tally.is_yes_or_no else ""
    numbers = "" if tally.is_yes_or_no else "".join(f"{result} " for result in results)
    columns = "owner, lesson, successes, goes, outcomes, numbers, at, experiment"
    values = owner, lesson.number, tally.sum, tally.goes, digits, numbers, time.time(), stamps(lesson)[0]
    database().rows(f"INSERT INTO trials ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)


def trials(owner: str, lesson: Lesson) -> list[int]:
    """Each go's number, on the present experiment, since the pupil last started the lesson again."""
    sql = f"SELECT outcomes, numbers FROM trials {_PUPIL} AND NOT set_aside AND {SAME_EXPERIMENT} ORDER BY id"
    rows = database().rows(sql, owner, lesson.number, *stamps(lesson))
    return [int(go) for digits, numbers in rows for go in digits or numbers.split()]


def left_out(owner: str, lesson: Lesson) -> int:
    """How many goes would be on the pupil's page, had the experiment not been edited."""
    sql = f"SELECT total(goes) FROM trials {_PUPIL} AND NOT set_aside AND NOT {SAME_EXPERIMENT}"
    return int(database().rows(sql, owner, lesson.number, *stamps(lesson))[0][0])


def goes(owner: str, lesson: int) -> int:
    """How many the pupil has ever had."""
    return int(database().rows(f"SELECT total(goes) FROM trials {_PUPIL}", owner, lesson)[0][0])


@dataclass
class Work:
    """What a pupil has done with one kind of question. `round`, `actions` and the last answer concern the latest."""

    round: int = 0
    actions: list[str] = field(default_factory=list)
    entry: Any = None  # the last answer given
    solved: bool = False  # some question was answered rightly, or in words, since the lesson was last started again
    language: str = ""  # of the last answer
    feedback: str = ""  # HTML: what the pupil was told of it
    _rounds: dict[int, list[str]] = field(default_factory=dict, repr=False, compare=False)

    @property
    def finished(self) -> bool:
        return "right" in self.actions or "solution" in self.actions

    def add(self, round: int, action: str, entry: Any, language: str = "", feedback: str = "") -> None:
        """A step in an earlier round counts, and does not bring that round back."""
        actions = self._rounds.setdefault(round, self.actions if round == self.round else [])
        if round > self.round:
            self.round, self.actions, self.entry, self.language, self.feedback = round, actions, None, "", ""
        if action == "start" or "right" in actions:
            return
        in_words = action == "solution" and entry is not None  # which only a teacher can judge
        self.solved |= action == "right" or in_words
        actions.append(action)
        if (action in ("right", "wrong") or in_words) and round == self.round:
            self.entry, self.language, self.feedback = entry, language, feedback


def add_step(
    owner: str,
    lesson: int,
    kind: str,
    round: int,
    action: str,
    entry: Any = None,
    mistake: str | None = None,
    *,
    given: str | None = None,
    feedback: str | None = None,
    at: float | None = None,
) -> None:
    """`given` is the entry as plain text, and `feedback` is what the pupil was told, as HTML."""
    columns = "owner, lesson, kind, round, action, entry, mistake, at, language, given, feedback"
    when = at or time.time()
    values = owner, lesson, kind, round, action, json.dumps(entry), mistake, when, language(), given, feedback
    database().rows(f"INSERT INTO steps ({columns}) VALUES ({', '.join('?' * len(values))})", *values)


def work(owner: str, lesson: int) -> defaultdict[str, Work]:
    """By the id of each kind."""
    kinds: defaultdict[str, Work] = defaultdict(Work)
    columns = "kind, round, action, entry, set_aside, coalesce(language, ''), coalesce(feedback, '')"
    sql = f"SELECT {columns} FROM steps {_PUPIL} ORDER BY id"
    for kind, round, action, entry, set_aside, *told in database().rows(sql, owner, lesson):
        solved = kinds[kind].solved
        kinds[kind].add(round, action, json.loads(entry), *told)
        if set_aside:
            kinds[kind].solved = solved
    return kinds


def start_again(owner: str, lesson: int) -> None:
    """A clean page and new questions. The guess, the skills and all that the teacher sees stay as they are."""
    with database().transaction():
        for kind, done in work(owner, lesson).items():
            if done.actions:
                add_step(owner, lesson, kind, done.round + 1, "start")
        for table in ("trials", "steps"):
            database().rows(f"UPDATE {table} SET set_aside = 1 {_PUPIL}", owner, lesson)
        database().rows("DELETE FROM saves WHERE owner = ? AND name LIKE ?", owner, f"lesson{lesson:02}:%")
