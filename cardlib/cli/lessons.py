import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from cardlib import locale
from cardlib.classroom import copies
from cardlib.classroom.lesson_numbers import highest_lesson
from cardlib.course.notebook import Notebook, read
from cardlib.course.rehearsal import rehearse
from cardlib.errors import Refusal
from cardlib.exercises import Course, teacher_page
from cardlib.lab.common import whole_files
from cardlib.lab.new_notebook import Cell, write_lesson
from cardlib.locale import LANGUAGES, _, ngettext, speaking
from cardlib.paths import notebooks_folder
from cardlib.site import pupils_copy
from cardlib.unit import declared

DRAWS, SECONDS = 200, 120  # for each kind of question; for each notebook


def _content(original: Path) -> bytes:
    """A plan is copied with its figures filled in, so that it can be read in JupyterLab."""
    if original.parent.name != "teacher" or original.suffix != ".md" or not original.name[0].isdigit():
        return original.read_bytes()
    with speaking(original.parents[1].name):
        return teacher_page(int(original.name[:2]), Course().stock).encode()


def _copy_for_pupils(source: Path, folder: Path, overwrite: bool) -> None:
    """Nothing is written unless the whole copy can be made, and nothing is ever deleted."""

    if not any((source / code).is_dir() for code in LANGUAGES):
        raise Refusal(_("{folder} has no lessons. They belong in its folders en and fr.", folder=source))
    if folder.resolve().is_relative_to(source.resolve()):
        raise Refusal(_("Choose a folder outside {folder} for the pupils’ copy.", folder=source))
    for file in copies.files(folder):
        original = source / file.relative_to(folder)  # which may have been closed to pupils since it was copied
        gives_away = file.suffix == ".ipynb" and (read(file).has_plan or read(original).for_teachers)
        if gives_away or pupils_copy.teachers_only(file, folder):
            raise Refusal(_("{file} is for teachers. Choose an empty folder for the pupils’ copy.", file=file))
    given = [file for file in copies.files(source) if not pupils_copy.teachers_only(file, source)]
    books = {file: pupils_copy.for_pupils(file) for file in given if file.suffix == ".ipynb"}

    def content(file: Path) -> bytes | None:
        if file in books:
            return (json.dumps(books[file], indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
        return file.read_bytes() if file in given else None

    _copy(source, folder, content, overwrite)


def _copy(source: Path, folder: Path, content: Callable[[Path], bytes | None], overwrite: bool) -> None:
    with whole_files.explained(folder):
        left = copies.copy(source, folder, content, overwrite)
    if left.edited:
        click.echo(_("These differ from ours and were left alone. --overwrite replaces them."))
        click.echo("\n".join(f"  {name}" for name in left.edited))
    for number, name in sorted(left.held_back.items()):
        message = _("Lesson {n} works as before, and was not updated: {file} needs the parts that it came with.")
        click.echo(message.format(n=number, file=name))
    click.echo(_('The notebooks are ready. Open them with: jupyter lab "{folder}"', folder=folder))


def _new_lesson(course: Course, title: str, taken: int) -> Path:
    """A working lesson to change, made from `LANGUAGE/teacher/new-lesson.ipynb`."""
    title = " ".join(title.split())
    model = json.loads((course.stock / locale.language() / "teacher" / "new-lesson.ipynb").read_bytes())

    def cells(name: str) -> Iterable[Cell]:
        for place, cell in enumerate(model["cells"]):
            source = re.sub(r'(?<=Lesson\(")[^"]*', name, "".join(cell["source"]))
            source = source if place else f"# {title}\n" + source.partition("\n")[2]
            yield cell["cell_type"], source, cell["metadata"].get("tags", [])

    name = write_lesson(course, title, cells, [locale.language()], taken)
    return course.folder / locale.language() / f"{name}.ipynb"


def _problems(course: Course, book: Notebook, draws: int) -> list[str]:
    from cardlib.cli._unshown import unshown  # slow to load

    if flaw := course.flaw(book):
        return [str(flaw)]
    found = list(map(str, unshown(book)))
    if book.number or book.declared is not None:
        found += rehearse(book, course.chosen, SECONDS, ["cardlib.cli._checking", str(draws)])[0]
    return found


def _check(course: Course, draws: int) -> None:
    root, wrong = course.chosen or course.stock, 0
    books = [read(path) for code in LANGUAGES for path in sorted((root / code).glob("[!.]*.ipynb"))]
    books = [book for book in books if book.number or not _is_as_shipped(book.path, course)]
    astray = [path for path in sorted(root.glob("[!.]*.ipynb")) if not pupils_copy.teachers_only(path, root)]
    if not books:
        raise Refusal(_("{folder} has no lessons. They belong in its folders en and fr.", folder=root))
    for book in books:
        found = _problems(course, book, draws)
        click.echo("\n".join(f"✗ {problem}" for problem in found) or f"✓ {book.language}/{book.path.name}")
        wrong += bool(found)
    for path in astray:
        click.echo("– " + _("{file} is not served, as it is in neither en nor fr.", file=path.name))
    faults = declared.faults(course)
    for fault in faults:
        click.echo(f"✗ {fault}")
    if wrong:
        raise Refusal(ngettext("{n} notebook needs mending.", "{n} notebooks need mending.", wrong))
    if faults:
        raise Refusal(_("The skills or the routes need mending."))


def _is_as_shipped(path: Path, course: Course) -> bool:
    ours = course.stock / path.parent.name / path.name
    return ours.is_file() and ours.read_bytes() == path.read_bytes()


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
@click.option("--new", metavar="NAME", help="Add one working lesson of your own, to change.")
@click.option("--check", is_flag=True, help="Try every lesson's cells, questions, experiment and plan.")
@click.option("--draws", type=click.IntRange(1, 5000), default=DRAWS, show_default=True, help="Of each question.")
@click.option("--pupils", is_flag=True, help="Make a copy for pupils, with no solutions, plans or teacher's screens.")
@click.option(
    "--notebooks",
    type=click.Path(exists=True, path_type=Path, file_okay=False),
    help="Make the pupils' copy from this folder of your own.",
)
@click.option("--overwrite", is_flag=True, help="Replace files that you have changed.")
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
def command(
    folder: Path,
    new: str | None,
    check: bool,
    draws: int,
    pupils: bool,
    notebooks: Path | None,
    overwrite: bool,
    language: str,
) -> None:
    """Copy the notebooks to FOLDER, to open in JupyterLab. Run it again to update those you have not changed."""
    with speaking(language):
        if pupils and (check or new is not None):
            raise Refusal(_("--pupils only copies. Use --new and --check on your own folder."))
        if notebooks and not pupils:
            raise Refusal(_("--notebooks goes with --pupils."))
        if new is not None:
            course = Course(folder)
            course.folder = folder  # even if it is cardlib's own
            path = _new_lesson(course, new, highest_lesson())
            click.echo(_("Saved {path}", path=path))
            click.echo(_('Change it with: jupyter lab "{path}"', path=path))
            click.echo(_('Teach it with: cardlib serve --notebooks "{folder}"', folder=folder))
        if check:
            _check(Course(folder), draws)
        elif pupils:
            _copy_for_pupils(notebooks or notebooks_folder(), folder, overwrite)
        elif new is None:
            _copy(notebooks_folder(), folder, _content, overwrite)
