"""Real kernels, with no server in front of them."""

import asyncio
from contextlib import asynccontextmanager

from cardlib.server import running
from cardlib.server.kernels import Kernels, Visit


@asynccontextmanager
async def pool():
    kernels = Kernels()
    kernels._expected = list  # no spares, so that each kernel is one that a page asked for
    try:
        yield kernels
    finally:
        await kernels.close()


async def outputs_of(kernels, path, teacher=False, then=""):
    """Run a page and leave it. Gives its kernel, once that is wiped or ended, and each cell's outputs.

    `then` is code that stands for what its screens do once a browser has come.
    """
    kernels.admit(visit := Visit("device", teacher, False, ""))
    kernel = await visit.kernel
    run = running.Run(notebook := running.read(path), path, visit)
    await run.begin("")
    cells = [await run.cell(index, list) for index in range(len(notebook.cells))]
    kernel.execute(then)
    kernels.release(visit)
    while kernel.state != "free" and kernel.alive():
        await asyncio.sleep(0.01)
    return kernel, cells
