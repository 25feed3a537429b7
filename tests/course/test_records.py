"""What happened stays as it happened."""

import re
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from cardlib import Deck, exercises
from cardlib.classroom import classes, exports, pool, pupils, report
from cardlib.course.course import lesson_numbers
from cardlib.exercises import Choice, Number, Probability
from cardlib.exercises.writing import plain
from cardlib.locale import speaking
from cardlib.simulation.tally import Tally
from cardlib.storage import progress, questions
from cardlib.storage.database import FILE, database
from cardlib.storage.decks import set_house_deck
from cardlib.unit.screens.practice import Practice
from cardlib.widgets import Ask, Experiment, Footer, Prediction, Questions
from tests.classroom.people import enrol
from tests.course.lessons import answer, typed
from tests.driving import TOKEN, press, show
from tests.storage.files import FIXTURE, change


def verdicts(screen):
    return re.findall(r'data-verdict="(\w+)"', screen.html)


def solve(screen):
    question = screen.question
    answer(screen, typed(question) if isinstance(question, Number) else question.answer)
    assert verdicts(screen) == ["true"]


def actions():
    return [action for (action,) in database().rows("SELECT action FROM steps ORDER BY id")]


def hands(rng):
    return Number(prompt="How many hands?", answer=17296, hint="Choose three.")


@pytest.mark.parametrize("number", lesson_numbers())
def test_a_solved_question_is_the_same_and_still_right_with_another_deck_and_language(number):
    screen, asked = show(Questions(number)), []
    for place in range(len(screen.kinds)):
        press(screen, "open", place)
        solve(screen)
        asked.append(press(screen, "open", place).partition("data-kind")[2])
    set_house_deck(Deck.standard(5))
    english = show(Questions(number))
    with speaking("fr"):
        french = show(Questions(number))
    for place, before in enumerate(asked):
        assert press(english, "open", place).partition("data-kind")[2] == before
        press(french, "open", place)
        assert verdicts(french) == ["true"] and plain(french.question.prompt) != plain(english.question.prompt)


def test_an_unfinished_question_keeps_its_deck_and_the_next_takes_the_new_one():
    screen = show(Questions(1))
    press(screen, "hint")
    set_house_deck(Deck.standard(4))
    again = show(Questions(1))
    assert again.question == screen.question
    solve(again)
    press(again, "another")
    assert set(again.question.options) <= set(Deck.standard(4))


def test_an_answer_is_kept_with_its_question_its_language_and_its_feedback():
    answer(show(Ask(hands)), "17,296")
    with speaking("fr"):
        french = show(Ask(hands))
    assert verdicts(french) == ["true"]
    assert "J’ai lu" in french.html
    asked = questions.recall(TOKEN, progress.OWN, "own-hands", 0)
    assert (asked.language, asked.text, asked.answer) == ("en", "How many hands?", "17,296")
    screen = show(Questions(1))
    mistake = screen.question.mistakes[0]
    answer(screen, mistake.value)
    [first, second] = database().rows("SELECT action, language, given, mistake, feedback FROM steps ORDER BY id")
    assert first[:4] == ("right", "en", "17,296", None)
    assert (
        second[:4] == ("wrong", "en", ", ".join(card.name for card in mistake.value), mistake.id)
        and mistake.feedback in second[4]
    )


def test_an_older_tab_changes_nothing_and_catches_up():
    older, newer = show(Ask(hands)), show(Ask(hands))
    answer(newer, "17296")
    assert "another window" in answer(older, "5") and verdicts(older) == ["true"]
    press(newer, "another")
    answer(newer, "6")
    press(older, "another")
    assert actions() == ["right", "start", "wrong"] and older.work.round == 1


def test_two_tabs_with_different_decks_cannot_share_one_record():
    older = show(Questions(1))
    set_house_deck(Deck.standard(4))
    newer = show(Questions(1))
    press(newer, "hint")
    assert "another window" in answer(older, older.question.answer)
    assert actions() == ["hint"] and older.question == newer.question


@pytest.mark.parametrize("first", ["1/2", "1/5"])
def test_an_edited_question_shows_the_old_one_if_it_was_solved_and_else_starts_afresh(first):
    def asking(prompt, chance):
        def coin(rng):
            return Probability(prompt=prompt, answer=chance)

        return show(Ask(coin))

    answer(asking("Heads?", Fraction(1, 2)), first)
    screen = asking("A six?", Fraction(1, 6))
    if first == "1/2":
        assert "Heads?" in screen.html and "six" not in screen.html and verdicts(screen) == ["true"]
        press(screen, "another")
    assert "A six?" in screen.html and not verdicts(screen)


