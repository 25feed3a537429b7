"""The top and the foot of a lesson."""

import json

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.course.course import FIRST_OWN, current
from cardlib.course.notebook import Notebook
from cardlib.exercises import Lesson
from cardlib.games.cards import COLOURS, Deck
from cardlib.locale import _
from cardlib.storage import progress
from cardlib.storage.decks import house_deck
from cardlib.storage.school import school
from cardlib.widgets.controls import address, button, colour_help, fold
from cardlib.widgets.course.handing_in import HandIn, Signed
from cardlib.widgets.course.part import panel


def mark(done: bool) -> Markup:
    label = _("done") if done else _("to do")
    return tag("span.cl-mark", done and "✓", class_=done and "cl-done", role="img", aria_label=label)


def _progress(owner: str | None, lesson: Lesson) -> Markup:
    number, kinds, stages = lesson.number, lesson.kinds, dict[str, object]()
    work = progress.work(owner, number) if owner else {}
    solved = sum(kind.id in work and work[kind.id].solved for kind in kinds)
    if lesson.prediction():
        stages[_("Prediction")] = owner and progress.prediction(owner, number)
    if lesson.experiment():
        stages[_("Experiment")] = owner and progress.trials(owner, lesson)
    if kinds:
        stages[_("Questions: {solved} of {all}", solved=solved, all=len(kinds))] = solved == len(kinds)
    return tag("ul.cl-marks", (tag("li", mark(bool(done)), name) for name, done in stages.items()))


def _changed(lesson: Lesson) -> Markup:
    """A warning, and a label on each piece of prose of the page, which Python cannot rewrite."""
    label = json.dumps(_("Written for other cards: its numbers may not hold."), ensure_ascii=False)
    prose = (
        "#cl-cells > .cl-prose:not(.cl-output):not(:first-child)",
        ".jp-Notebook:has(.cl-changed) .jp-MarkdownOutput",
    )
    look = f"content:{label};display:block;font-size:.85em;font-style:italic;border-bottom:1px dashed"
    style = Markup("".join(f"{each}::before{{{look}}}" for each in prose))
    return join(tag("p.cl-note.cl-changed", lesson.caution), tag("style", style))


class Header(Signed):
    """The lesson's number, whose work this is, their progress, and help with colours."""

    heads_the_page = True

    def load(self) -> None:
        progress.visit(self.pupil, self.number)

    def draw(self) -> Markup:
        name = _("Lesson {n}", n=self.number)
        own_deck = self.owner and house_deck() != Deck.standard()
        return tag(
            "div.cl-panel.cl-lesson-header",
            tag("div.cl-row.cl-spread", tag("b", name), _progress(self.owner, self.lesson)),
            self.whose(),
            bool(self.lesson.changed) and _changed(self.lesson),
            fold(_("Help with colours"), colour_help(COLOURS)),
            own_deck and tag("p.cl-soft", _("The lesson uses the standard deck. Its questions use your class’s own.")),
            style="padding-bottom:.2em",
            data_begun=self.owner and json.dumps(progress.begun(self.owner)),  # for the static site's home page
        )


class Footer(HandIn):
    """The pupil's progress, the way on, and a way to start again. Outside a class, the work can be handed in."""

    def _following(self) -> Notebook | None:
        """The next lesson of the pupil's route. Off a route, it is the next for this age, or the teacher's next."""
        offered, youngest = current().open_entries(), self.lesson.ages[0]
        route = (self.owner and school().route(self.owner)[0]) or self.own_route.get("lessons")
        if isinstance(route, list) and self.number in route:
            later = route[route.index(self.number) + 1 :]
        else:
            suited = (n for n, book in offered.items() if self.number >= FIRST_OWN or youngest in (book.ages or ())[:1])
            later = [number for number in suited if number > self.number]
        return next((book for wanted in later for number, book in offered.items() if number == wanted), None)

    def draw(self) -> Markup:
        following = self._following()
        onward = following and tag(
            "a.cl-button.cl-main", _("Next: {title}", title=following.title), href=address(following.name), rel="next"
        )
        return panel(
            _("Where next?"),
            _progress(self.owner, self.lesson),
            tag(
                "div.cl-row",
                onward,
                bool(self.lesson.kinds)
                and tag("a.cl-button", _("More practice"), href=address("practice", lesson=self.number)),
            ),
            not self.in_a_class and fold(_("Hand in"), self.form(), open=bool(self.handed)),
            fold(
                _("Start this lesson again"),
                tag(
                    "p",
                    _(
                        "You get a clean page and new questions. Your first guess and your skills stay, "
                        "and so does your teacher’s record."
                    ),
                ),
                button(_("Rub out my work"), "forget"),
            ),
        )

    def do_forget(self, _value: object) -> None:
        progress.start_again(self.pupil, self.number)
        self.tell_others(afresh=True)
