"""What the teacher puts on the projector, and drives from their own screen."""

import pytest
from markupsafe import Markup

import cardlib
from cardlib.classroom import boards, class_questions, classes, erasure, gradebook, sections
from cardlib.classroom.screens.mirror import interactives
from cardlib.course.course import current
from cardlib.exercises import mistake_label
from cardlib.exercises.writing import plain
from cardlib.storage.database import database
from cardlib.unit import evidence
from cardlib.widgets import ClassQuestion, Projector
from tests.course.lessons import every_lesson
from tests.driving import press, show
from tests.sets.people import words


@pytest.fixture(autouse=True)
def same_numbers(monkeypatch):
    monkeypatch.setattr("cardlib.classroom.screens.tabs.board.new_seed", lambda: "fixed")


def seen(screen):
    screen.redraw()
    return screen.html


def place_of(number, title):
    return [number, next(place for place, name in interactives(current().entries()[number]).items() if name == title)]


@every_lesson
def test_each_of_a_lessons_interactives_can_fill_the_projector(teacher, number):
    projector, titles = show(Projector()), interactives(current().entries()[number])
    assert len(titles) >= 2
    for place, title in titles.items():
        press(teacher, "put_screen", [number, place])
        assert title in words(seen(projector))
        assert '="board:' in projector.html


def test_either_screen_drives_it_and_a_restart_loses_nothing(teacher):
    projector = show(Projector())
    press(teacher, "tab", "board")
    press(teacher, "put_screen", place_of(7, "Grow a tree"))
    press(teacher, "board:grow", 0)
    press(projector, "board:grow", 1)
    assert "= 6/20" in seen(teacher)
    press(teacher, "board:grow", 2)
    press(show(Projector()), "board:pick", 0)
    assert "Tap the boxes" in seen(projector)
    assert "✓ 6/20" in seen(teacher)
    press(teacher, "board:grow", 7)
    assert teacher.notice == "That is not one of the choices."
    press(teacher, "open", "04-overlap")
    press(teacher, "board:grow", 0)
    assert "Grow a tree" not in seen(projector)


def test_the_labs_actions_are_not_the_teachers_and_it_comes_back_as_it_was_left(teacher):
    projector = show(Projector())
    press(teacher, "put_screen", "lab")
    press(teacher, "board:open", "deal")
    press(projector, "board:edit", ["size", 2])
    assert "two cards" in words(seen(projector))
    assert teacher.group.activity == classes.WAIT
    press(teacher, "clear_board")
    press(teacher, "put_screen", "lab")
    assert "two cards" in words(seen(projector))


def test_a_tree_takes_only_the_right_fraction_on_each_branch(teacher):
    press(teacher, "tab", "board")
    press(teacher, "put_screen", place_of(7, "Label a tree"))
    press(teacher, "board:hold", "3/7")
    assert "One red card has gone" in press(teacher, "board:place", 2)
    for branch, tile in enumerate(["4/7", "3/7", "3/6", "3/6", "4/6", "2/6"]):
        press(teacher, "board:hold", tile)
        press(teacher, "board:place", branch)
    cards = "rrrrbbb"
    pairs = [one + other for n, one in enumerate(cards) for other in cards[:n] + cards[n + 1 :]]
    assert [f"{pairs.count(path)}/42" for path in ("rr", "rb", "br", "bb")] == [
        word for word in words(teacher.html).split() if word.endswith("/42")
    ]


def test_a_solution_comes_a_step_at_a_time_and_calls_no_pupil(teacher):
    projector = show(Projector())
    press(teacher, "put_question", ["07-any-match", False])
    asked = class_questions.on_the_board(teacher.group)
    steps = asked.fixed.question().solution
    for count in range(len(steps) + 1):
        for _tap in range(2):
            press(projector, "show_up_to", [asked.id, count + 1])
        assert [step in projector.html for step in steps] == [n < count for n in range(len(steps))]
        assert "Answer:" not in projector.html
    assert "Answer:" in press(projector, "show_up_to", [asked.id, len(steps) + 2])
    assert teacher.group.activity == classes.WAIT


