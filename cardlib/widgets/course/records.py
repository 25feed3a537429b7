"""A question, an answer and a verdict, in the forms in which they are shown and kept."""

from dataclasses import replace

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Parts, Question, Written, text
from cardlib.exercises.options import WithOptions, described
from cardlib.exercises.questions import Verdict
from cardlib.exercises.writing import plain
from cardlib.games.cards import Deck
from cardlib.locale import _, language
from cardlib.storage.questions import KeptQuestion
from cardlib.widgets.course.part import laid_out


def solution_steps(question: Question) -> Markup:
    return tag("ol.cl-solution", (tag("li", step) for step in question.solution))


def worked(question: Question) -> Markup:
    words = _("**A model answer:** {answer}") if isinstance(question, Written) else _("**Answer:** {answer}")
    return join(solution_steps(question), tag("p", text(words, answer=question.shown_answer())))


def feedback(verdict: Verdict) -> Markup:
    return join(verdict.feedback, verdict.read and tag("div", verdict.read))


def as_asked(question: Question, seed: str, deck: Deck | None = None) -> KeptQuestion:
    """In the current language. `seed` and `deck` are what it was drawn from."""
    lines = [plain(question.prompt)]
    lines += [f"{plain(caption)} [{', '.join(map(described, items))}]" for caption, items in question.pictures.items()]
    if isinstance(question, WithOptions):
        lines.append(" | ".join(map(question.option_in_words, range(len(question.options)))))
    if blank := question.picture():
        lines.append(described(blank))
    parts = []
    for name, part in question.named.items() if isinstance(question, Parts) else ():
        asked = as_asked(replace(part, prompt=join(tag("b", f"({name})"), " ", part.prompt)), seed)
        lines.append(asked.text)
        parts += [Markup(asked.html), bool(asked.options) and tag("ul", (tag("li", label) for label in part.labels()))]
    note = question.note and tag("p.cl-soft", question.note)
    return KeptQuestion(
        seed=seed,
        language=language(),
        text="\n".join(line.strip() for line in lines),
        answer=described(question.shown_answer()),
        html=str(join(tag("div.cl-asked", question.prompt), note, laid_out(question.pictures), blank, parts)),
        options=list(map(str, question.labels())),
        solution=str(worked(question)),
        deck=None if deck is None or deck == Deck.standard() else list(map(str, deck)),
    )
