"""Making a move at a table, as a browser would."""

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
