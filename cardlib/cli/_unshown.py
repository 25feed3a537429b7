"""For `cardlib lessons --check`: what JupyterLab shows of a notebook and a page cannot."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardlib.classroom.links import PAGES, Link, links_in, with_attachments
from cardlib.classroom.sections import UNSEEN
from cardlib.course.notebook import BrokenLesson, Notebook
from cardlib.locale import _
from cardlib.server import cells


def _wrong_with(link: Link, folder: Path) -> str | None:
    if link.address.startswith("attachment:"):
        return _("The picture “{name}” is no longer in this cell. Paste it again.", name=link.address.partition(":")[2])
    if link.tag != "a" and re.match("(https?:)?//", link.address):
        return _("A page shows nothing from the internet, such as {address}.", address=link.address[:100])
    if not link.name or link.name.endswith(PAGES) or link.file(folder):
        return None
    return _("“{name}” is missing, hidden, or outside the notebooks’ folder.", name=link.name)


def _in_html(page: str, folder: Path) -> Iterator[str]:
    yield from filter(None, (_wrong_with(link, folder) for link in links_in(page)))
    for tex in re.findall(r"<code data-unset[^>]*>(.*?)</code>", page, re.DOTALL):
        yield _("This formula is shown as it was typed: {tex}", tex=" ".join(html.unescape(tex).split())[:100])
    if 'class="language-mermaid"' in page:
        yield _("A page cannot show {form}.", form="Mermaid")


def _in_cell(cell: dict[str, Any], folder: Path) -> Iterator[str]:
    if cell["cell_type"] == "markdown":
        yield from _in_html(cells.prose_cell(with_attachments(cell)), folder)
    elif "widgets.HTML" in (source := "".join(cell["source"])):
        message = _("A widget cannot link to the file “{name}”. Use a Markdown cell, or ipywidgets.Image.")
        yield from (message.format(name=link.name) for link in links_in(source) if link.file(folder))
    for output in cell.get("outputs", ()):
        richer = output.get("data", {}).keys() - {"text/plain"}
        if richer and not richer & {cells.WIDGET, *cells.FORMS}:
            yield _("A page cannot show {form}.", form=min(richer))
        elif richer:
            yield from _in_html(cells.output_cell(output), folder)


def unshown(book: Notebook) -> Iterator[BrokenLesson]:
    """Of outputs, it knows only those that were saved with the notebook."""
    for place, cell in enumerate(json.loads(book.path.read_bytes())["cells"], start=1):
        if not (UNSEEN - {"plan"}) & set(cell.get("metadata", {}).get("tags", [])):
            yield from (book.broken(problem, place) for problem in _in_cell(cell, book.path.parent))
