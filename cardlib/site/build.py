"""Build the site aside, and swap it in only when it is whole."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from cardlib.classroom.chosen_notebooks import using_notebooks
from cardlib.course.notebook import read
from cardlib.errors import Refusal
from cardlib.exercises import Course
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.server.pages import FILES
from cardlib.site import pages
from cardlib.site.course import for_the_browser
from cardlib.site.editor import write_editor
from cardlib.site.links import relink
from cardlib.site.runtime import Runtime, fetch_pyodide, fetch_wheels, write_runtime

MARK = ".cardlib-site"  # in a folder that this command made


def _ours(name: str) -> bool:
    is_python = bool(re.fullmatch(r"python-\w{10}", name))
    return is_python or name in (*LANGUAGES, "editor", FILES, "index.html", ".nojekyll", MARK)


def _check(folder: Path, notebooks: Path) -> None:
    taken = [path.name for path in folder.iterdir() if _ours(path.name)] if folder.is_dir() else []
    if taken and MARK not in taken:
        message = _("{folder} holds {name}, which the site would replace. Choose an empty folder.")
        raise Refusal(message.format(folder=folder, name=min(taken)))
    if notebooks.resolve().is_relative_to(folder.resolve()):
        raise Refusal(_("The notebooks are inside {folder}. Choose another folder for the site.", folder=folder))
    if not any((notebooks / code).is_dir() for code in LANGUAGES):
        message = _("{folder} has no {name} folder. Make your copy with “cardlib lessons”.")
        raise Refusal(message.format(folder=notebooks, name="en"))
    books = [read(path) for code in LANGUAGES for path in sorted((notebooks / code).glob("[!.]*.ipynb"))]
    if problems := Course(notebooks).problems(books):
        raise problems[0]


def _write(path: Path, html: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(relink(str(html)), encoding="utf-8")


def _write_pages(site: Path, notebooks: Path, runtime: Runtime) -> None:
    linked: dict[str, Path] = {}
    for code in LANGUAGES:
        with speaking(code):
            for name, html in pages.language_pages(notebooks, runtime, linked):
                _write((site / code / name).with_suffix(".html"), html)
    for name, file in linked.items():
        (site / FILES / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, site / FILES / name)


def build(folder: Path, notebooks: Path, tell: Callable[[str], object] = print) -> None:
    """Anything else in `folder`, such as a CNAME file or .git, is left alone."""
    try:
        _check(folder, notebooks)
        folder.mkdir(parents=True, exist_ok=True)
        tell(_("Fetching Python for the browser (the first time only)…"))
        pyodide, wheels = fetch_pyodide(), fetch_wheels()
        with using_notebooks(notebooks), tempfile.TemporaryDirectory(prefix=".building-", dir=folder) as temporary:
            site, scratch = Path(temporary).resolve() / "site", Path(temporary).resolve() / "scratch"
            site.mkdir()
            tell(_("Writing the pages…"))
            runtime = write_runtime(site, pyodide, wheels, for_the_browser(Course(notebooks)))
            with speaking("en"):
                _write(site / "index.html", pages.front_page(notebooks))
            _write_pages(site, notebooks, runtime)
            tell(_("Building JupyterLite…"))
            write_editor(site, notebooks, runtime, wheels, scratch)
            (site / ".nojekyll").touch()  # or GitHub Pages leaves out files whose names start with _
            (folder / MARK).touch()
            for old in folder.iterdir():
                if _ours(old.name) and old.name != MARK:
                    shutil.rmtree(old) if old.is_dir() else old.unlink()
            for new in site.iterdir():
                new.rename(folder / new.name)
    except OSError as error:
        path = error.filename or folder
        raise Refusal(_("cardlib cannot write to {path}: {reason}", path=path, reason=error.strerror)) from None
