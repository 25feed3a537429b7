"""Bringing a teacher's copy up to date when a lesson's notebook and its parts have changed together."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from cardlib.classroom import copies


def notebook(*code):
    return nbformat.writes(new_notebook(cells=[new_code_cell(source, id=f"c{n}") for n, source in enumerate(code)]))


def release(folder, name):
    """Lesson 4's notebooks take `name` from its parts. Lesson 5's files change too, but not in what they need."""
    uses = notebook("from parts.lesson04 import questions", f"questions.{name}")
    files = {
        "en/04-overlap.ipynb": uses,
        "fr/04-overlap.ipynb": uses,
        "parts/lesson04/questions.py": f"{name} = 1",
        "parts/lesson04/fr.po": f"# {name}",
        "en/05-stuck.ipynb": notebook("from parts.lesson05.questions import same", f"# {name}"),
        "parts/lesson05/questions.py": f"same = '{name}'",
    }
    for file, text in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    return folder


def texts(folder, pattern):
    return {
        file.relative_to(folder): file.read_bytes()
        for file in copies.files(folder)
        if pattern in str(file.relative_to(folder))
    }


@pytest.fixture
def update(tmp_path):
    def to(name, overwrite=False):
        source = release(tmp_path / name, name)
        return copies.copy(source, tmp_path / "mine", lambda file: file.read_bytes(), overwrite)

    to("USUAL")
    return to


def change(file):
    file.write_bytes(file.read_bytes() + b"\n")


def test_an_unedited_copy_is_updated_whole(update, tmp_path):
    assert update("newer") == ([], {})
    assert texts(tmp_path / "mine", "") == texts(tmp_path / "newer", "")


@pytest.mark.parametrize("edited", ["fr/04-overlap.ipynb", "parts/lesson04/questions.py"])
def test_an_edited_lesson_keeps_all_that_it_came_with_until_the_edit_is_given_up(update, tmp_path, edited):
    mine = tmp_path / "mine"
    change(mine / edited)
    before = texts(mine, "04")
    for _time in range(2):
        left = update("newer")
        assert [name.as_posix() for name in (*left.edited, left.held_back[4])] == [edited, edited]
        assert texts(mine, "04") == before
    assert texts(mine, "05") == texts(tmp_path / "newer", "05")
    (mine / edited).unlink()
    assert update("newer") == ([], {})
    assert texts(mine, "") == texts(tmp_path / "newer", "")


def test_an_edited_notebook_gets_new_parts_if_they_have_all_that_it_takes(update, tmp_path):
    change(tmp_path / "mine" / "en" / "05-stuck.ipynb")
    assert update("newer").held_back == {}
    assert texts(tmp_path / "mine", "lesson05") == texts(tmp_path / "newer", "lesson05")


def test_a_teachers_own_notebook_keeps_its_parts_even_from_overwrite(update, tmp_path):
    mine = tmp_path / "mine"
    (mine / "en" / "51-mine.ipynb").write_bytes((mine / "en" / "04-overlap.ipynb").read_bytes())
    assert update("newer", overwrite=True).held_back[4].name == "51-mine.ipynb"
    assert texts(mine, "04") == texts(tmp_path / "USUAL", "04")
