"""Answers that repeat their question, as in "5 marbles in the bag". Only the question shows which words may go."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from cardlib.exercises.numbers.notation import without_accents
from cardlib.exercises.numbers.words import DETERMINER, NUMBER_WORD, is_filler

_MOST_WORDS = 40
# "What is the smallest number…?" and "Combien, au minimum, …?", but not "How many hold at least one book?"
_ASKS_LEAST = re.compile(
    r"\b(?:what is|what's|find) the (?:smallest|fewest|least|lowest|minimum)\b|\bat least how many\b"
    r"|\b(?:quel(?:le)? est|trouve|calcule) l[ea] (?:plus petite?|(?:nombre )?minim\w+)\b"
    r"|\ba partir de (?:combien|quel)|\b(?:au minimum|au moins|at least)(?: ?[,?]| pour\b| to\b)"
)
# "at least 7", "7 ou plus", "n ≥ 7" and "7+"
_SAYS_LEAST = re.compile(
    r"\b(?:at least|no (?:fewer|less) than|au moins|a partir de|(?:or|and) (?:more|over|above)|(?:ou|et) plus)\b"
    r"|\b(?:au )?(?:minimum|min|smallest|fewest|plus petite?)\b(?: of\b| n\b)?|^[a-z]? ?(?:≥|⩾|>=|\\geq?)|\+$"
)
# The same two, for the greatest number
_ASKS_MOST = re.compile(
    r"\b(?:what is|what's|find) the (?:largest|greatest|most|highest|maximum)\b(?! likely| common| probable)"
    r"|\bat most how many\b|\b(?:quel(?:le)? est|trouve|calcule) l[ea] (?:plus grande?|(?:nombre )?maxim\w+)\b"
    r"|\b(?:au maximum|au plus|at most)(?: ?[,?]| pour\b| to\b)|\bupper bound\b|\bmajor(?:e|ant|ation)\b"
)
_SAYS_MOST = re.compile(
    r"\b(?:at most|no more than|up to|au plus|or (?:fewer|less|under|below)|ou moins)\b"
    r"|\b(?:au )?(?:maximum|max|largest|greatest|plus grande?)\b(?: of\b| n\b)?|^[a-z]? ?(?:≤|⩽|<=|\\leq?)"
)
_UNITS = {"gram": "g|grams?|grammes?", "minutes": "mins?|minutes?", "cm": "cm"}  # as asked for, and as answered
_EACH = re.compile(r"\b(?:each|every|per(?! ?cent)|chacune?|chaque|(?<!divise )(?<!multiplie )par)\b")
_AVERAGE = re.compile(r"\b(?:average|mean|moyenne)\b")
_ASKING = frozenset("how many much what which find combien quel quelle calcule trouve t of in".split())  # noqa: SIM905
_BEFORE_WHAT_IS_COUNTED = re.compile(r"\b(?:how many|number of|nombre d[e']|combien\b.*?\bd(?:es?\b|'))")
_PLACE = re.compile(rf"\b(?:in|on|for|from|dans|sur|pour) (?:{DETERMINER})\b")
_NUMBER = re.compile(rf"\d|\b(?:{NUMBER_WORD})\b")
_GOES_ON_WITH_THE_NUMBER = re.compile(rf"(?:(?:in|of|out|over|sur|de|and|et) )*(?:{_NUMBER.pattern})")  # "out of 8"
_PROSE = re.compile(r"(?:[\w%',./:!? ]|(?<=[a-z])-(?=[a-z]))*")  # no sign of a sum


def without_question_words(typed: str, prompt: str) -> Iterator[str]:
    """What may be left of an answer once the question's words are taken out. The first that can be read counts."""
    text, asking = _plain(typed), _asking_sentence(prompt)
    yield from _without_repeated_words(text, asking)
    for unit, written in _UNITS.items():
        if re.search(rf"\b(?:in|en) {unit}", asking):
            yield re.sub(rf"(?<=\d) ?(?:{written})\.?$", "", text)
    if "in pounds" in asking:
        yield re.sub(r"^(\d+) ?p$", r"\1/100", text)
    for asks, says in ((_ASKS_LEAST, _SAYS_LEAST), (_ASKS_MOST, _SAYS_MOST)):  # "at least 7", if the least is asked
        if asks.search(asking):
            bare = _plain(says.sub(" ", text))
            yield bare
            yield from _without_repeated_words(bare, _plain(says.sub(" ", asking)))


