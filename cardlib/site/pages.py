"""The site's pages. Prose and stored outputs are plain HTML, and only the screens wait for Python."""

import ast
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom.links import with_attachments
from cardlib.classroom.sections import UNRUN, UNSEEN, Outline
from cardlib.course.notebook import read
from cardlib.locale import LANGUAGES, _, language
from cardlib.server import sections
from cardlib.server.cells import WIDGET, output_cell, prose_cell
from cardlib.server.home import home_page
from cardlib.server.home_lessons import done
from cardlib.server.pages import Site, frame, reading_page
from cardlib.site.course import rules_pages, with_outputs
from cardlib.site.runtime import PAGE_PACKAGES, Runtime
from cardlib.widgets.screen import SCREEN


@dataclass(frozen=True)
class StaticSite(Site):
    """Its addresses are relative, so it works under any path."""

    def home(self, code: str) -> str:
        return f"{self.base}{code}/index.html"


def _site(folder: Path, depth: int, files: dict[str, Path]) -> Site:
    return StaticSite(folder, "../" * depth, "../" * depth, files)


def needs_server(notebook: Path) -> bool:
    """The teacher's notebooks, and those that show a class what it shares."""
    settings = read(notebook).settings
    return bool(settings.get("teacher") or settings.get("server"))


def _is_screen(output: dict[str, Any]) -> bool:
    return SCREEN in output.get("metadata", {})


def _output(output: dict[str, Any], editor: Markup) -> Markup:
    if _is_screen(output):
        return tag("div.cl-cell.cl-live")
    if WIDGET in output.get("data", {}) | output.get("metadata", {}) or output["output_type"] == "error":
        return tag("div.cl-cell.cl-prose", tag("p.cl-note", _("This part works only as a notebook."), " ", editor))
    return output_cell(output)


def _without_result(source: str) -> str:
    """A cell without the expression that ends it, whose value is on the page already."""
    try:
        *before, last = ast.parse(source).body
    except (SyntaxError, ValueError):
        return source
    return ast.unparse(ast.Module(before, [])) if isinstance(last, ast.Expr) else source


def _cells(
    notebook: dict[str, Any], editor: Markup, outline: Outline | None
) -> tuple[list[Markup], list[dict[str, Any]]]:
    """What the page shows, and the code that it must run to bring up its screens. `editor` links to JupyterLite."""
    shown: list[Markup] = []
    code: list[dict[str, Any]] = []
    screens = 0
    for place, cell in enumerate(notebook["cells"], 1):
        source, outputs = with_attachments(cell), cell.get("outputs", [])
        hidden = UNSEEN & set(cell["metadata"].get("tags", []))
        if not hidden:
            pieces = [prose_cell(source)] if cell["cell_type"] == "markdown" else []
            pieces += (_output(output, editor) for output in outputs)
            shown += (sections.in_section(piece, outline, place) for piece in pieces)
        if cell["cell_type"] == "code" and not UNRUN & hidden:
            slots = [] if hidden else list(range(screens, screens := screens + sum(map(_is_screen, outputs))))
            has_result = any(output["output_type"] == "execute_result" for output in outputs)
            code.append({"source": _without_result(source) if has_result and not slots else source, "slots": slots})
    while code and not code[-1]["slots"]:
        code.pop()
    return shown, code


def _foot(*content: object) -> Markup:
    style = Markup(Path(__file__).with_name("site.css").read_text(encoding="utf-8"))
    return join(tag("style", style), tag("p.cl-site-foot", content))


def _no_promise() -> str:
    return _("A browser may erase your saved work. Safari does so after a week without a visit.")


