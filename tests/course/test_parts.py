import asyncio
from fractions import Fraction

import pytest
from traitlets import TraitError

from cardlib import Deck, exercises
from cardlib.classroom import classes, pupils
from cardlib.exercises import Function, Mistake, Number, Parts, Probability, mistakes
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.storage.decks import set_house_deck
from cardlib.widgets import Ask, Experiment, Footer, Header, Prediction, Questions, Reveal
from cardlib.widgets.course import experiment
from cardlib.widgets.course.part import laid_out
from tests.course.lessons import answer
from tests.driving import TOKEN, press, show

from parts.lesson01.screens import FourWays


def chance(rng):
    return Probability(
        prompt="How likely?",
        answer=Fraction(45, 109),
        mistakes=[mistakes.overlap_twice(Fraction(49, 109))],
        hint="Draw a grid.",
        solution="Count the lit cards.",
    )


def pairs(n):
    return n * (n - 1) // 2


def ordered(n):
    return n * (n - 1)


def code(rng):
    return Function(prompt="Count pairs.", answer=pairs, mistakes=[Mistake(ordered, "Order!")], cases=[(2,), (5,)])


def steps():
    return database().rows("SELECT action, mistake FROM steps ORDER BY id")


def test_feedback_then_a_hint_then_the_solution():
    screen = show(Ask(chance))
    assert "109" not in press(screen, "solution") and "grid" not in screen.html
    assert "counted those twice" in answer(screen, "49/109") and "grid" not in screen.html
    assert "lit cards" not in press(screen, "solution")
    assert "grid" in press(screen, "hint") and "lit cards" not in screen.html
    assert "lit cards" in press(screen, "solution")
    answer(screen, "45/109")
    assert steps() == [("wrong", "overlap-twice"), ("hint", None), ("solution", None)]


@pytest.mark.parametrize("entry", ["", "<img src=x>", "9^9^9", "0.4", "41.3", "1" * 5000])
def test_what_cannot_be_judged_costs_no_attempt(entry):
    html = answer(show(Ask(chance)), entry)
    assert "did not count" in html and "<img" not in html and not steps()


def test_a_reload_keeps_the_entry_and_its_feedback_and_a_repeat_counts_once():
    answer(show(Ask(chance)), "49/109")
    again = show(Ask(chance))
    assert 'value="49/109"' in again.html and "counted those twice" in again.html
    answer(again, "49/109")
    assert len(steps()) == 1


def test_a_function_is_chosen_on_the_page_and_written_only_in_a_notebook():
    screen = show(Ask(code))
    assert screen.html.count("def pairs(n):") == 2 and "ordered" not in screen.html
    press(screen, "type", {"entry": "lambda n: 1"})
    assert screen.check(lambda n: None) is None
    assert "ZeroDivisionError" in screen.check(lambda n: n / 0) and not steps()
    assert "pairs(2) gives 2, but should give 1" in screen.check(lambda n: n * n - n) and "Order!" in screen.html
    assert 'data-verdict="true"' in screen.check(lambda n: sum(range(n)))
    assert [action for action, _ in steps()] == ["wrong", "right"]
    assert 'data-verdict="true"' in Ask(code).check(pairs)


def test_neighbours_get_other_questions_and_so_does_another_one():
    mine, theirs = show(Questions(1)), show(Questions(1), "cd" * 16)
    first = mine.question
    assert first.options != theirs.question.options
    answer(mine, first.answer)
    press(mine, "another")
    assert mine.question.options != first.options and "data-solution" not in mine.html
    assert show(Questions(1)).question.options == mine.question.options


def test_questions_use_the_house_deck_or_say_that_they_cannot():
    set_house_deck(Deck.standard(5))
    assert set(show(Questions(1)).question.options) <= set(Deck.standard(5))
    set_house_deck(Deck(["red/red"] * 8))
    assert "uses the standard deck" in show(Questions(1)).html


def test_the_first_prediction_stands():
    screen = show(Prediction(1))
    assert "cl-gate" in press(screen, "predict", 99)
    press(screen, "predict", 1)
    press(screen, "predict", 2)
    assert progress.prediction(TOKEN, 1) == "half"


def test_the_experiment_keeps_its_goes_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(experiment, "MOST_GOES", 150)
    screen = show(Experiment(1))
    for goes in (1, 10, 7, 100):
        press(screen, "run", goes)
    assert f"{sum(progress.trials(TOKEN, exercises.lesson(1)))} out of 111" in show(Experiment(1)).html
    press(screen, "run", 100)
    assert "plenty" in press(screen, "run", 1) and len(progress.trials(TOKEN, exercises.lesson(1))) == 150