def adds_each(typed: str, prompt: str) -> bool:
    """Whether the answer says "each", as in "5 of each ink", although the question asks for no share or average."""
    asked = _plain(prompt)
    return bool(asked and _EACH.search(_plain(typed)) and not _EACH.search(asked) and not _AVERAGE.search(asked))


def _plain(text: str) -> str:
    return " ".join(without_accents(text.lower()).replace("’", "'").split())


def _asking_sentence(prompt: str) -> str:
    """The last question, or else the last sentence: "Deal 5. How many? Explain." → "how many?"."""
    sentences = re.split(r"(?<=[.?!]) (?!\?)", _plain(prompt))
    return next((sentence for sentence in reversed(sentences) if sentence.endswith("?")), sentences[-1])


def _without_repeated_words(text: str, asking: str) -> Iterator[str]:
    """Try each way of cutting the text into words before, a number, and words after."""
    pieces = text.split()
    if len(pieces) > _MOST_WORDS:
        return
    asked, without_figures = _key_words(asking), _key_words(re.sub(r"\d", "", asking))
    openings = _openings(asking)
    for start, end in combinations(range(len(pieces) + 1), 2):
        before, number, after = (" ".join(part) for part in (pieces[:start], pieces[start:end], pieces[end:]))
        if not _NUMBER.search(pieces[start]) or not _may_drop_around(before, number, after):
            continue
        said = _key_words(f"{before} {after}")
        if said == asked or (said == without_figures and number not in asked):  # "Sam has 5 marbles"
            yield number
        elif after and any(_stems(after) == opening[: len(_stems(after))] for opening in openings):  # "5 marbles"
            yield f"{before} {number}"


def _may_drop_around(before: str, number: str, after: str) -> bool:
    """Whether these words may be dropped. Those of "at least 5", "1 in 4" and "1/2 of the cards" never may."""
    if after.startswith("of ") and re.search("[/%.,]", number):
        return False
    if not _PROSE.fullmatch(f"{before} {after}") or _GOES_ON_WITH_THE_NUMBER.match(after):
        return False
    words_before = re.findall(r"\w+", before)
    if words_before and not is_filler(words_before[-1]):
        return False
    return not after or after[0].isalpha()


def _stems(text: str) -> list[str]:
    """Make each word alike in the singular and the plural: "red marbles" → "red", "marbl"."""
    return [re.sub(r"(?<=\w\w\w)(?:e?s|e)$", "", word) for word in re.findall(r"\w+", text)]


def _key_words(text: str) -> Counter[str]:
    """Count the stems of the words that could change what an answer means."""
    words = re.findall(r"\w+", text)
    kept = [word for word in words if _NUMBER.match(word) or not (word in _ASKING or is_filler(word))]
    return Counter(_stems(" ".join(kept)))


def _openings(asking: str) -> list[list[str]]:
    """The question's words from each place where an answer may take them up: "red marbles…" and "in the bag…"."""
    found = [_stems(asking[place.start() :]) for place in _PLACE.finditer(asking)]
    if lead := _BEFORE_WHAT_IS_COUNTED.search(asking):
        counted = re.sub(r"^ (?:of the|of these|ces)\b", "", asking[lead.end() :])
        found.append(_stems(counted))
        if re.match(r" \w+ \w+[^su]s\b", counted):  # the noun after an adjective
            found.append(_stems(counted)[1:])
    return found
