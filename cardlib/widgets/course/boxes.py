"""A diagram to fill in, on screen: a field lies over each empty box of its picture."""

from collections.abc import Sequence

from markupsafe import Markup

from cardlib.art.axes import WIDTH
from cardlib.art.markup import tag
from cardlib.exercises.filling import BOX_HEIGHT, BOX_WIDTH, MOST_IN_A_BOX, Fill

AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def boxes(question: Fill, entry: Sequence[str], closed: bool) -> Markup:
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
            **AS_TYPED,
        )
        fields.append(field)
    return tag("div.cl-boxes", question.picture(), fields)
