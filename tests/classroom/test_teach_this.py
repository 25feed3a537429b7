"""A question of the Lab becomes a lesson that a class can take, and that the teacher can word, print and delete."""

import html
import json
import re
import zlib
from fractions import Fraction
from itertools import combinations, product
from math import inf
from random import Random

import pytest

import cardlib
from cardlib import Deck, Refusal, exercises
from cardlib.classroom import classes
from cardlib.cli import _checking as checking
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.exercises import Asked
from cardlib.exercises.writing import plain
from cardlib.lab import lessons
from cardlib.lab.common.prose import prose
from cardlib.lab.sentences.examples import examples
from cardlib.locale import LANGUAGES
from cardlib.printing import worksheets
from cardlib.storage.decks import set_house_deck
from cardlib.widgets import Lab, Teacher, TeachingLab
from tests.driving import press, show
from tests.lab.by_hand import needs_a_computer
from tests.lab.judging import run, solve

SEVENS = {"pile": "pack", "deal": "10", "event": "exactly 2 rank:7 and none rank:A"}
OTHERS = [
    SEVENS,
    {"pile": "pack", "until": "pair", "back": "1", "takes": "atmost 4"},
    {"pile": "pack", "own": "AS*2,KH,7C*3", "deal": "3", "count": "cards:AS,KH", "given": "pair"},
    {"pile": "colours", "seen": "red,red", "deal": "3", "event": "different or exactly 2 colour:blue"},
]


@pytest.fixture(autouse=True)
def rehearsed_here(monkeypatch):
    """The browser's test has the rehearsal in a process of its own."""
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
    monkeypatch.setattr(checking, "MOST_GOES", 300)


def taught(**query):
    group = classes.in_use() or classes.create("5B")
    group.use()
    screen = show(TeachingLab(), **query)
    press(screen, "teach", group.id)
    return screen


@pytest.mark.slow
@pytest.mark.parametrize("asked", [*(link for _, link in examples(Deck.standard()).values()), *OTHERS])
def test_any_question_makes_a_lesson_that_passes_the_check(asked):
    cardlib.set_language("fr" if len(str(asked)) % 2 else "en")
    solved = solve(**asked)
    book = lessons.write(current(), solved.sentence)
    assert [str(found) for found in checking.findings(book, draws=2)] == []
    lesson = exercises.lesson(book.number)
    assert lesson.experiment().exact == solved.gauges[0].exact and len(lesson.prediction().solution) > 1
    for kind in lesson.kinds:
        question = kind.draw("another")
        again = run(solve(**question.facts).python)
        if isinstance(again, bool):
            assert question.answer == ("yes" if again else "no")
        else:
            assert question.answer == (again[0] if isinstance(again, tuple) else again) != lesson.experiment().exact


def test_the_guess_and_the_named_mistakes_are_right():
    assert plain(Asked(**SEVENS).guess().shown_answer()) == "1% to under 10%"
    wait = Asked(pile="pack", until="atleast 1 rank:A").guess()
    starts = [Fraction(value.split()[1]) for value in wait.values]
    assert Fraction(wait.answer.split()[1]) == max(start for start in starts if start <= Fraction(53, 5))
    question = Asked(pile="colours", own="red*3,blue*2", deal=2, event="exactly 2 colour:red").similar(Random(5))
    pile = solve(**question.facts).sentence
    as_if_put_back = solve(**{**pile.settings, "back": 1}).answer
    assert question.mark(str(as_if_put_back)).mistake == "with-replacement"


@pytest.mark.parametrize(
    ("asked", "least", "most"),
    [
        *(({"deal": n, "count": "colour:red"}, 0, n) for n in range(1, 8)),
        *(({"deal": n, "count": "rank:A"}, 0, 4) for n in (13, 20, 26)),
        *(({"deal": n, "count": "colour:red", "given": f"atleast {n - 1} colour:red"}, n - 1, n) for n in (4, 6)),
        *(({"until": f"atleast {k} colour:red"}, k, 26 + k) for k in (3, 6, 10)),
        ({"until": "pair"}, 2, 14),
    ],
)
def test_every_guess_at_a_mean_is_possible(asked, least, most):
    guess = Asked(pile="pack", **asked).guess()
    mean, possible, right = solve(pile="pack", **asked).answer.mean(), [], []
    for value, label in guess.options.items():
        edges = [Fraction(edge) for edge in re.findall(r"[\d.]+", label)]
        low, high = [0, *edges] if label.startswith("Less") else [*edges, inf][:2]
        possible.append(low < most and high > least)
        if low <= mean < high:
            right.append(value)
    assert possible == [True] * max(2, len(possible))
    assert right == [guess.answer]


