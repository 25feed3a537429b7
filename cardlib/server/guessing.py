"""Limits on wrong codes and passes. They are kept in memory, and no network address is stored."""

import time
from collections import deque


class Allowance:
    def __init__(self, most: int, seconds: float) -> None:
        self.most, self.seconds = most, seconds
        self._wrong = deque[tuple[float, str]](maxlen=5000)

    def is_spent(self, guesser: str = "") -> bool:
        now = time.monotonic()
        return sum(who == guesser and now - when < self.seconds for when, who in self._wrong) >= self.most

    def spend(self, guesser: str = "") -> None:
        self._wrong.append((time.monotonic(), guesser))


EACH_ADDRESS = Allowance(30, 60)  # on a laptop, where each tablet has its own
EACH_BROWSER = Allowance(10, 60)  # at a public address, where a whole school may have one
SHORT_CODES = Allowance(300, 600)  # from everyone there. Past it, passes, QR codes and long codes still work.
