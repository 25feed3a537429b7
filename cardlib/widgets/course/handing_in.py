"""Saving a pupil's work as a file for their teacher, and telling whose work it is."""

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.locale import _
from cardlib.storage import hand_in, siblings
from cardlib.storage.names import LONGEST_NAME, read_name
from cardlib.storage.school import school
from cardlib.widgets.controls import button, fold, form_fields
from cardlib.widgets.course.part import Part, among, panel


def name_form(action: str, label: str, name: str = "") -> Markup:
    box = tag("input", name="name", value=name, maxlength=LONGEST_NAME, required=True, autocomplete="off")
    field = tag("label.cl-field", tag("span", _("Your name, as your teacher knows it")), box)
    return tag("form.cl-row.cl-name-form", field, tag("button.cl-button.cl-main", label), data_submit=action)


def typed_name(form: object) -> str:
    return read_name(form_fields(form).get("name"))


def saved_note(file: str) -> Markup | None:
    words = _("Look for {file} in your downloads. Your teacher does not have it until you send it.", file=file)
    return tag("p.cl-good.cl-written", words, role="status") if file else None


class Signed(Part):
    """A part that says whose work is on the page, once a name has been given, and lets another child take a turn."""

    @property
    def in_a_class(self) -> bool:
        return self.owner is not None and school().is_in_a_class(self.owner)

    @property
    def signed(self) -> str:
        return "" if self.in_a_class else str(self.recall("name", ""))

    def whose(self) -> Markup | None:
        if not self.signed:
            return None
        others = [name for owner, name in siblings.names(self.browser).items() if owner != self.owner]
        known = (button(_("I am {name}", name=name), "somebody_else", {"name": name}) for name in others)
        change = tag("div.cl-stack", others and tag("div.cl-row", known), name_form("somebody_else", _("Start")))
        line = tag("p", tag("b", _("This is {name}’s work.", name=self.signed)), tabindex=-1, data_whose=True)
        return tag("div.cl-whose", line, fold(_("I am somebody else"), change), data_key="whose")

    def do_somebody_else(self, form: object) -> None:
        if self.signed:
            self.turn_to_child(siblings.find_or_add(self.browser, typed_name(form)))
            self.redraw()
            self.send({"focus": "[data-whose]"})


class HandIn(Signed):
    """Saves a pupil's work in a lesson as one file. That of a class's pupil is with their teacher already."""

    handed = ""  # the name of the file last saved
    doubted = ""  # a name that was typed, and is not the one that the work bears

    def load(self) -> None:
        self.handed = self.doubted = ""

    def draw(self) -> Markup:
        return Markup() if self.in_a_class else panel(_("Hand in"), self.form())

    def form(self) -> Markup:
        outcome = self._question() if self.doubted else saved_note(self.handed)
        return tag("div.cl-stack", name_form("hand_in", _("Hand in"), self.signed), outcome)

    def _explanations(self) -> dict[str, str]:
        """Why another name may have been typed. None of them mixes two children's work or takes what was handed in."""
        old, new = self.signed, self.doubted
        sibling = siblings.named(self.browser, new)
        has_work = sibling and any(hand_in.work_in(sibling, self.number)[it] for it in ("guess", "questions", "pieces"))
        offered = {"other": _("I am {new}. Show me my own work.", new=new)}
        if not has_work and not self.recall(f"handed in:{self.number}"):
            offered["mine"] = _("I am {new}, and I did this lesson, not {old}. Hand it in.", old=old, new=new)
        if not sibling:
            offered["same"] = _("{old} and {new} are both me. Hand it in as {new}.", old=old, new=new)
        return offered

    def _question(self) -> Markup:
        words = _("Wait! This is {old}’s work, and you typed {new}. Which is true?", old=self.signed, new=self.doubted)
        answers = (button(label, "explain_name", why) for why, label in self._explanations().items())
        asked = tag("p", words, tabindex=-1, data_focus="now")
        return tag(
            "div.cl-note.cl-stack.cl-whose", asked, answers, data_key=f"doubt-{self.doubted}", data_scroll="nearest"
        )

    def do_hand_in(self, form: object) -> None:
        name = typed_name(form)
        if self.signed and self.signed.casefold() != name.casefold():
            self.doubted = name
        else:
            self._save(name)

    def do_explain_name(self, answer: object) -> None:
        name = self.doubted
        match among(answer, list(self._explanations()) if name else []):
            case "other":
                self.do_somebody_else({"name": name})
            case "mine":
                sibling = siblings.find_or_add(self.browser, name)
                siblings.move_lesson(self.number, self.pupil, sibling)
                self.turn_to_child(sibling)
                self._save(name)
            case "same":
                self._save(name)

    def _save(self, name: str) -> None:
        work = hand_in.work_in(self.pupil, self.number)
        file, content, mime = hand_in.write(name, self.lesson.name, browser=self.pupil, **work)
        self.keep("name", name)
        self.keep(f"handed in:{self.number}", True)
        self.handed, self.doubted = file, ""
        self.download(file, content, mime)
        self.tell_others()
