"""Tables: a game as a log that kernels share, and the screens on which it is played."""