def test_a_remark_has_a_line_of_its_own():
    assert "</b></div><div>Cards that fit: " in press(show(Experiment(8)), "run", 1)


def test_an_exact_value_of_zero_is_called_impossible():
    press(show(Prediction(6)), "predict", 0)
    assert "Out with no ace turn: 0 (impossible)." in press(show(Reveal(6)), "reveal")


def test_the_answer_waits_for_the_prediction_and_for_the_teacher():
    async def lesson():
        trying, reveal = show(Experiment(1)), show(Reveal(1))
        assert "cl-gate" in press(reveal, "reveal")
        press(show(Prediction(1)), "predict", 0)
        progress.hold(TOKEN, 1)
        assert (
            "Your teacher" in press(reveal, "reveal")
            and "11 of the 15" not in reveal.html
            and "73.3" not in trying.html
        )
        progress.hold(TOKEN, 1, back=False)
        await asyncio.wait_for(reveal._tasks["wait"], 20)
        assert "cl-gate" not in reveal.html and "11 of the 15" in reveal.html and "73.3" in trying.html

    asyncio.run(lesson())


def test_starting_again_clears_this_pupils_page_but_not_their_guess():
    header, guess, wires = show(Header(1)), show(Prediction(1)), show(FourWays())
    press(guess, "predict", 0)
    press(wires, "set", ["word", "red"])
    progress.predict("cd" * 16, 1, "few")
    progress.predict(TOKEN, 2, "x")
    assert "cl-done" in header.html
    press(show(Footer(1)), "forget")
    assert "cl-gate" not in guess.html and "cl-done" not in wires.html and header.html.count("cl-done") == 1
    assert progress.prediction("cd" * 16, 1) and progress.prediction(TOKEN, 2)


def test_the_parts_have_traits_that_can_be_observed_and_not_set():
    guess, trying, reveal, asking = (show(part(1)) for part in (Prediction, Experiment, Reveal, Questions))
    seen = []
    trying.observe(lambda _change: seen.append((trying.successes, trying.goes)), "goes")
    assert (guess.guess, trying.goes, reveal.revealed, asking.solved) == (None, 0, False, 0)
    press(guess, "predict", 1)
    press(trying, "run", 10)
    press(reveal, "reveal")
    answer(asking, asking.question.answer)
    assert (guess.guess, reveal.revealed, asking.solved) == ("half", True, 1)
    assert seen == [(sum(progress.trials(TOKEN, exercises.lesson(1))), 10)] and "goes" not in trying.get_state()
    with pytest.raises(TraitError):
        reveal.revealed = False


def test_words_and_numbers_that_are_dealt_stand_apart():
    assert "<span>1</span><span>10</span><span>ace</span>" in laid_out({"Drawn": [1, 10, "ace"]})


def guessing(prompt, options=("red", "blue"), token=TOKEN):
    guess = exercises.Choice(prompt=prompt, options=list(options), answer=options[0])
    return show(Prediction(exercises.Lesson("51-mine", prediction=guess)), token)


@pytest.mark.parametrize("rewritten", [("Which is rarer?",), ("Which?", ("green", "pink"))], ids=["words", "options"])
def test_an_author_tries_a_guess_again_once_for_each_rewriting(rewritten):
    press(guessing("Which?"), "predict", 0)
    assert "Your guess is in" in press(guessing("Which?"), "predict", 1)
    assert progress.prediction(TOKEN, 51) == "red"
    screen = guessing(*rewritten)
    assert "has been rewritten" in screen.html
    assert "cl-gate" not in screen.html
    assert "Your guess is in" in press(screen, "predict", 1)
    press(screen, "predict", 0)
    assert progress.prediction(TOKEN, 51) == screen.lesson.prediction().values[1]


def test_in_a_class_the_first_guess_stands_though_it_is_rewritten():
    ada = pupils.join(classes.create("5B"), "Ada", "her tablet").owner
    press(guessing("Which?", token=ada), "predict", 0)
    assert "Your guess is in" in press(guessing("Which is rarer?", token=ada), "predict", 1)
    assert progress.prediction(ada, 51) == "red"


def test_a_part_that_may_follow_from_an_unread_one_is_not_called_wrong():
    each, both = Number(prompt="One, in pounds.", answer=Fraction(3, 5)), Number(prompt="Ten.", answer=6)
    question = Parts(prompt="", parts=[each, both], follows={"ii": "10 × i"})
    assert question.grade(["60p", "6"])[1] == 1 and question.grade(["70p", "7"])[1] == Fraction(1, 2)
    assert [one.outcome for one in question.marked_parts(["seven-ish!?x", "7"]).values()] == ["unread", "unread"]
