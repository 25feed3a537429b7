"""What a lesson declares: its prediction, its experiment, its kinds of question and its teacher's figures."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from random import Random
from typing import Any, Generic, TypeVar, cast

from cardlib.art.axes import Picture
from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.exercises.fresh_numbers import Make, draw_question
from cardlib.exercises.options import Choice
from cardlib.exercises.questions import Question
from cardlib.exercises.trials import Trial
from cardlib.games.cards import Deck
from cardlib.locale import _, language, listed, ngettext

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Question])

ANY_AGE = (7, 18)
KNOWS_FIGURES = 14  # the age from which pupils are asked for significant figures


def number_of(name: str) -> int | None:
    """The 4 of "04-overlap"."""
    found = re.match(r"(\d{2,3})(?![^\W_])", name)
    return int(found[1]) or None if found else None


@dataclass(frozen=True)
class Kind:
    """An endless supply of one kind of question."""

    id: str
    make: Make
    lesson: "Lesson | None" = None  # which has its topic and ages; None for a question that stands alone
    stretch: bool = False
    exam: bool = False  # in an exam's words, with no need to know the games

    def draw(self, seed: object, deck: Deck | None = None) -> Question:
        """The question for a seed, in the current language."""
        question = draw_question(self.make, f"{self.id}:{seed}", deck)
        return question.for_the_young() if self.lesson and self.lesson.ages[0] < KNOWS_FIGURES else question


class _Part(Generic[T]):
    """Set it to a value, or to a function that gives one. Call it to read it."""

    def __init__(self, kind: type, usual: Callable[["Lesson"], T], tidy: Callable[[Any], T] = lambda x: x) -> None:
        self.kind, self.usual, self.tidy = kind, usual, tidy

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name

    def __set__(self, lesson: "Lesson", value: T | Callable[[], T] | None) -> None:
        if not (value is None or callable(value) or isinstance(value, self.kind)):
            raise Refusal(_("lesson.{part} must be a {kind}.", part=self.name, kind=self.kind.__name__))
        vars(lesson)[self.name] = value

    def __get__(self, lesson: "Lesson", _owner: type) -> Callable[[], T]:
        def read() -> T:
            spoken = lesson.in_language.get(language(), lambda: lesson)()
            value = vars(spoken).get(self.name)
            return self.usual(spoken) if value is None else self.tidy(value() if callable(value) else value)

        return read


def _storable(guess: Choice) -> Choice:
    """A guess is stored as text, so its options' values must be."""
    if guess.answer not in guess.values:
        raise Refusal(_("The prediction’s answer is not one of its options."))
    if all(isinstance(value, str) for value in guess.values):
        return guess
    labels = guess.options if isinstance(guess.options, Mapping) else {value: value for value in guess.values}
    return replace(
        guess,
        options={str(value): label for value, label in labels.items()},
        answer=str(guess.answer),
        mistakes=[replace(mistake, value=str(mistake.value)) for mistake in guess.mistakes],
    )


