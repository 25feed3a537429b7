"""The youngest pupils read slowly, so their pages are short, and so are the sentences."""

import re

import pytest

from cardlib import exercises
from cardlib.classroom.sections import UNSEEN
from tests.course.lessons import both_languages, notebook

MOST = {7: (220, 16), 9: (270, 18), 11: (350, 22)}  # by the youngest age: words in the prose, and in one sentence


def words(text):
    """A formula counts as one."""
    return [word for word in re.sub(r"\$\$?[^$]+\$\$?", "x", text).split() if re.search(r"\w", word)]


@pytest.mark.parametrize("number", [*range(1, 8), 19], ids="lesson{:02}".format)
@both_languages
def test_the_served_prose_is_short_enough_for_its_youngest_readers(number, language):
    cells = [cell for cell in notebook(number, language).cells if not UNSEEN & {*cell.metadata.get("tags", [])}]
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    in_all, in_a_sentence = MOST[exercises.lesson(number).ages[0]]
    longest = max(re.split(r"[.!?][*”]*\s|\n", prose), key=lambda sentence: len(words(sentence)))
    assert 100 < len(words(prose)) <= in_all
    assert len(words(longest)) <= in_a_sentence, longest
