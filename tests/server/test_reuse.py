"""A kernel that is used again carries nothing over. Real kernels, with no server in front of them."""

import asyncio
import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from cardlib.paths import notebooks_folder
from tests.server.pool import outputs_of, pool
from tests.server.writing import COUNTER, write

pytestmark = pytest.mark.slow


async def show(kernels, path, teacher=False):
    """A page's kernel, and what it printed."""
    kernel, cells = await outputs_of(kernels, path, teacher)
    return kernel, "".join(output.get("text", "") for outputs in cells for output in outputs)


LITTER = """
import asyncio, decimal, os, random, sys, ipywidgets, numpy, cardlib, helper
from cardlib.games.bots import BOTS
from cardlib.widgets import BooksTable
secret = Counter(), ipywidgets.Button()
async def tick():
    while True:
        await asyncio.sleep(0.01)
task = asyncio.create_task(tick())
cardlib.set_language("fr")
cardlib.secret = BooksTable.do_move = BOTS["books"]["collector"] = helper.word = os.environ["SECRET"] = "left"
ipywidgets.Button.click = "left"
sys.path.append("left")
get_ipython().events.register("pre_execute", lambda: print("left"))
random.seed(1), numpy.random.seed(1)
decimal.getcontext().prec = 3
os.chdir("..")
"""
LOOK = """
import asyncio, decimal, json, os, random, sys, comm, ipywidgets, numpy, cardlib, helper
from cardlib.games.bots import BOTS
from cardlib.locale import language
from cardlib.widgets import BooksTable
things = [vars(cardlib).get("secret"), BooksTable.do_move, BOTS["books"]["collector"], os.environ.get("SECRET")]
print(json.dumps({
    "left": [*things, ipywidgets.Button.click, *sys.path].count("left"),
    "names": [name for name in ("secret", "Counter", "task") if name in globals()],
    "widgets": len(comm.get_comm_manager().comms),
    "tasks": sum("tick" in repr(task) for task in asyncio.all_tasks()),
    "seeded": [random.random() == random.Random(1).random(), numpy.random.rand() == numpy.random.RandomState(1).rand()],
    "page": [language(), os.path.basename(os.getcwd()), helper.word, decimal.getcontext().prec],
}))
"""


def test_nothing_is_carried_from_one_page_to_the_next(tmp_path):
    async def pages():
        async with pool() as kernels:
            litter, look = write(tmp_path, "litter", COUNTER, LITTER), write(tmp_path, "look", LOOK)
            litter.with_name("helper.py").write_text("word = 'first'", encoding="utf-8")
            first, _said = await show(kernels, litter)
            litter.with_name("helper.py").write_text("word = 'edited'", encoding="utf-8")
            second, said = await show(kernels, look)
            assert second is first
            clean = {"left": 0, "names": [], "widgets": 0, "tasks": 0, "seeded": [False, False]}
            assert json.loads(said) == {**clean, "page": ["en", "en", "edited", 28]}

            teachers, _said = await show(kernels, look, teacher=True)
            assert teachers is not first
            assert (await show(kernels, look))[0] is first and (await show(kernels, look, teacher=True))[0] is teachers

    asyncio.run(pages())


@pytest.mark.parametrize(
    "code",
    [
        "import threading, time; threading.Thread(target=time.sleep, args=[60]).start()",
        "import asyncio; asyncio.get_running_loop().call_later(60, print)",  # this tests our reach into asyncio
        "import random; random.shuffle = print",
        "import click",
        "import sys; sys.stdout = sys.stderr",
    ],
)
def test_a_kernel_that_cannot_be_put_back_is_ended(tmp_path, code):
    async def pages():
        async with pool() as kernels:
            kernel, _said = await show(kernels, write(tmp_path, "page", code))
            assert not kernel.alive()

    asyncio.run(pages())


def test_at_the_limit_a_free_kernel_of_the_other_kind_makes_room(tmp_path):
    async def pages():
        async with pool() as kernels:
            kernels.most_kernels, page = 1, write(tmp_path, "page", "print('ran')")
            first, _said = await show(kernels, page)
            second, said = await show(kernels, page, teacher=True)
            assert said == "ran\n" and second is not first and not first.alive()

    asyncio.run(pages())


def test_the_stock_pages_share_one_kernel():
    async def pages():
        async with pool() as kernels:
            for name in ("class-books", "color-addict", "01-does-it-fit", "04-overlap", "lab", "practice", "teacher"):
                kernel, _said = await show(kernels, notebooks_folder() / "fr" / f"{name}.ipynb")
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
