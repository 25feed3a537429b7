"""Long work behind a screen that keeps answering."""

import asyncio
import time
from collections.abc import Iterable

from cardlib.widgets.screen import Screen


async def work_through(screen: Screen, steps: Iterable[object], redraw_every: float = 0.3, rest: float = 0.001) -> None:
    """Take the steps one by one, resting after each so that presses get through. Times are in seconds."""
    drawn = time.monotonic()
    for _step in steps:
        if time.monotonic() - drawn > redraw_every:
            screen.redraw()
            drawn = time.monotonic()
        await asyncio.sleep(rest)
        await wait_out_halt(screen)


async def wait_out_halt(screen: Screen) -> None:
    """Return once the teacher has let everyone go on, or at once if the screens are not paused."""
    while screen.halted:
        await asyncio.sleep(0.2)
