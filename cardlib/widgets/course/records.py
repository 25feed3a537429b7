"""A question, an answer and a verdict, in the forms in which they are shown and kept."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Fill, Question, text
from cardlib.exercises.options import WithOptions
from cardlib.exercises.questions import Verdict
from cardlib.exercises.writing import plain
from cardlib.games.cards import Deck
from cardlib.locale import _, language
from cardlib.storage.questions import Asked
from cardlib.widgets.course.part import laid_out


def solution_steps(question: Question) -> Markup:
    return tag("ol.cl-solution", (tag("li", step) for step in question.solution))


def worked(question: Question) -> Markup:
    return join(solution_steps(question), tag("p", text(_("**Answer:** {answer}"), answer=question.shown_answer())))


def feedback(verdict: Verdict) -> Markup:
    return join(verdict.feedback, verdict.read and tag("div", verdict.read))


def _words(value: Any) -> str:
    """A picture that has no text is given by its description."""
    described = Markup(str(value).partition('aria-label="')[2].partition('"')[0]).unescape()
    return plain(value).strip() or described


def _option(question: WithOptions, place: int) -> str:
    value = question.values[place]
    return _words(question.options[value] if isinstance(question.options, dict) else value)


def in_words(question: Question, entry: Any) -> str | None:
    """What was typed, or the options at the places that were chosen. A function from a notebook has no words."""
    if isinstance(question, WithOptions) and isinstance(entry, list):
        return ", ".join(_option(question, place) for place in entry)
    if isinstance(question, Fill) and isinstance(entry, list):
        return ", ".join(f"{letter} = {typed}" for letter, typed in zip(question.blanks, entry, strict=False))
    return entry if isinstance(entry, str) else None


def as_asked(question: Question, seed: str, deck: Deck | None = None) -> Asked:
    """In the current language. `seed` and `deck` are what it was drawn from."""
    lines = [plain(question.prompt)]
    lines += [f"{plain(caption)} [{', '.join(map(_words, items))}]" for caption, items in question.pictures.items()]
    labels = question.labels() if isinstance(question, WithOptions) else []
    if isinstance(question, WithOptions):
        lines.append(" | ".join(_option(question, place) for place in range(len(labels))))
    blank = question.picture() if isinstance(question, Fill) else None
    lines += [_words(blank)] if blank else []
    note = question.note and tag("p.cl-soft", question.note)
    return Asked(
        seed=seed,
        language=language(),
        text="\n".join(line.strip() for line in lines),
        answer=_words(question.shown_answer()),
        html=str(join(tag("div.cl-asked", question.prompt), note, laid_out(question.pictures), blank)),
        options=list(map(str, labels)),
        solution=str(worked(question)),
        deck=None if deck is None or deck == Deck.standard() else list(map(str, deck)),
    )
