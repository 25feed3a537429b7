"""Finding, running and checking the notebooks of a folder."""
