"""Time in the race (Color Addict without turns): how fast bots react, and the waits of ruling 5."""

import random

PACES = {"slow": 7.0, "steady": 4.0, "quick": 2.0}  # a bot's median reaction, in seconds
FASTEST = 0.5  # nobody reads a card and moves in less
SPREAD = 0.45  # of the logarithm of the rest: like people's, the times have a long slow tail
LOCKOUT = 1.0
PROMPT_AFTER = 10.0
MOVE_AFTER = 20.0


def reaction_time(pace: str, rng: random.Random) -> float:
    """Seconds until a bot acts, counted from its own last move or the last change of the top card."""
    return FASTEST + (PACES[pace] - FASTEST) * rng.lognormvariate(0, SPREAD)
