"""Making a move at a table, as a browser would."""

import re
import time

from tests.driving import press


def bots_move(screen):
    while due := screen.table.due():
        screen.table.submit(screen.table.automatic(due[1], time.time()))
        screen.moved()
        screen.redraw()


def act(screen, rng):
    """One press of a person at the table, after the bots have had their turns."""
    bots_move(screen)
    if screen.lingering:
        press(screen, "cover")
    if screen.covered:
        press(screen, "uncover")
    if moves := screen.table.game.moves():
        press(screen, "move", [str(rng.choice(moves)), screen.table.step])
        assert not screen.notice


def play_the_opening(screen):
    """Gives its record. The moves are the yardstick's, which keeps the books of a stacked hand."""
    press(screen, "play")
    while bots_move(screen) or not screen.table.game.over:
        press(screen, "move", [screen.table.automatic(screen.me, 0).action, screen.table.step])
    record = screen.record
    press(screen, "skip")
    return record


def sentences(screen):
    return re.findall(r'<p class="cl-asked">(.*?)</p>', screen.html)
