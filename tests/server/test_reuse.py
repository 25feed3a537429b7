"""A kernel that is used again carries nothing over. Real kernels, with no server in front of them."""

import asyncio
import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from cardlib.classroom.chosen_notebooks import using_notebooks
from cardlib.paths import notebooks_folder
from tests.course.writing import edit, new_lesson
from tests.server.pool import outputs_of, pool
from tests.server.writing import write

pytestmark = pytest.mark.slow


async def show(kernels, path, teacher=False):
    """A page's kernel, and what it printed."""
    kernel, cells = await outputs_of(kernels, path, teacher)
    return kernel, "".join(output.get("text", "") for outputs in cells for output in outputs)


def stock(name, language="en"):
    return notebooks_folder() / language / f"{name}.ipynb"


LOOK = """
import asyncio, json, os, comm
from cardlib.locale import language
print(json.dumps({
    "names": [name for name in ("lesson", "cardlib") if name in globals()],
    "widgets": len(comm.get_comm_manager().comms),
    "tasks": sum("cardlib" in repr(task) and "look" not in repr(task) for task in asyncio.all_tasks()),
    "page": [language(), os.path.basename(os.getcwd()), sorted(Out)],
}))
"""


def test_a_stock_page_leaves_nothing_and_a_pupils_kernel_is_never_the_teachers(tmp_path):
    async def pages():
        async with pool() as kernels:
            first, _said = await show(kernels, stock("04-overlap", "fr"))
            teachers, _said = await show(kernels, stock("lab"), teacher=True)
            assert teachers is not first
            await show(kernels, stock("test", "fr"))
            second, said = await show(kernels, write(tmp_path, "look", LOOK))
            assert second is first
            assert json.loads(said) == {"names": [], "widgets": 0, "tasks": 0, "page": ["en", "en", []]}

    asyncio.run(pages())


def test_a_teachers_notebook_cannot_change_the_next_pages_numbers(tmp_path):
    async def pages():
        async with pool() as kernels:
            first, _said = await show(kernels, write(tmp_path, "first", "%precision 2"))
            _second, cells = await outputs_of(kernels, write(tmp_path, "second", "4 / 2598960"))
            assert not first.alive()
            assert cells[1][0].data["text/plain"] == repr(4 / 2598960)

    asyncio.run(pages())


@pytest.mark.parametrize(
    ("change", "page", "used_again"),
    [
        ("none", "own", True),
        ("prose", "own", True),
        ("code", "own", False),
        ("part", "lab", False),
        ("code", "lab", True),
        ("code", "practice", False),
        ("none", "practice", True),
    ],
)
def test_a_kernel_is_used_again_only_after_code_that_we_shipped_or_wrote(tmp_path, change, page, used_again):
    own = new_lesson(tmp_path / "mine")
    if change == "prose":
        edit(own, "# Two reds", "# A pair of reds")
    elif change == "code":
        edit(own, '["blue"] * 2', '["blue"] * 3')
    elif change == "part":
        (tmp_path / "mine" / "parts").mkdir()
        (tmp_path / "mine" / "parts" / "sums.py").write_text("", encoding="utf-8")

    async def pages():
        async with pool() as kernels:
            asks_questions = "from cardlib import exercises; exercises.lesson(51)" if page == "practice" else ""
            kernel, _cells = await outputs_of(kernels, own if page == "own" else stock(page), then=asks_questions)
            assert kernel.alive() == used_again

    with using_notebooks(tmp_path / "mine"):
        asyncio.run(pages())


def test_at_the_limit_a_free_kernel_of_the_other_kind_makes_room():
    async def pages():
        async with pool() as kernels:
            kernels.most_kernels, page = 1, stock("lab")
            first, _said = await show(kernels, page)
            second, _said = await show(kernels, page, teacher=True)
            assert second is not first and not first.alive()

    asyncio.run(pages())


def test_the_stock_pages_share_one_kernel():
    async def pages():
        async with pool() as kernels:
            for name in ("class-books", "color-addict", "01-does-it-fit", "04-overlap", "lab", "practice", "teacher"):
                kernel, _said = await show(kernels, stock(name, "fr"))
                assert kernel.state == "free", name

    asyncio.run(pages())


def test_a_kernel_finds_cardlib_where_no_pth_file_is_read(tmp_path, monkeypatch):
    venv.create(tmp_path / "venv", symlinks=os.name == "posix")
    python = tmp_path / "venv" / ("bin/python" if os.name == "posix" else "Scripts/python.exe")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))  # the libraries, without their .pth files
    assert subprocess.run([python, "-P", "-c", "import cardlib"], capture_output=True).returncode
    monkeypatch.setattr(sys, "executable", str(python))

    async def pages():
        async with pool() as kernels:
            return await show(kernels, write(tmp_path, "page", "import cardlib; print(cardlib.Books.__name__)"))

    assert asyncio.run(pages())[1] == "Books\n"
