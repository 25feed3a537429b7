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

    The label is short, to stand beside a count. The id is the function's name, after the number of the folder
    `parts/lessonNN` if it is written there.
    """

    def __init__(self, words: Callable[[], tuple[str, str]]) -> None:
        folder = re.search(r"\blesson(\d+)\b", words.__module__)
        prefix = f"{folder[1]}-" if folder else ""
        self.id, self._words = prefix + words.__name__.replace("_", "-"), words
        NAMED[self.id] = self

    @property
    def label(self) -> str:
        return self._words()[0]

    def __call__(self, value: Any, feedback: str | None = None) -> Mistake:
        """The answer to which this mistake leads, with feedback in this question's numbers if that is better."""
        return Mistake(value, feedback or self._words()[1], self.id)


@NamedMistake
def fifty_fifty() -> tuple[str, str]:
    return _("took two outcomes to mean a half each"), _(
        "It happens or it does not, but the two need not be equally likely. Count the ways for each."
    )


@NamedMistake
def overlap_twice() -> tuple[str, str]:
    return _("counted the overlap twice"), _("Some belong to both groups, and you have counted those twice.")


@NamedMistake
def forgot_turned_card() -> tuple[str, str]:
    return _("forgot the card already turned"), _("A card that is already face up cannot come again. Leave it out.")


@NamedMistake
def with_replacement() -> tuple[str, str]:
    return _("drew as if cards were put back"), _(
        "That would be right if each card were put back. It is not, so there is one card fewer each time."
    )


@NamedMistake
def added_for_at_least_one() -> tuple[str, str]:
    return _("added the chances for “at least one”"), _(
        "Adding counts some cases more than once. Find the chance of none, and take it from 1."
    )


@NamedMistake
def order_counted() -> tuple[str, str]:
    return _("counted order where it does not matter"), _(
        "You have counted the same cards again in each order. Here the order does not matter."
    )


@NamedMistake
def order_ignored() -> tuple[str, str]:
    return _("ignored order where it matters"), _("The same cards can come in several orders. Count each of them.")


@NamedMistake
def complement() -> tuple[str, str]:
    return _("answered the opposite question"), _("That answers the opposite question. Read it once more.")


@NamedMistake
def conditional_reversed() -> tuple[str, str]:
    return _("turned the condition round"), _(
        "You have turned the question round. Start from what is known, and count only among those cases."
    )


@NamedMistake
def odds_for_probability() -> tuple[str, str]:
    return _("gave odds for a probability"), _(
        "You have compared the cases for with the cases against. A probability compares them with all the cases."
    )


@NamedMistake
def count_for_proportion() -> tuple[str, str]:
    return _("gave a count for a proportion"), _("That is how many. Now compare it with how many there are in all.")


@NamedMistake
def due() -> tuple[str, str]:
    return _("thought that a result was due"), _("Shuffled cards have no memory. No result is ever due.")


@NamedMistake
def word_for_ink() -> tuple[str, str]:
    return _("mixed up the word and the ink"), _("The word is what you read. The ink is the colour it is printed in.")


@NamedMistake
def no_crossing() -> tuple[str, str]:
    return _("did not match a word with an ink"), _("A word can match an ink too! Look at those ways as well.")


@NamedMistake
def and_for_or() -> tuple[str, str]:
    return _("took “or” to mean “and”"), _("You counted the cards that have both. For “or”, one is enough.")


@NamedMistake
def both_left_out() -> tuple[str, str]:
    return _("left “both” out of “or”"), _("A card that has both counts too.")


@NamedMistake
def added_choices() -> tuple[str, str]:
    return _("added choices instead of multiplying"), _(
        "Each choice for one seat goes with every choice for the next, so multiply."
    )


@NamedMistake
def streak_lasts() -> tuple[str, str]:
    return _("expected a run of luck to last"), _(
        "A shuffled deck does not know who has been unlucky. The chance has not changed."
    )


@NamedMistake
def exactly_for_at_least() -> tuple[str, str]:
    return _("mixed up “exactly” and “at least”"), _(
        "“Exactly” allows no more. “At least” does. Which does the question say?"
    )


@NamedMistake
def one_try_only() -> tuple[str, str]:
    return _("gave the chance for one card or try only"), _("That is the chance for one card. The hand has more.")


@NamedMistake
def upside_down() -> tuple[str, str]:
    return _("turned the fraction upside down"), _(
        "A probability is never more than 1. The cases that you want go on top, and all the cases go below."
    )


@NamedMistake
def order_reversed() -> tuple[str, str]:
    return _("put them in the opposite order"), _("That is back to front. Which one should come first?")


@NamedMistake
def stopped_short() -> tuple[str, str]:
    return _("stopped before the last step"), _(
        "That is a step on the way. Read the question again: what is left to do?"
    )


@NamedMistake
def one_group_only() -> tuple[str, str]:
    return _("counted only one of the groups"), _("That is just one of the groups. Count the other too.")


@NamedMistake
def chance_for_count() -> tuple[str, str]:
    return _("gave a chance for a count"), _("That is a chance. The question asks how many.")


@NamedMistake
def wrong_total() -> tuple[str, str]:
    return _("divided by the wrong total"), _("Check the bottom of your fraction. Which cases should it count?")


@NamedMistake
def wrong_operation() -> tuple[str, str]:
    return _("used the wrong operation"), _("The numbers are the right ones, but check what you did with them.")


@NamedMistake
def miscounted() -> tuple[str, str]:
    return _("miscounted"), _("Count again, one at a time.")


@NamedMistake
def other_question() -> tuple[str, str]:
    return _("answered another question"), _("That answers another question. Read this one once more.")


@NamedMistake
def case_left_out() -> tuple[str, str]:
    return _("left out some cases"), _("You have some of the cases. Which others work too?")


@NamedMistake
def taken_as_equal() -> tuple[str, str]:
    return _("took unequal outcomes to be equally likely"), _(
        "You counted the outcomes, but they are not equally likely. Some can happen in more ways."
    )


@NamedMistake
def added_for_and() -> tuple[str, str]:
    return _("added chances that should be multiplied"), _("It has to happen every time, so multiply the chances.")


@NamedMistake
def half_taken_out() -> tuple[str, str]:
    return _("changed only the top or only the bottom of a fraction"), _(
        "When a card goes, check the top and the bottom of the next fraction."
    )


@NamedMistake
def all_for_one() -> tuple[str, str]:
    return _("gave “all” for “at least one”"), _("That is the chance that it happens each time. Once would do.")


@NamedMistake
def wrong_opposite() -> tuple[str, str]:
    return _("took the wrong event from 1"), _(
        "The opposite of “at least one” is “none”. Take the chance of that from 1."
    )


@NamedMistake
def boundary() -> tuple[str, str]:
    return _("was one out at the boundary"), _("You are one out. Does the value at the boundary count, or not?")


@NamedMistake
def variance_or_deviation() -> tuple[str, str]:
    return _("mixed up the variance and the standard deviation"), _(
        "The standard deviation is the square root of the variance. Which one is asked for?"
    )


@NamedMistake
def path_on_branch() -> tuple[str, str]:
    return _("wrote whole paths’ chances on second branches"), _(
        "Those are the chances of whole paths. A second branch has the chance of its own step, once the first is known."
    )


@NamedMistake
def taken_as_independent() -> tuple[str, str]:
    return _("took dependent events to be independent"), _(
        "That would be right if one event told you nothing about the other. Here it does tell you something."
    )


@NamedMistake
def misplaced() -> tuple[str, str]:
    return _("put the right numbers in the wrong boxes"), _(
        "Some right numbers have changed places. Read what each box stands for."
    )
