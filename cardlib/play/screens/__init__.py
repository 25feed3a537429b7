"""The two card tables."""