def lesson_for(**asked):
    return exercises.lesson(lessons.write(current(), solve(**asked).sentence).number)


@pytest.mark.parametrize(
    "asked",
    [
        {"pile": "pack", "deal": 5, "event": "same suit"},
        {"pile": "pack", "deal": 2, "event": "pair"},
        {"pile": "pack", "until": "atleast 1 rank:A", "back": 1},
        {"pile": "colours", "own": "red*3,blue*2", "deal": 2, "event": "exactly 2 colour:red"},
    ],
)
def test_no_pupil_gets_one_question_twice_in_the_three(asked):
    drawn = [{str(kind.draw(seed).facts) for seed in range(15)} for kind in lesson_for(**asked).kinds]
    assert [one & other for one, other in combinations(drawn, 2)] == [set()] * 3


@pytest.mark.parametrize(
    "asked",
    [
        {"pile": "pack", "deal": 13, "count": "suit:H"},
        {"pile": "pack", "until": "book"},
        {"pile": "pack", "deal": 13, "event": "three and atleast 4 suit:H", "given": "atleast 1 rank:A"},
        {"pile": "addict", "deal": 6, "event": "pair word"},
    ],
)
def test_no_question_needs_a_computer(asked):
    for kind, seed in product(lesson_for(**asked).kinds, range(3)):
        assert not needs_a_computer(kind.draw(seed).solution)


def test_a_key_for_a_mean_ends_on_the_mean():
    question = lesson_for(pile="pack", deal=13, count="suit:H").kinds[0].draw(1)
    assert f"= {question.answer}" in question.solution[-1]
    assert "spread" not in " ".join(question.solution)


def test_a_worksheet_says_what_a_book_is():
    question = lesson_for(pile="pack", deal=10, event="book").kinds[0].draw(1)
    assert worksheets.asked(question)["note"] == "A book is four of a rank. Aces make none."


def test_each_seed_keeps_its_question():
    """Saved sets and pupils' records hold only the seed."""
    starts = [Asked(**link) for link in (*(link for _title, link in examples(Deck.standard()).values()), *OTHERS)]
    drawn = [question.by_hand(Random(level), level).facts for question in starts for level in (1, 2, 3)]
    cards, devices = ([one for one in drawn if (one["pile"] == "own") == own] for own in (False, True))
    assert [zlib.crc32(json.dumps(each).encode()) for each in (cards, devices)] == [1179519658, 750372212]


def test_one_button_saves_it_and_opens_it_and_a_second_press_makes_no_copy():
    screen = taught(**SEVENS)
    assert "Lesson 51 is open for 5B." in screen.html and "print.ipynb?what=worksheet&amp;lesson=51" in screen.html
    press(screen, "teach", classes.in_use().id)
    (book,) = lessons.made(current())
    assert (
        classes.in_use().activity == book.name
        and book.title == "10 cards. What is the chance of exactly two sevens and no ace?"
    )
    assert exercises.lesson(51).experiment().exact == Fraction(86469, 1286390)


@pytest.mark.parametrize("made_in", LANGUAGES)
@pytest.mark.parametrize(
    ("read_in", "title", "prompt", "plan"),
    [
        ("en", "All one suit?", "Deal five cards", "Let everyone guess."),
        ("fr", "Toutes de même enseigne\u00a0?", "Tire cinq cartes", "Laissez chacun deviner."),
    ],
)
def test_a_lesson_is_read_in_either_language(made_in, read_in, title, prompt, plan):
    cardlib.set_language(made_in)
    taught(q="flush")
    cardlib.set_language(read_in)
    (book,) = lessons.made(current())
    assert book.title == title
    assert plan in exercises.teacher_page(51)
    names = {}
    for place in book.defining:  # as its page does
        exec(book.code[place], names)
    assert names["lesson"].prediction().prompt.startswith(prompt)


def test_teaching_it_again_in_the_other_language_makes_no_copy():
    taught(**SEVENS)
    cardlib.set_language("fr")
    taught(**SEVENS)
    assert [book.number for book in lessons.made(current())] == [51]


def test_a_lesson_that_cannot_be_saved_in_both_languages_is_saved_in_neither():
    current().folder.mkdir(parents=True)
    (current().folder / "fr").touch()
    assert taught(q="flush").notice
    assert lessons.made(current()) == []


