import asyncio
from types import SimpleNamespace

from cardlib.lab.common import pacing
from cardlib.widgets import Lab
from tests.driving import press, show


def test_others_get_a_turn_after_each_step_and_redraws_are_spaced(monkeypatch):
    done, drawn, seen = [], [], set()
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: len(done)))  # a step takes a second
    screen = SimpleNamespace(halted=False, redraw=lambda: drawn.append(len(done)))

    async def session():
        work = asyncio.create_task(pacing.work_through(screen, map(done.append, range(7)), redraw_every=2.5))
        while not work.done():
            seen.add(len(done))
            await asyncio.sleep(0)

    asyncio.run(session())
    assert seen == set(range(8))
    assert drawn == [3, 6]


def test_the_labs_dealing_waits_while_all_screens_are_paused():
    async def session():
        lab = show(Lab())
        press(lab, "halt", True)
        press(lab, "deal", 10_000)
        await asyncio.sleep(0.05)
        dealt = lab.trials.deals
        await asyncio.sleep(0.5)
        assert lab.trials.deals == dealt < 10_000
        press(lab, "halt", False)
        while lab.running("deal"):
            await asyncio.sleep(0.01)
        assert lab.trials.deals == 10_000

    asyncio.run(session())