def test_everyone_answers_and_the_spread_has_no_names(teacher, people):
    press(teacher, "open", "07-colour-match")
    press(teacher, "put_question", ["07-two-of-a-colour", True])
    asked, projector = class_questions.on_the_board(teacher.group), show(Projector())
    question = asked.fixed.question()
    slip = question.mistakes[0]
    screens = [show(ClassQuestion(), pupil.owner) for pupil in people]
    press(screens[0], "type", {"entry": "1/977"})
    for screen, entry in zip(screens, [question.answer, slip.value, slip.value, "1/977", "so"], strict=True):
        page = press(screen, "type", {"entry": str(entry)})
        assert "cl-good" not in page
        assert "cl-bad" not in page
    assert "Answers in: 4" in seen(projector)
    assert "data-spread" not in projector.html
    assert evidence.known_to_pupil(people[0].owner) == []
    press(teacher, "show_up_to", [asked.id, 1])
    assert f"✓ Right 1 ✗ {mistake_label(slip.id)} 2 ✗ another answer 1" in words(seen(projector))
    assert [pupil.name for pupil in people if pupil.name in projector.html] == []
    assert "was not counted" in press(screens[4], "type", {"entry": str(question.answer)})
    assert plain(slip.feedback) in plain(Markup(show(ClassQuestion(), people[1].owner).html))
    assert [answer.right for answer in evidence.known_to_pupil(people[0].owner)] == [True]
    assert gradebook.columns(teacher.group.id) == []
    assert f"2 pupils · {mistake_label(slip.id)}" in words(press(teacher, "proposals"))
    press(teacher, "put_question", ["07-put-back", True])
    for _tap in range(2):
        press(teacher, "clear_board")
    assert teacher.group.activity == "07-colour-match"


def test_an_answer_with_a_blank_part_is_counted_and_a_wholly_blank_one_is_not(teacher, people):
    press(teacher, "put_question", ["14-two-alarms", True])
    assert "Sent. Part (ii) has no answer yet." in press(show(ClassQuestion(), people[0].owner), "type", {"i": "1/7"})
    assert "Sent." not in press(show(ClassQuestion(), people[1].owner), "type", {})
    spread = class_questions.on_the_board(teacher.group).spread()
    assert (spread.right, spread.total) == (0, 1)


def test_a_half_typed_answer_outlives_a_reload_and_a_change_of_language(teacher, people):
    press(teacher, "put_question", ["07-two-of-a-colour", True])
    screen = show(ClassQuestion(), people[0].owner)
    press(screen, "draft", [f"class question {screen.asked.id}", {"entry": "3/"}])
    cardlib.set_language("fr")
    assert 'value="3/"' in show(ClassQuestion(), people[0].owner).html


def test_a_deleted_class_leaves_nothing_of_its_board(teacher, people):
    group = teacher.group
    press(teacher, "put_screen", place_of(7, "Grow a tree"))
    press(teacher, "board:grow", 0)
    press(teacher, "put_question", ["07-two-of-a-colour", True])
    press(show(ClassQuestion(), people[0].owner), "type", {"entry": "1/2"})
    assert boards.on(classes.create("9C")) == {}
    erasure.erase_class(group)
    for table in ("boards", "class_questions", "class_answers", f"saves WHERE owner = '{group.board_owner}'"):
        assert database().rows(f"SELECT * FROM {table}") == []


@pytest.mark.parametrize(("then", "held"), [("07-colour-match", 3), ("lab", 3), ("04-overlap", None)])
def test_a_hold_belongs_to_its_lesson(teacher, then, held):
    assert "3. Too close to call" in press(teacher, "open", "07-colour-match")
    press(teacher, "hold_at", "3")
    press(teacher, "open", then)
    assert teacher.group.section == held


@every_lesson
def test_a_lesson_has_the_same_sections_in_both_languages_and_its_guess_is_in_the_first(number):
    english = sections.outline(current().entries()[number].path)
    cardlib.set_language("fr")
    french = sections.outline(current().entries()[number].path)
    assert [cell.section for cell in english.cells] == [cell.section for cell in french.cells]
    assert [cell.section for cell in english.cells if "Prediction(" in cell.call] == [1]
    assert len(english.titles) > 4