def _starter(code: list[dict[str, Any]], runtime: Runtime) -> Markup:
    """A notebook starts in the language of its address, as it does when it is served."""
    speak = {"source": f"import cardlib\ncardlib.set_language({language()!r})", "slots": []}
    settings = json.dumps({"cells": [speak, *code], "packages": PAGE_PACKAGES, "bytes": runtime.first_download})
    return join(
        tag(
            "div",
            tag("label", _("Shuffling…"), tag("progress", value=0)),
            tag("p", _("The first visit takes longer.")),
            id="cl-starting",
            role="status",
        ),
        tag("p.cl-note", _("Fetching one more thing…"), id="cl-fetching", role="status", hidden=True),
        tag(
            "p.cl-note",
            _("This page could not start. Check your connection, then reload it. A very old browser cannot run it."),
            id="cl-stopped",
            role="alert",
            hidden=True,
        ),
        tag(
            "p.cl-note",
            _("This browser is not saving your work. It will be lost when you leave the page."),
            id="cl-unsaved",
            role="alert",
            hidden=True,
        ),
        tag("p.cl-site-foot", _no_promise(), id="cl-fragile", hidden=True),
        tag("script", Markup(settings.replace("<", "\\u003c")), type="application/json", id="cl-notebook"),
        tag("script", type="module", src=f"../{runtime.name}/page.js", onerror=Markup(_NO_SCRIPT)),
    )


_NO_SCRIPT = "document.getElementById('cl-starting').hidden = !(document.getElementById('cl-stopped').hidden = false)"


def _notebook_page(site: Site, path: Path, runtime: Runtime) -> Markup:
    editor = tag("a", _("Open as a notebook"), href=f"../editor/lab/index.html?path={language()}/{quote(path.name)}")
    outline = sections.of_page(read(path))
    shown, code = _cells(with_outputs(path), editor, outline)
    cells = site.with_files(tag("div", shown, id="cl-cells"), path.parent)
    content = join(
        sections.above(outline), cells, sections.below(outline), bool(code) and _starter(code, runtime), _foot(editor)
    )
    return frame(site, read(path).title, path.name, content)


def _server_note() -> str:
    return _(
        "Classes, shared tables, printing and the teacher's pages need a server, and this site has none. "
        "A teacher can start one with “cardlib serve --share”."
    )


def _server_page(site: Site, name: str) -> Markup:
    title = _("This page needs a server")
    back = tag("a.cl-button.cl-main", _("Back to the home page"), href=site.home(language()))
    return frame(site, title, name, tag("div.cl-prose", tag("h1", title), tag("p", _server_note()), tag("p", back)))


def _home(site: Site) -> Markup:
    editor = tag("a", _("Edit the notebooks"), href=f"{site.base}editor/lab/index.html")
    kept = _("Your games and progress stay in this browser.")
    foot = _foot(kept, " ", _no_promise(), " ", _server_note(), tag("br"), editor)
    script = f"""<script>try {{
        const begun = JSON.parse(localStorage.getItem("cardlib:begun")), words = {json.dumps([done(0), done("#")])};
        for (const tile of document.querySelectorAll("[data-lesson]")) {{
          const solved = begun[tile.dataset.lesson];
          if (!(solved >= 0)) continue;
          tile.dataset.solved = solved;
          tile.querySelector(".cl-tile-done").textContent = words[Math.sign(solved)].replace("#", solved);
        }} }} catch {{}}</script>"""
    return Markup(str(home_page(site, bottom=Markup(script))).replace("</main>", f"{foot}</main>"))


def front_page(folder: Path) -> Markup:
    """The home page, which moves on to the language asked for, else the last one used, else the browser's."""
    script = f"""
        const asked = new URLSearchParams(location.search).get("lang");
        const code = [asked, document.cookie.match(/cardlib-lang=(..)/)?.[1], ...navigator.languages]
          .map((wish) => wish?.slice(0, 2))
          .find((wish) => {json.dumps(list(LANGUAGES))}.includes(wish));
        if (code && code !== document.documentElement.lang) location.replace(`${{code}}/index.html`);"""
    # It comes before the page's own script, which notes the page's language as the last one used.
    return Markup(str(_home(_site(folder, 0, {}))).replace("<title>", f"<script>{{{script}}}</script><title>", 1))


def language_pages(folder: Path, runtime: Runtime, files: dict[str, Path]) -> Iterator[tuple[str, Markup]]:
    """Each page in the current language, by its path. Nothing under teacher/ is among them, nor a closed lesson.

    `files` gains those that they link to.
    """
    site = _site(folder, 1, files)
    yield "index.html", _home(site)
    for path in (book.path for book in site.course.notebooks().values() if not (book.number and book.for_teachers)):
        yield path.name, _server_page(site, path.name) if needs_server(path) else _notebook_page(site, path, runtime)
    for name in rules_pages(site.course):
        yield name, reading_page(_site(folder, 2, files), name)
