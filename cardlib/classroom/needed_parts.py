"""The lessons of a teacher's copy that an update would break, because their new `parts` lack a name that is in use."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from symtable import symtable

from cardlib.course import parts
from cardlib.course.notebook import read
from cardlib.exercises.definition import number_of


def lesson_of(name: Path) -> int | None:
    """The number of the lesson to which a notebook, a plan or a file in `parts/lessonNN` belongs."""
    return number_of(name.parent.name.removeprefix("lesson") if name.parts[0] == parts.NAME else name.name)


def _names_taken(notebook: Path) -> Iterator[tuple[Path, str]]:
    """Each name that it takes from a file of `parts`, with that file."""
    nodes: list[ast.AST] = []
    for source in read(notebook).code.values():
        with suppress(SyntaxError, ValueError):
            nodes += ast.walk(ast.parse(source))
    modules = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(f"{parts.NAME}."):
            package = Path(*str(node.module).split("."))
            for alias in node.names:
                yield package.with_suffix(".py"), alias.name
                modules[alias.asname or alias.name] = package / f"{alias.name}.py"
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in modules:
            yield modules[node.value.id], node.attr


def _names_in(file: Path) -> set[str]:
    with suppress(OSError, SyntaxError, ValueError):
        return set(symtable(file.read_text(encoding="utf-8"), file.name, "exec").get_identifiers())
    return set()


def held_back(source: Path, folder: Path, staying: Collection[Path]) -> dict[int, Path]:
    """Each such lesson, with the teacher's file that needs it. `staying` are those that the update will not replace."""
    held: dict[int, Path] = {}
    for notebook in sorted(folder.glob("*/[!.]*.ipynb")):
        taken = defaultdict(set)
        for part, name in _names_taken(notebook):
            taken[part].add(name)
        for part, names in taken.items():
            number = lesson_of(part)
            if number and (source / part).is_file() and (names & _names_in(folder / part)) - _names_in(source / part):
                edited_parts = (file for file in staying if file.parent == part.parent and file.suffix == ".py")
                needing = notebook.relative_to(folder)
                if file := needing if needing in staying else next(edited_parts, None):
                    held.setdefault(number, file)
    return held
