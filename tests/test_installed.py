"""The built wheel is whole, and `cardlib lessons` respects a teacher's copy."""

import shutil
import sys
import zipfile

import pytest
from click.testing import CliRunner

from cardlib.cli import lessons, main
from tests.installing import ROOT, run

pytestmark = pytest.mark.slow


def test_the_wheel_holds_the_package_and_the_notebooks(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name.removeprefix("cardlib/") for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {
        path.relative_to(ROOT).as_posix().removeprefix("cardlib/")
        for path in [*ROOT.glob("cardlib/**/*"), *ROOT.glob("notebooks/**/*")]
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }


def test_lessons_updates_what_was_not_edited_and_replaces_edits_only_when_asked(tmp_path, monkeypatch):
    ours, theirs = shutil.copytree(ROOT / "notebooks", tmp_path / "ours"), tmp_path / "leçons d’été"
    monkeypatch.setattr(lessons, "notebooks_folder", lambda: ours)

    def copy(*options):
        result = CliRunner().invoke(main, ["lessons", str(theirs), *options])
        assert result.exit_code == 0, result.output
        return result.output

    assert "left alone" not in copy()
    (theirs / "en/lab.ipynb").write_bytes(b"edited")
    (theirs / "en/mine.ipynb").write_bytes(b"new")
    (theirs / "fr/lab.ipynb").unlink()
    for name in ("en/lab.ipynb", "en/books.ipynb"):
        (ours / name).write_bytes(b"a later version")
    for _again in range(2):
        said = copy()
        assert "lab.ipynb" in said and "books.ipynb" not in said
        assert (theirs / "en/lab.ipynb").read_bytes() == b"edited"
    assert (theirs / "en/books.ipynb").read_bytes() == b"a later version"
    assert (theirs / "fr/lab.ipynb").read_bytes() == (ours / "fr/lab.ipynb").read_bytes()
    copy("--overwrite")
    assert (theirs / "en/lab.ipynb").read_bytes() == b"a later version"
    assert (theirs / "en/mine.ipynb").read_bytes() == b"new"


def test_lessons_copies_the_teachers_pages_with_their_figures(tmp_path):
    assert CliRunner().invoke(main, ["lessons", str(tmp_path)]).exit_code == 0
    pages = [page.read_text(encoding="utf-8") for page in tmp_path.glob("*/teacher/*.md")]
    assert len(pages) == len([*ROOT.glob("notebooks/*/teacher/*.md")]) > 26
    assert not any("{" in page for page in pages)


def test_lessons_says_where_it_cannot_write(tmp_path):
    (tmp_path / "en").write_bytes(b"a file in the way")
    result = CliRunner().invoke(main, ["lessons", str(tmp_path)])
    assert result.exit_code == 1 and "cannot write" in result.output
    assert (tmp_path / "en").read_bytes() == b"a file in the way"
