"""Reading the number that a pupil typed."""
