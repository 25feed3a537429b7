"""Controls for the open lesson, on both the teacher's screen and the projector."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import boards, class_games, pool, reasons, typed_tallies
from cardlib.classroom.classes import Class, Stage
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, submit
from cardlib.errors import Refusal
from cardlib.exercises import Choice, Lesson
from cardlib.locale import _
from cardlib.play import openings
from cardlib.widgets.controls import button, choices, fold, form_fields
from cardlib.widgets.course.part import among

COUNT_FIELD: dict[str, Any] = {"inputmode": "numeric", "size": 5, "maxlength": 6}  # for typing a whole number


class LessonControls:
    """Moves the projector through a lesson's stages, and takes in results from real cards and raised hands."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.tallies_added = 0  # in the form's key, so that the browser empties the form after each

    def do_stage(self, stage: Any) -> None:
        """Show a stage on the projector, in place of any pupils' reasons or anything else that is there."""
        group = self.screen.group
        group.show(among(stage, list(Stage)))
        boards.clear(group)
        reasons.show(group.id, self.screen.lesson.number, False)

    def do_tally(self, form: Any) -> None:
        group, lesson, typed = self.screen.group, self.screen.lesson, form_fields(form)
        if not (trial := lesson.experiment()):
            raise Refusal(_("Lesson {n} has no experiment.", n=lesson.number))
        pool.add_tally(group.id, lesson.number, typed.get("name"), typed_tallies.way_for(trial).read(typed))
        self.tallies_added += 1
        if group.stage < Stage.RESULTS:
            group.show(Stage.RESULTS)

    def do_untally(self, key: Any) -> None:
        pool.remove_tally(self.screen.group.id, key)

    def do_hands(self, form: Any) -> None:
        """Save how many hands went up for each guess. The form's fields are named "0", "1" and so on."""
        lesson = self.screen.lesson
        guess = lesson.prediction()
        raised = {
            value: typed_tallies.read_count(form_fields(form).get(str(place)) or 0)
            for place, value in enumerate(guess.values if guess else [])
        }
        pool.set_hands(self.screen.group.id, lesson.number, raised)

    def by_hand(self, group: Class, lesson: Lesson) -> Markup:
        """Forms for what was done with real cards and raised hands."""
        guess, trial = lesson.prediction(), lesson.experiment()
        if not (guess or trial):
            return Markup()
        tally_form = trial and tag(
            "form.cl-form",
            field(_("Group"), "name", size=10, maxlength=24, data_focus="now" if self.tallies_added else None),
            map(_tally_field, typed_tallies.way_for(trial).boxes()),
            submit(_("Add the tally"), main=True),
            data_submit="tally",
            data_key=f"tally-{self.tallies_added}",
        )
        remove = tag("span", "✕", role="img", aria_label=_("Remove"))
        typed = [
            button(
                [tag("bdi", sample.name), f" {typed_tallies.in_brief(trial, sample.tally)} ", remove],
                "untally",
                sample.key,
            )
            for sample in pool.tallies(group.id, lesson.number)
        ]
        body = tag("div.cl-stack", tally_form, tag("div.cl-row", typed), guess and _hands_form(group, lesson, guess))
        return fold(_("Type in results from real cards"), body, data_key="by-hand")


def stage_buttons(group: Class) -> Markup:
    names = dict(enumerate([_("Question"), _("Guesses"), _("Results"), _("Reveal the answer")]))
    if group.lesson and (openings.of_lesson(group.lesson) or class_games.in_lesson(group.id, group.lesson)):
        names = {int(Stage.GAMES): _("Games"), **names}
    return choices(_("On the projector"), "stage", names, group.stage)


def _tally_field(box: typed_tallies.Box) -> Markup:
    if box.is_count:
        return field(box.label, box.name, required=box.required, **COUNT_FIELD)
    return field(box.label, box.name, required=box.required, size=40)


def _hands_form(group: Class, lesson: Lesson, guess: Choice) -> Markup:
    raised = pool.hands(group.id, lesson.number)
    counts = [
        field(label, str(place), raised[value] or "", **COUNT_FIELD)
        for place, (value, label) in enumerate(zip(guess.values, guess.labels(), strict=True))
    ]
    form = tag("form.cl-form", counts, submit(_("Save")), data_submit="hands", data_key=f"hands-{lesson.number}")
    return join(tag("h3", _("Guesses by a show of hands")), form)
