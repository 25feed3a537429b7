"""Whole games played many times, and what can be estimated from them."""

from typing import TYPE_CHECKING

from cardlib.lazy import offering

if TYPE_CHECKING:
    from cardlib.simulation.experiment import Experiment, simulate
    from cardlib.simulation.readable import BotError

__all__ = ["BotError", "Experiment", "simulate"]

# Loaded on first use, so that `intervals` can be had without NumPy.
__getattr__ = offering(
    __name__, {"cardlib.simulation.experiment": ["Experiment", "simulate"], "cardlib.simulation.readable": ["BotError"]}
)
