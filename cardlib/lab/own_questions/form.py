"""What a teacher has typed, and the checks that make a question of it."""

import re
import secrets
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from random import Random

from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Question
from cardlib.lab.own_questions.numerals import Numeral
from cardlib.lab.own_questions.pictures import Picture
from cardlib.lab.own_questions.question import NUMERIC, OwnQuestion, shortened
from cardlib.locale import _

MOST_WRONG = 6
LONGEST = 1500  # characters in a box
MOST_KEPT = 20_000  # of a text that is too long, for the teacher to shorten
WRONG_BOXES = [(f"wrong-{place}", f"said-{place}") for place in range(MOST_WRONG)]
BOXES = ("title", "words", "description", "answer", "hint", "solution", *(name for row in WRONG_BOXES for name in row))


def new_id() -> str:
    return f"own_{secrets.token_hex(6)}"


def _cleaned(typed: str) -> str:
    """Without the characters that neither a page nor a file can hold."""
    return re.sub("[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", "\n".join(typed.splitlines()))


@dataclass
class Form:
    """Its fields are saved under these names."""

    id: str = field(default_factory=new_id)
    lesson: str = ""  # the name of the lesson that it goes in, or none for a new one
    stamp: str = ""  # that of the saved question which it is to replace
    sort: str = "probability"
    boxes: dict[str, str] = field(default_factory=dict)
    rounded: bool | None = None  # None until the teacher has said
    rows: int = 2  # for wrong answers
    picture: Picture | None = None

    @staticmethod
    def of(question: OwnQuestion, lesson: str, stamp: str) -> "Form":
        def typed(answer: str) -> str:
            return Numeral(answer).local() if question.sort in NUMERIC else answer

        boxes = {name: getattr(question, name) for name in ("words", "description", "hint", "solution")}
        boxes["answer"] = typed(question.answer)
        for names, (wrong, said) in zip(WRONG_BOXES, question.wrong, strict=False):
            boxes.update(zip(names, (typed(wrong), said), strict=True))
        rows = max(2, len(question.wrong))
        return Form(question.id, lesson, stamp, question.sort, boxes, question.rounded, rows, question.picture)

    def fill(self, fields: Mapping[str, object]) -> None:
        """Another answer may be rounded where the last was not, so that must be said again."""
        answer = self.text("answer")
        self.boxes |= {name: _cleaned(v[:MOST_KEPT]) for name in BOXES if isinstance(v := fields.get(name), str)}
        if self.text("answer") != answer:
            self.rounded = None

    def text(self, name: str) -> str:
        return self.boxes.get(name, "").strip()

    @property
    def is_blank(self) -> bool:
        return not (self.picture or any(self.text(name) for name in BOXES if name != "title"))

    def decimal_answer(self) -> Numeral | None:
        """The answer, if the teacher has to say whether it is rounded."""
        if self.sort not in NUMERIC:
            return None
        answer = Numeral.read(self.text("answer"), self.text("words"))
        return answer if answer.may_be_rounded else None

    def question(self) -> OwnQuestion:
        """Or a refusal that says what to mend."""
        self._check_boxes()
        question = OwnQuestion(
            id=self.id,
            words=self.text("words"),
            sort=self.sort,
            answer=self.text("answer"),
            wrong=self._wrong_answers(),
            hint=self.text("hint"),
            solution=self.text("solution"),
            description=self.text("description") if self.picture else "",
            picture=self.picture,
        )
        _check_lengths(question)
        if self.sort == "choice":
            _check_options(question)
        if self.sort in NUMERIC:
            question = _with_numbers(question, bool(self.rounded))
            _check_marking(question)
        return question

    def _check_boxes(self) -> None:
        if not self.text("words"):
            raise Refusal(_("Write the question first."))
        if self.picture and not self.text("description"):
            raise Refusal(_("Describe the picture, for those who cannot see it."))
        if not self.text("answer"):
            raise Refusal(_("Give the answer."))

    def _wrong_answers(self) -> list[tuple[str, str]]:
        if self.sort == "words":
            return []
        rows = [(self.text(wrong), self.text(said)) for wrong, said in WRONG_BOXES]
        for wrong, said in rows:
            if said and not wrong:
                raise Refusal(_("Give the wrong answer that goes with “{typed}”.", typed=shortened(said)))
            if wrong and not said and self.sort in NUMERIC:
                raise Refusal(_("Write what to say to a pupil who answers “{typed}”.", typed=shortened(wrong)))
        return [(wrong, said) for wrong, said in rows if wrong]


def _check_lengths(question: OwnQuestion) -> None:
    texts = [question.words, question.description, question.answer, question.hint, question.solution]
    for text in chain(texts, *question.wrong):
        if len(text) > LONGEST:
            raise Refusal(_("“{typed}” is too long. A box takes {n} characters.", typed=shortened(text), n=LONGEST))


def _check_options(question: OwnQuestion) -> None:
    if not question.wrong:
        raise Refusal(_("A choice needs at least one wrong option."))
    seen = set()
    for option in (question.answer, *(wrong for wrong, _said in question.wrong)):
        if (look := unicodedata.normalize("NFC", " ".join(option.split()))) in seen:
            raise Refusal(_("Two options are the same: “{typed}”.", typed=shortened(option)))
        seen.add(look)


def _with_numbers(typed: OwnQuestion, rounded: bool) -> OwnQuestion:
    answer = Numeral.read(typed.answer, typed.words)
    if typed.sort == "probability" and not 0 <= answer.value <= 1:
        message = _("The answer was read as {value}, but a probability is between 0 and 1. A percentage needs its %.")
        raise Refusal(message.format(value=answer.local()))
    if typed.sort == "number" and answer.is_percentage:
        raise Refusal(_("For a percentage, choose “A probability”. A pupil who forgets the % is then asked for it."))
    wrong = [(Numeral.read(value, typed.words).text, said) for value, said in typed.wrong]
    return replace(typed, answer=answer.text, wrong=wrong, rounded=rounded and answer.may_be_rounded)


def is_right(question: Question, entry: str) -> bool | None:
    """None if the pupil would be asked to type it another way."""
    try:
        return question.mark(entry).right
    except Unreadable:
        return None


def _check_marking(question: OwnQuestion) -> None:
    """Try each answer on the marking that pupils will meet."""
    asked, bare = question.asked(Random(0)), replace(question, wrong=()).asked(Random(0))
    answer = Numeral(question.answer).local()
    for place, (text, _said) in enumerate(question.wrong):
        wrong, value = Numeral(text).local(), asked.mistakes[place].value
        if asked.alike(value, asked.answer) or is_right(bare, wrong) or is_right(asked, wrong) is not False:
            message = _(
                "Marking cannot tell the wrong answer {wrong} from the right one, {answer}. Change or remove it."
            )
            raise Refusal(message.format(wrong=wrong, answer=answer))
        if any(asked.alike(value, earlier.value) for earlier in asked.mistakes[:place]):
            raise Refusal(_("Marking cannot tell {wrong} from another of the wrong answers. Keep one.", wrong=wrong))
    if not all(is_right(asked, entry) for entry in (answer, *asked.own_answers())):
        raise Refusal(_("Its own answer, {answer}, is not marked right.", answer=answer))
