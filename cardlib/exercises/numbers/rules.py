"""Tables of substitutions. A test runs the example of each row, and each example with an arrow in a docstring."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Rule(NamedTuple):
    example: str  # "before → after", for this row alone
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]


def rewrite(text: str, table: Iterable[Rule]) -> str:
    """Apply the rows in order, each to what the one above it left."""
    for rule in table:
        text = re.sub(rule.pattern, rule.replacement, text)
    return text