def test_a_title_is_never_part_of_the_question():
    event = "exactly 2 rank:7 and atleast 3 face and atleast 2 colour:black and exactly 3 suit:D"
    book = lessons.write(current(), solve(pile="pack", deal=10, event=event).sentence)
    assert book.title == "10 cards. A question from the Lab"


def test_deleting_takes_both_languages():
    screen = taught(q="flush")
    press(screen, "delete", lessons.made(current())[0].name)
    assert list(current().folder.rglob("*.ipynb")) == []


def test_with_no_class_it_is_only_saved():
    assert "Lesson 51 is saved" in press(show(TeachingLab()), "teach", None)


def test_the_class_s_own_deck_is_written_into_the_lesson():
    set_house_deck(Deck(["red/blue"] * 3 + ["pink/pink"] * 150 + ["joker"]))
    assert taught().answer == Fraction(3, 153)
    set_house_deck(Deck.standard())
    assert exercises.lesson(51).experiment().exact == Fraction(3, 153)


@pytest.mark.parametrize(
    "typed",
    [
        '"); print(1) #',
        "<img src=x onerror=alert(1)> *a* $x$ {p} &lt; `b` \\",
        "1. Zoé’s #1 [x](y)",
        "lesson.title = 1",
    ],
)
def test_what_the_teacher_types_stays_text(typed):
    screen = taught(q="flush")
    (before,) = lessons.made(current())
    press(screen, "reword", {"lesson": before.name, "title": typed, "words": f"{typed}\n\n# more"})
    (book,) = lessons.made(current())
    assert (book.title, book.summary, book.code) == (typed, f"{typed} # more", before.code) and not screen.notice
    assert exercises.lesson(51).title() == typed
    first = "".join(json.loads(book.path.read_bytes())["cells"][0]["source"])
    for page in (prose(first), prose(exercises.teacher_page(51))):
        heading = str(page).partition("<h1>")[2].partition("</h1>")[0]
        assert html.unescape(heading) == typed and "<" not in heading and "<img" not in page


def test_a_refused_title_loses_nothing():
    screen = taught(q="flush")
    (book,) = lessons.made(current())
    for form in ({"title": " "}, {"title": "x" * 101}, {"title": "x", "words": "y" * 601}, {"lesson": "04-overlap"}):
        press(screen, "reword", {"lesson": book.name, **form})
        assert screen.notice and lessons.made(current())[0].title == "All one suit?"


def test_deleting_frees_the_class_and_touches_no_other_lesson():
    screen = taught(q="flush")
    (book,) = lessons.made(current())
    for name in ("04-overlap", "../teacher", None):
        press(screen, "delete", name)
        assert screen.notice
    press(screen, "delete", book.name)
    group = classes.in_use()
    assert not book.path.exists() and (group.activity, group.held) == (classes.WAIT, None)
    assert "no longer there" in press(screen, "delete", book.name)
    assert "5B" in press(show(Teacher()), "tab", "progress")


@pytest.mark.parametrize(
    "asked",
    [
        {"pile": "pack", "deal": 3, "event": "pair", "given": "exactly 4 rank:A"},
        {"pile": "pack", "deal": 5, "event": "pair", "given": "exactly 4 rank:A"},
        {"pile": "pack", "until": "atleast 2 cards:AS", "back": 1},
        {"pile": "colours", "own": "red*3,blue*2", "deal": 5, "count": "colour:red"},
    ],
)
def test_a_question_that_a_class_could_not_try_is_refused(asked):
    with pytest.raises(Refusal):
        lessons.write(current(), solve(**asked).sentence)
    assert lessons.made(current()) == []


def test_the_pupils_lab_makes_no_lesson():
    screen = show(Lab())
    assert "Teach this" not in press(screen, "teach", None) and lessons.made(current()) == []
    assert current().notebooks()["teach"].for_teachers
    show(Teacher())
    assert "teach.ipynb?pile=addict" in show(Lab()).html and "Teach this" not in show(Lab(), token="cd" * 16).html


def test_words_that_are_not_saved_yet_outlast_a_reload():
    screen = taught(q="flush")
    (book,) = lessons.made(current())
    press(screen, "draft", [f"rewording:en:{book.name}", {"words": "Bring a pencil"}])
    again = show(TeachingLab())
    assert "Bring a pencil</textarea>" in again.html and "not saved yet" in again.html and again.latest == book.name
    assert lessons.made(current())[0].summary == book.summary
    press(again, "reword", {"lesson": book.name, "title": book.title, "words": "Bring a pen"})
    assert "Bring a pen</textarea>" in again.html and "not saved yet" not in again.html
