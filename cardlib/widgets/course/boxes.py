"""A table or a tree on screen: a field lies over each empty box of its picture."""

from collections.abc import Sequence

from markupsafe import Markup

from cardlib.art.axes import WIDTH
from cardlib.art.markup import tag
from cardlib.exercises.filling import BOX_HEIGHT, BOX_WIDTH, Fill
from cardlib.locale import _

MOST_IN_A_BOX = 60  # characters


def typed_in(question: Fill, fields: object, before: object = None) -> list[str]:
    """The entry in what `boxes` has sent. A box that was not sent stays as it is in the entry `before`."""
    sent = fields if isinstance(fields, dict) else {}
    kept = dict(zip(question.blanks, before if isinstance(before, list) else [], strict=False))
    texts = (sent.get(letter, kept.get(letter)) for letter in question.blanks)
    return [text[:MOST_IN_A_BOX] if isinstance(text, str) else "" for text in texts]


def boxes(question: Fill, entry: Sequence[str], closed: bool, label: str | None = None) -> Markup:
    """A form that sends "type". `label` is on its button."""
    cells, height, typed = question.cells(), round(question.height + 4), dict(zip(question.blanks, entry, strict=False))
    fields = []
    for letter, place in question.blanks.items():
        name, x, y = cells[place]
        size = f"width:{BOX_WIDTH / WIDTH:.2%};height:{BOX_HEIGHT / height:.2%}"
        field = tag(
            "input",
            name=letter,
            value=typed.get(letter, ""),
            aria_label=f"{letter} ({name})",
            style=f"left:{x / WIDTH:.2%};top:{y / height:.2%};{size}",
            disabled=closed,
            inputmode="numeric" if question.counted else None,
            maxlength=MOST_IN_A_BOX,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )
        fields.append(field)
    check = not closed and tag("div", tag("button.cl-button.cl-main", label or _("Check"), type="submit"))
    drawing = tag("div.cl-boxes", question.picture(), fields)
    return tag("form.cl-stack", tag("p.cl-soft", question.instruction), drawing, check, data_submit="type")
