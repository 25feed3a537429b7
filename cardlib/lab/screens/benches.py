"""The Lab's two layouts: a sentence with its editor, and a position in Books with its table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from markupsafe import Markup

from cardlib.errors import Refusal
from cardlib.lab.named import NAMED
from cardlib.lab.positions.solving import BooksPosition
from cardlib.lab.question import LabQuestion
from cardlib.lab.screens import editors, setup
from cardlib.lab.screens.pictures import Offered, offered
from cardlib.lab.sentences import words
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.locale import _


@dataclass
class BenchState:
    """What the benches remember from one question to the next. No link holds it."""

    part: str = ""  # of the sentence, which is open to be changed
    several: bool = False  # whether a tapped card joins the cards to fit, or replaces them
    aim: str = ""  # where a tapped card goes, in a position
    kept: dict[str, dict[str, str]] = field(default_factory=dict)  # the last settings of each family of positions


class Bench(ABC):
    """The parts of the page that show a question and change it."""

    can_teach = False

    @abstractmethod
    def heading(self, can_undo: bool) -> Markup:
        """The question, across the top of the page."""

    @abstractmethod
    def controls(self) -> Markup | None:
        """The panel beside the answer, if one is open."""

    def deck(self) -> Markup | None:
        """The panel above the answer, if there is one."""
        return None

    def pictures(self) -> Offered:
        """The pictures of the answer, the best first."""
        return {}

    @property
    def sentence(self) -> Sentence:
        """For an action that changes a sentence. Any other bench refuses."""
        raise Refusal(_("That choice is not available."))

    @property
    def position(self) -> BooksPosition:
        """For an action that changes a position. Any other bench refuses."""
        raise Refusal(_("That choice is not available."))


class SentenceBench(Bench):
    can_teach = True

    def __init__(self, solved: Solved, state: BenchState) -> None:
        self._solved, self._state = solved, state
        if state.part not in words.parts(solved.sentence):
            state.part = ""

    def heading(self, can_undo: bool) -> Markup:
        return editors.sentence_buttons(self.sentence, self._state.part, can_undo)

    def controls(self) -> Markup | None:
        return editors.editor(self.sentence, self._state.part, self._state.several) if self._state.part else None

    def pictures(self) -> Offered:
        return offered(self._solved)

    @property
    def sentence(self) -> Sentence:
        return self._solved.sentence


class PositionBench(Bench):
    def __init__(self, position: BooksPosition, state: BenchState) -> None:
        self._position, self._state = position, state
        state.kept[NAMED[position.name].family] = dict(position.settings.texts)
        aims = setup.aims(position)
        if state.aim not in aims:
            state.aim = next(iter(aims), "")

    def heading(self, can_undo: bool) -> Markup:
        return setup.heading(self.position, can_undo)

    def controls(self) -> Markup:
        return setup.table(self.position, self._state.aim)

    def deck(self) -> Markup:
        return setup.deck(self.position, self._state.aim)

    @property
    def position(self) -> BooksPosition:
        return self._position


def bench_for(question: LabQuestion, state: BenchState) -> Bench:
    """The layout that suits a question. It brings the state into line with that question."""
    if isinstance(question, BooksPosition):
        return PositionBench(question, state)
    assert isinstance(question, Solved)
    return SentenceBench(question, state)
