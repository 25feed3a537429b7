"""What pupils are given of a folder of notebooks: no plans, no solutions and no teacher's screens."""

import json
import re
from pathlib import Path
from typing import Any

from cardlib.course.notebook import holds_solutions, read
from cardlib.exercises.code.calls import has_dots
from cardlib.locale import _, listed


def teachers_only(file: Path, folder: Path) -> bool:
    name = file.relative_to(folder)
    if "teacher" in name.parts[:-1] or holds_solutions(file):
        return True
    return file.suffix == ".ipynb" and read(file).for_teachers


def _without_plan(file: Path) -> dict[str, Any]:
    """As JSON, without the teacher's cells."""
    book: dict[str, Any] = json.loads(file.read_bytes())
    book["cells"] = [cell for cell in book["cells"] if "plan" not in cell.get("metadata", {}).get("tags", [])]
    return book


def _answered(book: dict[str, Any]) -> list[str]:
    """The exercises whose cells have no dots left, as when a teacher has tried them and saved."""
    sources = ("".join(cell["source"]) for cell in book["cells"] if cell["cell_type"] == "code")
    checked = ((name, source) for source in sources for name in re.findall(r"(?m)^check\((\w+)\)", source))
    return [name for name, source in checked if f"def {name}(" in source and not has_dots(source)]


def for_pupils(file: Path) -> dict[str, Any]:
    """A notebook as JSON. One that would give its own exercises away is refused."""
    if reason := read(file).unreadable:
        raise read(file).broken(_("It cannot be read as a notebook: {reason}", reason=reason))
    book = _without_plan(file)
    if names := _answered(book):
        message = _("Pupils would see the answer to {names}. Put ... back in its place, and save.", names=listed(names))
        raise read(file).broken(message)
    return book
