"""Tallies of random goes, and what can be estimated from them."""

from typing import TYPE_CHECKING

from cardlib.lazy import offering

if TYPE_CHECKING:
    from cardlib.lab.whole_games.experiment import Experiment, simulate
    from cardlib.lab.whole_games.readable import BotError

__all__ = ["BotError", "Experiment", "simulate"]

# Offered here, and loaded on first use from the package that plays whole games.
__getattr__ = offering(
    __name__,
    {
        "cardlib.lab.whole_games.experiment": ["Experiment", "simulate"],
        "cardlib.lab.whole_games.readable": ["BotError"],
    },
)
