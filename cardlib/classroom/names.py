"""Comparing and sorting people's names."""

import re
import unicodedata
from functools import lru_cache

from cardlib.storage.names import JOINERS

LONGEST_NICKNAME = 24  # also for the name of a class or of a typed tally
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def folded(name: str) -> str:
    """Two names with the same folded form would be taken for each other."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if c not in JOINERS)


def bare(name: str) -> str:
    """Without accents, spaces or punctuation: names with the same bare form may well be one pupil's."""
    return re.sub(r"[\W_]", "", alphabetical(name).translate(_PLAIN)) or folded(name)


@lru_cache(maxsize=20_000)  # a screen asks again at each draw
def may_be_one(name: str, other: str) -> bool:
    """Whether two names could be one pupil's, as "Sam", "Sam S." and "SMITH Samuel" could."""
    mine, theirs = _words(name), _words(other)
    return bare(name) == bare(other) or _is_short_for(mine, theirs) or _is_short_for(theirs, mine)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", alphabetical(name).translate(_PLAIN))


def _is_short_for(short: list[str], full: list[str]) -> bool:
    """Each word begins a different word of the full name. Initials alone prove nothing, and nor does "Sam 2"'s 2."""
    if not any(map(str.isdigit, full)):
        short = [word for word in short if not word.isdigit()]
    unused = sorted(full, key=len)
    for word in sorted(short, key=len, reverse=True):
        begun = [whole for whole in unused if whole == word or (whole.startswith(word) and not word.isdigit())]
        if not begun:
            return False
        unused.remove(begun[0])
    return any(len(word) > 1 for word in short)


def shortened(name: str) -> str:
    """No longer than a nickname. It keeps both ends, as the given name may be at either."""
    if len(name) <= LONGEST_NICKNAME:
        return name
    half = LONGEST_NICKNAME // 2
    return f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"


def alphabetical(name: str) -> str:
    """A key that sorts Émile among the Es."""
    return "".join(c for c in unicodedata.normalize("NFKD", folded(name)) if not unicodedata.combining(c))
