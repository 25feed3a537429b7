"""Whole games, played many times in NumPy batches. `cardlib.simulation` offers the public names."""
