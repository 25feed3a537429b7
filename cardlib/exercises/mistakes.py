"""Wrong answers that have a name. Those that several lessons share are here; a lesson adds its own."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardlib.locale import _

SELF_NAMED = "named:"  # starts an id that is its own label, and so outlives the lesson


@dataclass(frozen=True)
class Mistake:
    """A wrong answer to one question, and what to tell the pupil who gives it.

    `name` is what the teacher reads beside the count of pupils who made it, such as "gave the odds".
    """

    value: Any
    feedback: str
    id: str = "other"
    name: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        if self.name:
            object.__setattr__(self, "id", SELF_NAMED + self.name)


NAMED: dict[str, "NamedMistake"] = {}


class NamedMistake:
    """Decorates a function that gives a label for teachers and the usual feedback for pupils.

    The label is short, to stand beside a count. The `id` is stored in pupils' records. By default it is the
    function's name, after the number of the folder `parts/lessonNN` if it is written there.
    """

    def __init__(self, words: Callable[[], tuple[str, str]], id: str = "") -> None:
        folder = re.search(r"\blesson(\d+)\b", words.__module__)
        prefix = f"{folder[1]}-" if folder else ""
        self.id, self._words = id or prefix + words.__name__.replace("_", "-"), words
        NAMED[self.id] = self

    @property
    def label(self) -> str:
        return self._words()[0]

    def __call__(self, value: Any, feedback: str | None = None) -> Mistake:
        """The answer to which this mistake leads, with feedback in this question's numbers if that is better."""
        return Mistake(value, feedback or self._words()[1], self.id)


def _shared(id: str, label: str, feedback: str) -> NamedMistake:
    """The words are given in English, and translated each time that they are read."""
    return NamedMistake(lambda: (_(label), _(feedback)), id)


fifty_fifty = _shared(
    "fifty-fifty",
    "took two outcomes to mean a half each",
    "It happens or it does not, but the two need not be equally likely. Count the ways for each.",
)
overlap_twice = _shared(
    "overlap-twice", "counted the overlap twice", "Some belong to both groups, and you have counted those twice."
)
forgot_turned_card = _shared(
    "forgot-turned-card",
    "forgot the card already turned",
    "A card that is already face up cannot come again. Leave it out.",
)
with_replacement = _shared(
    "with-replacement",
    "drew as if cards were put back",
    "That would be right if each card were put back. It is not, so there is one card fewer each time.",
)
added_for_at_least_one = _shared(
    "added-for-at-least-one",
    "added the chances for “at least one”",
    "Adding counts some cases more than once. Find the chance of none, and take it from 1.",
)
order_counted = _shared(
    "order-counted",
    "counted order where it does not matter",
    "You have counted the same cards again in each order. Here the order does not matter.",
)
order_ignored = _shared(
    "order-ignored", "ignored order where it matters", "The same cards can come in several orders. Count each of them."
)
complement = _shared(
    "complement", "answered the opposite question", "That answers the opposite question. Read it once more."
)
conditional_reversed = _shared(
    "conditional-reversed",
    "turned the condition round",
    "You have turned the question round. Start from what is known, and count only among those cases.",
)
odds_for_probability = _shared(
    "odds-for-probability",
    "gave odds for a probability",
    "You have compared the cases for with the cases against. A probability compares them with all the cases.",
)
count_for_proportion = _shared(
    "count-for-proportion",
    "gave a count for a proportion",
    "That is how many. Now compare it with how many there are in all.",
)
due = _shared("due", "thought that a result was due", "Shuffled cards have no memory. No result is ever due.")
word_for_ink = _shared(
    "word-for-ink",
    "mixed up the word and the ink",
    "The word is what you read. The ink is the colour it is printed in.",
)
no_crossing = _shared(
    "no-crossing", "did not match a word with an ink", "A word can match an ink too! Look at those ways as well."
)
and_for_or = _shared(
    "and-for-or", "took “or” to mean “and”", "You counted the cards that have both. For “or”, one is enough."
)
both_left_out = _shared("both-left-out", "left “both” out of “or”", "A card that has both counts too.")
added_choices = _shared(
    "added-choices",
    "added choices instead of multiplying",
    "Each choice for one seat goes with every choice for the next, so multiply.",
)
streak_lasts = _shared(
    "streak-lasts",
    "expected a run of luck to last",
    "A shuffled deck does not know who has been unlucky. The chance has not changed.",
)
exactly_for_at_least = _shared(
    "exactly-for-at-least",
    "mixed up “exactly” and “at least”",
    "“Exactly” allows no more. “At least” does. Which does the question say?",
)
one_try_only = _shared(
    "one-try-only", "gave the chance for one card or try only", "That is the chance for one card. The hand has more."
)
upside_down = _shared(
    "upside-down",
    "turned the fraction upside down",
    "A probability is never more than 1. The cases that you want go on top, and all the cases go below.",
)
order_reversed = _shared(
    "order-reversed", "put them in the opposite order", "That is back to front. Which one should come first?"
)
stopped_short = _shared(
    "stopped-short",
    "stopped before the last step",
    "That is a step on the way. Read the question again: what is left to do?",
)
one_group_only = _shared(
    "one-group-only", "counted only one of the groups", "That is just one of the groups. Count the other too."
)
chance_for_count = _shared(
    "chance-for-count", "gave a chance for a count", "That is a chance. The question asks how many."
)
wrong_total = _shared(
    "wrong-total", "divided by the wrong total", "Check the bottom of your fraction. Which cases should it count?"
)
wrong_operation = _shared(
    "wrong-operation", "used the wrong operation", "The numbers are the right ones, but check what you did with them."
)
miscounted = _shared("miscounted", "miscounted", "Count again, one at a time.")
other_question = _shared(
    "other-question", "answered another question", "That answers another question. Read this one once more."
)
case_left_out = _shared("case-left-out", "left out some cases", "You have some of the cases. Which others work too?")
taken_as_equal = _shared(
    "taken-as-equal",
    "took unequal outcomes to be equally likely",
    "You counted the outcomes, but they are not equally likely. Some can happen in more ways.",
)
added_for_and = _shared(
    "added-for-and", "added chances that should be multiplied", "It has to happen every time, so multiply the chances."
)
half_taken_out = _shared(
    "half-taken-out",
    "changed only the top or only the bottom of a fraction",
    "When a card goes, check the top and the bottom of the next fraction.",
)
all_for_one = _shared(
    "all-for-one", "gave “all” for “at least one”", "That is the chance that it happens each time. Once would do."
)
wrong_opposite = _shared(
    "wrong-opposite",
    "took the wrong event from 1",
    "The opposite of “at least one” is “none”. Take the chance of that from 1.",
)
boundary = _shared(
    "boundary", "was one out at the boundary", "You are one out. Does the value at the boundary count, or not?"
)
variance_or_deviation = _shared(
    "variance-or-deviation",
    "mixed up the variance and the standard deviation",
    "The standard deviation is the square root of the variance. Which one is asked for?",
)
path_on_branch = _shared(
    "path-on-branch",
    "wrote whole paths’ chances on second branches",
    "Those are the chances of whole paths. A second branch has the chance of its own step, once the first is known.",
)
taken_as_independent = _shared(
    "taken-as-independent",
    "took dependent events to be independent",
    "That would be right if one event told you nothing about the other. Here it does tell you something.",
)
misplaced = _shared(
    "misplaced",
    "put the right numbers in the wrong boxes",
    "Some right numbers have changed places. Read what each box stands for.",
)
