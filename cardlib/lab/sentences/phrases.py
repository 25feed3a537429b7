"""Words that know which part of a sentence they say, so that a screen can make each a button."""

import re
from collections.abc import Iterable
from functools import reduce
from string import Formatter
from typing import NamedTuple

from cardlib.locale import _, writing

VOWEL = "[aeiouéœ]"


class Phrase(NamedTuple):
    """Some words of a sentence, and the part of it that a tap on them opens."""

    text: str
    part: str = ""  # such as "pile", "if2" for the third condition, or "join2" for the word before it


def filled(template: str, **parts: Phrase | list[Phrase]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for text, name, _format, _conversion in Formatter().parse(template):
        part = parts[name] if name else []
        more = [part] if isinstance(part, Phrase) else part
        if more and re.match(VOWEL, more[0].text):
            text = re.sub(r"\bde $", "d’", text)
        phrases += [Phrase(text), *more]
    return [phrase for phrase in phrases if phrase.text]


def either(names: Iterable[str]) -> str:
    *first, last = names
    return _("{first} or {last}", first=", ".join(first), last=last) if first else last


def apart(items: Iterable[str]) -> str:
    return reduce(lambda first, second: _("{first}; {second}", first=first, second=second), items)


def as_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def in_a_row(items: Iterable[str]) -> str:
    """As the members of a pair or a set are written."""
    return f"{writing().separator} ".join(items)
