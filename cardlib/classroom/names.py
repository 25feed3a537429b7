"""Comparing and sorting people's names."""

import re
import unicodedata

from cardlib.storage.names import JOINERS

_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def folded(name: str) -> str:
    """Two names with the same folded form would be taken for each other."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if c not in JOINERS)


def bare(name: str) -> str:
    """Without accents, spaces or punctuation: names with the same bare form may well be one pupil's."""
    return re.sub(r"[\W_]", "", alphabetical(name).translate(_PLAIN)) or folded(name)


def alphabetical(name: str) -> str:
    """A key that sorts Émile among the Es."""
    return "".join(c for c in unicodedata.normalize("NFKD", folded(name)) if not unicodedata.combining(c))