class Lesson:
    """A lesson, named as its notebook is: `Lesson("51-two-reds", ages=(11, 14))`. Every part is optional.

    `teaches` names the ideas for which other screens may link here, such as the coach's "outs".
    """

    name: str
    title = _Part[str](str, lambda lesson: lesson.name)  # a `Course` gives it the notebook's heading
    topic = _Part[str](str, lambda lesson: lesson.title())
    prediction = _Part[Choice | None](Choice, lambda _lesson: None, _storable)  # its solution is shown at the reveal
    experiment = _Part[Trial | None](Trial, lambda _lesson: None)
    figures = _Part[Mapping[str, Any]](Mapping, lambda _lesson: {})  # for the teacher's plan

    def __init__(
        self,
        name: str,
        ages: tuple[int, int] = ANY_AGE,
        *,
        title: str | Callable[[], str] | None = None,
        topic: str | Callable[[], str] | None = None,
        prediction: Choice | Callable[[], Choice] | None = None,
        experiment: Trial | Callable[[], Trial] | None = None,
        figures: Mapping[str, Any] | Callable[[], Mapping[str, Any]] | None = None,
        questions: Iterable[Callable[..., Question]] = (),
        stretch: Iterable[Callable[..., Question]] = (),
        teaches: Iterable[str] = (),
    ) -> None:
        number = number_of(str(name))
        if number is None:
            raise Refusal(_("A lesson’s name starts with its number, as its file’s does: “51-two-reds”."))
        if not (isinstance(ages, tuple | list) and [type(age) for age in ages] == [int, int] and ages[0] <= ages[1]):
            raise Refusal(_("Give the ages as two numbers: ages=(11, 14)."))
        self.name, self.number, self.ages, self.teaches = name, number, (ages[0], ages[1]), tuple(teaches)
        self.title, self.topic, self.figures = title, topic, figures
        self.prediction, self.experiment = prediction, experiment
        self.kinds: list[Kind] = []
        self.changed: dict[str, tuple[Any, Any]] = {}  # see `written_for`
        self.in_language: dict[str, Callable[[], Lesson]] = {}  # its translations, if a course has found any
        for make in questions:
            self.question(make)
        for make in stretch:
            self.harder(make)

    def question(self, make: F) -> F:
        """Add a kind of question: a function of `rng`, and of the class's `deck` if it wants it.

        Its name is its id in pupils' records.
        """
        return self._add(make)

    def harder(self, make: F) -> F:
        """Like `question`, for those who finish early."""
        return self._add(make, stretch=True)

    def exam(self, make: F) -> F:
        """Like `question`, for the same mathematics as an exam would put it. These come last."""
        return self._add(make, exam=True)

    def _add(self, make: F, stretch: bool = False, exam: bool = False) -> F:
        if not getattr(make, "__name__", "").isidentifier():
            raise Refusal(_("A question is a function with a name. Write it with def."))

        @wraps(make)
        def on_any_deck(rng: Random, _deck: Deck) -> Question:
            return make(rng)

        given = inspect.signature(make).parameters.values()
        takes_deck = sum(one.default is one.empty or one.name == "deck" for one in given) > 1
        id = f"{self.number:02}-{make.__name__.replace('_', '-')}"
        kinds = {kind.id: kind for kind in self.kinds}  # a cell that is run again replaces its question
        kinds[id] = Kind(id, cast(Make, make) if takes_deck else on_any_deck, self, stretch, exam)
        self.kinds = sorted(kinds.values(), key=lambda kind: (kind.exam, kind.stretch))
        return make

    @property
    def questions(self) -> list[Make]:
        return [kind.make for kind in self.kinds if not (kind.stretch or kind.exam)]

    @property
    def stretch(self) -> list[Make]:
        return [kind.make for kind in self.kinds if kind.stretch]

    def written_for(self, **values: Any) -> Picture | None:
        """Say which values of the notebook's variables the prose and the plan assume.

        While a variable has another value, the lesson's page and its plan warn that their numbers may not hold.
        """
        caller = sys._getframe(1)  # `inspect.stack` would look up the file of every loaded module
        now = caller.f_globals | caller.f_locals
        self.changed = {name: (value, now.get(name)) for name, value in values.items() if now.get(name) != value}
        return Picture(tag("div.cl", tag("p.cl-note", self.caution))) if self.changed else None

    @property
    def caution(self) -> str:
        """What to tell a reader if the variables are no longer those of the prose."""

        def brief(value: Any) -> str:
            many = isinstance(value, tuple | list) and len(value) > 12
            return ngettext("{n} card", "{n} cards", len(value)) if many else str(value)

        if not self.changed:
            return ""
        then, now = (listed(f"{name} = {brief(pair[n])}" for name, pair in self.changed.items()) for n in (0, 1))
        return _(
            "The text was written for {then}, and the lesson now has {now}. The pictures, the experiment and the "
            "computed answers follow the change. The cards and numbers in the text do not.",
            then=then,
            now=now,
        )

    def __repr__(self) -> str:
        return f"<Lesson {self.name}>"