def test_a_choice_that_has_been_edited_away_is_shown_as_it_was():
    def asking(options):
        def pick(rng):
            return Choice(prompt="Which?", options=options, answer="heads")

        return show(Ask(pick))

    answer(asking(["edge", "tails", "heads"]), "heads")
    assert re.search('aria-pressed="true" disabled=""><span>heads', asking(["heads", "tails"]).html)


@pytest.mark.parametrize("own_deck", [False, True])
def test_no_right_answer_of_format_1_turns_wrong(data_folder, own_deck):
    """The fixture's entries are not the answers to its questions, so marking them again would show."""
    data_folder.mkdir()
    path = Path(shutil.copy(FIXTURE, data_folder / FILE))
    if own_deck:
        change(path, "INSERT INTO saves VALUES ('*', 'deck', 'null')")
    checked = 0
    for pupil in pupils.of(classes.every()[0].id):
        screen, work = show(Questions(1), pupil.owner), progress.work(pupil.owner, 1)
        for place, kind in enumerate(screen.kinds):
            press(screen, "open", place)
            if "right" in work[kind.id].actions:
                assert verdicts(screen) == ["true"] and ("was not kept" in screen.html) == own_deck
                checked += 1
    assert checked >= 3


def test_starting_again_leaves_the_guess_the_mastery_and_all_that_the_teacher_sees():
    group = classes.create("5B")
    [sam] = enrol(group, "Sam")
    guess, trying, asking = (show(part(1), sam.owner) for part in (Prediction, Experiment, Questions))
    press(guess, "predict", 0)
    press(trying, "run", 100)
    for _question in range(2):
        press(asking, "another")
        solve(asking)
    for entry in "123":
        progress.add_step(sam.owner, 1, "other", 0, "wrong", entry)

    def record():
        files = exports.answers_csv(group.id), report.summary_csv(group.id)
        return *files, report.stuck(group.id), pool.samples(group.id, 1), pool.guesses(group.id, 1)

    before, goes, solved = record(), progress.trials(sam.owner, exercises.lesson(1)), asking.question
    press(show(Footer(1), sam.owner), "forget")
    press(guess, "predict", 1)
    assert record() == before and before[2] == [("Sam", "other")]
    assert 'data-standing="secure"' in show(Practice(), sam.owner, lesson="1").html
    assert asking.kind is asking.kinds[0] and asking.question != solved and not verdicts(asking)
    assert "out of" not in trying.html and "out of 100" in press(trying, "run", 100)
    assert progress.trials(sam.owner, exercises.lesson(1)) != goes, "the class would count the same goes twice"


def test_practice_keeps_a_tally_over_a_mixture():
    screen = show(Practice(), own_route={"age": 7})
    press(screen, "topic", 0)
    for n in range(20):
        if n < 3:
            press(screen, "hint")
        solve(screen)
        press(screen, "next")
    assert "20 right answers" in screen.html and "17 at the first try" in screen.html
    assert "20 right answers" in press(screen, "menu") and "20 right answers" in show(Practice()).html


def test_goes_on_an_experiment_that_was_edited_are_left_out_and_counted(monkeypatch):
    group, lesson = classes.create("5B"), exercises.lesson(1)
    [sam] = enrol(group, "Sam")

    def everyone_has_a_go():
        press(show(Experiment(1), sam.owner), "run", 10)
        pool.add_tally(group.id, 1, "", Tally.of_yeses(1, 5))
        pool.add_go(group.id, 1, 1)

    everyone_has_a_go()
    edited = replace(lesson.experiment(), exact=Fraction(1, 9))
    with monkeypatch.context() as patch:
        patch.setattr(lesson, "__dict__", dict(vars(lesson)))
        lesson.experiment = edited
        assert not pool.samples(group.id, 1) and not pool.growth(group.id, 1)
        everyone_has_a_go()
        assert [sample.tally.goes for sample in pool.samples(group.id, 1)] == [10, 5, 1]
        assert report.standings(group.id, 1)[0].tally.goes == 10 and b"16 goes from before" in report.summary_csv(
            group.id
        )
        assert "10 goes from before" in show(Experiment(1), sam.owner).html
    assert pool.together(pool.samples(group.id, 1)).goes == pool.left_out(group.id, 1) == 16
