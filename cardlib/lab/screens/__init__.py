"""The Lab's screen, and its parts."""
