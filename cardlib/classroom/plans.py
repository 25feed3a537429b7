"""A lesson's plan: Markdown from the notebook or from `LANGUAGE/teacher/`, filled with computed figures."""

import json
import re
from pathlib import Path
from typing import Any

from cardlib.art import chance
from cardlib.classroom.copies import unedited
from cardlib.classroom.links import with_attachments
from cardlib.course.course import Course, current, mistake_label
from cardlib.exercises.definition import Lesson
from cardlib.exercises.writing import literal, plain
from cardlib.lab.common.formulas import INLINE
from cardlib.lab.common.markdown_files import text_of
from cardlib.locale import _, language, spaced, writing

SAMPLES = 8  # draws of each kind, to find its mistakes

_BRACES = re.compile(r"\{\{|\}\}|\{(\w+)(?::([%.]))?\}|\{[^{}\n]{0,30}\}|[{}]")
_FORMULA = re.compile(rf"\\begin\{{(\w+\*?)\}}.*?\\end\{{\1\}}|\$\$.+?\$\$|{INLINE}|\\\[.*?\\\]|\\\(.*?\\\)", re.DOTALL)


def _written(value: Any, form: str | None) -> str:
    """`{p}` is 45/109, `{p:%}` is 41.3% and `{p:.}` is 0.413. Cards are named."""
    return chance.percent(value) if form == "%" else plain(float(value) if form else value)


def _mistakes(taught: Lesson) -> str:
    kinds = [kind for kind in taught.kinds if not kind.exam]  # the plan must fit one page
    ids = (mistake.id for kind in kinds for seed in range(SAMPLES) for mistake in kind.draw(seed).mistakes)
    return (" ; " if writing().ties else "; ").join(map(mistake_label, dict.fromkeys(ids)))


def _outline(figures: dict[str, Any]) -> str:
    """The plan of a lesson that has none."""
    answers = {
        "prediction": _("The prediction: **{prediction}**."),
        "exact": _("The experiment settles near {exact}, or {exact:%}."),
        "mean": _("The experiment’s mean settles near {mean:.}. Its standard deviation is {deviation}."),
        "mistakes": _("The questions recognise pupils who: {mistakes}."),
    }
    known = [f"- {line}" for name, line in answers.items() if figures.get(name) not in (None, "")]
    return "\n".join([_("Ages {ages}") + ".", *([f"\n## {_('Answers')}\n", *known] if known else [])])


def filled_plan(course: Course, number: int) -> tuple[str, list[str]]:
    """The plan, and what is wrong with it. A brace that names no figure stays as it was typed."""
    taught, book = course.lesson(number), course.entries().get(number)
    guess, trial = taught.prediction(), taught.experiment()
    figures = {
        "title": literal(taught.title()),
        "ages": "{}–{}".format(*taught.ages),
        "prediction": guess and guess.shown_answer(),
        **(trial.figures() if trial else {}),
        "mistakes": _mistakes(taught),
        **taught.figures(),
    }
    file, problems = course.find(f"{language()}/teacher/{taught.name}.md"), []
    if file and unedited(course.folder, file) and (ours := course.stock / file.relative_to(course.folder)).is_file():
        file = ours  # the copy's figures were filled in, and would not follow a change to the lesson
    if book and book.has_plan:
        where, source = f"{book.path.parent.name}/{book.path.name}", _plan_cells(book.path)
    else:
        where, source = "/".join(file.parts[-3:]) if file else "", text_of(file) if file else _outline(figures)
    source = source if source.lstrip().startswith("# ") else f"# {{title}}\n\n{source}"

    formulas = [formula.span() for formula in _FORMULA.finditer(source)]

    def fill(found: re.Match[str]) -> str:
        in_maths = any(start <= found.start() < end for start, end in formulas)
        try:
            if figures.get(found[1]) is not None:
                return _written(figures[found[1]], found[2])
        except (TypeError, ValueError):
            pass
        if in_maths or found[0] in ("{{", "}}"):
            return found[0] if in_maths else found[0][0]
        message = _("{file}: the plan has “{brace}”, which is no figure, in “{line}”. For a brace itself, type two.")
        line = source[source.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
        problems.append(message.format(file=where, brace=found[0], line=line[:60]))
        return found[0]

    return spaced(_BRACES.sub(fill, source)), problems


def _plan_cells(notebook: Path) -> str:
    cells = (cell for cell in json.loads(notebook.read_bytes())["cells"] if cell["cell_type"] == "markdown")
    return "\n\n".join(with_attachments(cell) for cell in cells if "plan" in cell.get("metadata", {}).get("tags", []))


def folder_of(name: str, course: Course | None = None) -> Path:
    """From which the links of a Markdown page start. A plan such as "teacher/51-two-reds.md" may be in its notebook."""
    course = course or current()
    book = course.notebooks().get(Path(name).stem) if name.startswith("teacher/") else None
    file = book.path if book and book.has_plan else course.find(f"{language()}/{name}")
    return file.parent if file else course.folder


def teacher_page(number: int, folder: Path | None = None) -> str:
    """A lesson's finished plan, in the current language. Anything wrong with it is said under its title."""
    course = current() if folder is None else Course(folder)
    page, problems = filled_plan(course, number)
    title, _end, rest = page.lstrip().partition("\n")
    notes = [note for note in (course.lesson(number).caution, *problems) if note]
    return "".join([title, *("\n\n**" + re.sub(r"([\\*_`$<\[])", r"\\\1", note) + "**" for note in notes), "\n", rest])
