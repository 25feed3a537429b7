"""A pupil's present question of one kind. Once they have worked on it, it is the same whatever else changes."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.exercises import Kind, Question
from cardlib.exercises.questions import Verdict
from cardlib.games.cards import Deck
from cardlib.locale import language, speaking
from cardlib.storage import progress, questions, saves
from cardlib.storage.database import database
from cardlib.storage.decks import house_deck
from cardlib.storage.questions import KeptQuestion
from cardlib.widgets.course.drafts import Draft, as_meant
from cardlib.widgets.course.records import as_asked, feedback


def _drawn_again(kind: Kind, asked: KeptQuestion) -> Question | None:
    """In the current language, unless the lesson has been edited and would now ask something else."""
    try:
        question = kind.draw(asked.seed, Deck.of(asked.deck))
        if not asked.language:
            return None if kind.lesson and kind.lesson.changed else question
        with speaking(asked.language):
            now = as_asked(kind.draw(asked.seed, Deck.of(asked.deck)), asked.seed)
    except Refusal:
        return None
    return question if (now.text, now.answer) == (asked.text, asked.answer) else None


@dataclass
class Attempt:
    owner: str
    lesson: int
    kind: Kind
    work: progress.Work
    seed: str
    deck: Deck
    question: Question
    kept: KeptQuestion | None = None
    only_kept: bool = False  # it is finished and cannot be drawn again, so `question` is another than `kept`

    @staticmethod
    def open(owner: str, kind: Kind, fresh: bool = False) -> "Attempt":
        """As the pupil left it. A new one if `fresh`, or if theirs is unfinished and cannot be drawn again."""
        lesson = kind.lesson.number if kind.lesson else progress.OWN
        work = progress.work(owner, lesson)[kind.id]
        kept = questions.recall(owner, lesson, kind.id, work.round)
        if kept and not fresh and (question := _drawn_again(kind, kept)):
            return Attempt(owner, lesson, kind, work, kept.seed, Deck.of(kept.deck), question, kept)
        if fresh or (work.actions and not work.finished):
            progress.add_step(owner, lesson, kind.id, work.round + 1, "start")
            work.add(work.round + 1, "start", None)
            kept = None
        seed, deck = f"{owner}:{work.round}", house_deck()
        return Attempt(owner, lesson, kind, work, seed, deck, kind.draw(seed, deck), kept, work.finished)

    @property
    def key(self) -> str:
        return f"{self.kind.id}:{self.work.round}"

    @property
    def verdict(self) -> Verdict | None:
        """On the last answer, as it was given. Its words are in the current language if they can be."""
        if not {"right", "wrong"} & set(self.work.actions):
            return None
        right, foreign = "right" in self.work.actions, self.work.language != language() and self.work.language
        if foreign and self.work.entry is not None and not self.only_kept:
            with suppress(Refusal):
                if (again := self.question.judge(as_meant(self.question, self.work.entry, foreign))).right == right:
                    return again
        return Verdict(right, self.work.feedback and tag("span", Markup(self.work.feedback), lang=foreign or None))

    @property
    def _draft_name(self) -> str:
        return f"lesson{self.lesson:02}:draft:{self.kind.id}"

    def latest_entry(self) -> Any:
        """What the pupil has entered since their last answer, or else that answer."""
        saved = saves.recall(self.owner, self._draft_name)
        if saved and saved.pop("round") == self.work.round and not self.work.finished:
            entry = Draft(**saved).entry_for(lambda: self.kind.draw(self.seed, self.deck))
            if entry is not None:
                return entry
        return self.work.entry

    def keep_draft(self, entry: Any) -> bool:
        """Keep an entry that is not yet an answer. False if another window has moved on from this question."""
        if self._left_behind(progress.work(self.owner, self.lesson)[self.kind.id]):
            return False
        saves.keep(self.owner, self._draft_name, {"round": self.work.round, **Draft.of(self.question, entry)._asdict()})
        return True

    def _left_behind(self, work: progress.Work) -> bool:
        return work.round != self.work.round or work.finished

    def record(self, action: str, entry: Any = None, verdict: Verdict | None = None, given: str | None = None) -> bool:
        """Keep a step with its question. False, and nothing is kept, if another window has moved on from this one.

        `given` is the source of a function from a notebook, which has no entry.
        """
        which = self.owner, self.lesson, self.kind.id, self.work.round
        asked = self.kept if self.kept and self.kept.language else as_asked(self.question, self.seed, self.deck)
        told = str(feedback(verdict)) if verdict else None
        with database().transaction():
            work, kept = progress.work(self.owner, self.lesson)[self.kind.id], questions.recall(*which)
            if self._left_behind(work) or not self._is(kept):
                return False
            if action != "hint":
                saves.drop(self.owner, self._draft_name)
            if not _repeats(work, action, entry):
                questions.keep(*which, asked)
                if entry is not None:
                    given = self.question.in_words(entry)
                mistake = verdict.mistake if verdict else None
                progress.add_step(*which, action, entry, mistake, given=given, feedback=told)
                work.add(work.round, action, entry, language(), told or "")
                kept = kept or asked
        self.work, self.kept = work, kept
        return True

    def _is(self, kept: KeptQuestion | None) -> bool:
        """Whether what another window may have kept meanwhile is this same question."""
        if kept is None or kept == self.kept:
            return True
        if (kept.seed, Deck.of(kept.deck)) != (self.seed, self.deck):
            return False
        return _drawn_again(self.kind, kept) is not None


def _repeats(work: progress.Work, action: str, entry: Any) -> bool:
    """The same hint or the same wrong answer again."""
    if action != "wrong":
        return action in work.actions
    return entry is not None and entry == work.entry
