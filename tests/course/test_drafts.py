"""What is half done is kept, and nothing stands beside an entry that it was not said of."""

import asyncio
import re

import pytest

from cardlib import Deck, exercises
from cardlib.classroom import classes
from cardlib.classroom.classes import Stage
from cardlib.exercises import Choice, Fill, Number, Order, Pick
from cardlib.exercises.writing import plain
from cardlib.locale import speaking
from cardlib.storage import pieces, progress
from cardlib.storage.decks import set_house_deck
from cardlib.widgets import Ask, Experiment, Explain, Footer, Practice, Prediction, Questions, Reveal
from tests.classroom.people import enrol
from tests.course.lessons import answer
from tests.driving import TOKEN, press, show


def first_of(sort):
    """The lesson and the place of the first usual question of this type."""
    for lesson in exercises.lessons():
        for place, kind in enumerate(kind for kind in lesson.kinds if not kind.stretch):
            if isinstance(kind.draw(0), sort):
                return lesson.number, place
    raise LookupError(sort)


def opened_at(sort):
    number, place = first_of(sort)
    screen = show(Questions(number))
    press(screen, "open", place)
    return screen, place


def type_in(screen, **fields):
    """As the browser does at each key."""
    key = re.search(r'data-draft\S* data-key="([^"]+)"', screen.html)
    assert key, "nothing is sent until the form is"
    return press(screen, "draft", [key[1], fields])


def half_do(screen):
    if isinstance(screen.question, Number):
        return type_in(screen, entry="3/")
    if isinstance(screen.question, Fill):
        return type_in(screen, **{next(iter(screen.question.blanks)): "2/5"})
    press(screen, "choose", 1)
    return press(screen, "choose", 0)


def entered(html):
    return re.findall(r'<input[^>]* value="([^"]+)"', html) + re.findall(r'"(\d+)" aria-pressed="true"(?! aria)', html)


@pytest.mark.parametrize("sort", [Number, Fill, Pick, Order])
def test_an_entry_outlasts_a_reload_another_question_and_another_language(sort):
    screen, place = opened_at(sort)
    half_done = half_do(screen)
    assert entered(half_done)
    assert show(Questions(screen.number)).html == half_done
    press(screen, "open", 1 if place == 0 else 0)
    assert press(screen, "open", place) == half_done
    with speaking("fr"):
        assert entered(show(Questions(screen.number)).html) == entered(half_done)
    assert not progress.work(TOKEN, screen.number)[screen.kind.id].actions, "it is no answer yet"


def test_an_entry_is_one_pupils_and_goes_when_they_start_again():
    screen, place = opened_at(Number)
    half_do(screen)
    assert not entered(press(show(Questions(screen.number), "cd" * 16), "open", place))
    press(show(Footer(screen.number)), "forget")
    assert not entered(press(screen, "open", place))


def test_picks_are_not_carried_over_to_other_cards():
    screen, _place = opened_at(Pick)
    before = screen.question.values
    half_do(screen)
    set_house_deck(Deck.standard(colours=["red", "green", "pink", "grey", "black", "brown"]))
    after = show(Questions(screen.number))
    assert after.question.values != before
    assert not entered(after.html)


def test_typing_in_a_tab_that_was_left_behind_catches_it_up():
    old, _place = opened_at(Number)
    new = show(Questions(old.number))
    answer(new, new.question.answer)
    press(new, "another")
    type_in(new, entry="12")
    assert "another window" in type_in(old, entry="7")
    assert entered(show(Questions(old.number)).html) == ["12"]


def test_practice_comes_back_to_a_solution_that_was_being_read():
    screen = show(Practice(), lesson="7")
    answer(screen, screen.question.answer)
    again = show(Practice())
    assert again.kind is screen.kind
    assert "data-solution" in again.html


def test_a_verdict_is_not_left_under_an_entry_that_has_changed():
    screen, _place = opened_at(Number)
    assert "Not yet" in answer(screen, screen.question.mistakes[0].value)
    type_in(screen, entry=str(screen.question.answer))
    for html in (screen.html, show(Questions(screen.number)).html):
        assert "Not yet" not in html
        assert screen.question.mistakes[0].feedback in html


@pytest.mark.parametrize("sort", [Number, Fill, Choice])
def test_show_me_how_leaves_no_old_verdict(sort):
    screen, _place = opened_at(sort)
    if sort is Fill:
        press(screen, "type", dict.fromkeys(screen.question.blanks, "0"))
    else:
        answer(screen, screen.question.mistakes[0].value)
    assert "Not yet" in press(screen, "hint")
    for html in (press(screen, "solution"), show(Questions(screen.number)).html):
        assert "data-solution" in html
        assert "Not yet" not in html


def test_feedback_follows_a_change_of_language():
    screen, _place = opened_at(Number)
    english = screen.question.mistakes[0].feedback
    assert english in answer(screen, screen.question.mistakes[0].value)
    with speaking("fr"):
        french = show(Questions(screen.number))
    assert french.question.mistakes[0].feedback in french.html
    assert english not in french.html


@pytest.mark.parametrize(
    ("typed", "first", "then", "told"),
    [
        ("1,250", "en", "fr", "J’ai lu 1 250"),
        ("1,350", "fr", "en", "I read that as 1.35"),
        ("8:2", "fr", "en", "I read that as 4"),
    ],
)
def test_an_answer_keeps_its_meaning_after_a_change_of_language(typed, first, then, told):
    def hands(_rng):
        return Number(prompt="?", answer=1250)

    with speaking(first):
        press(show(Ask(hands)), "type", {"entry": typed})
    with speaking(then):
        assert told.replace(" ", "") in re.sub(r"\s", "", plain(show(Ask(hands)).verdict.read))


def test_a_draft_keeps_its_meaning_after_a_change_of_language():
    with speaking("fr"):
        type_in(opened_at(Number)[0], entry="1,250")
    assert entered(opened_at(Number)[0].html) == ["1.250"]


def test_a_key_in_an_old_tab_leaves_the_boxes_that_another_has_filled():
    (old, _place), (new, _place) = opened_at(Fill), opened_at(Fill)
    first, second, *_rest = old.question.blanks
    type_in(new, **{second: "2/5"})
    assert entered(type_in(old, **{first: "1"})) == ["1", "2/5"]


def test_a_teachers_own_question_keeps_its_entry_too():
    def halves(_rng):
        return Number(prompt="Half of 8?", answer=4)

    type_in(show(Ask(halves)), entry="fo")
    assert entered(show(Ask(halves)).html) == ["fo"]


@pytest.mark.parametrize(("number", "goes"), [(7, 1), (7, 100), (16, 1)])
def test_the_cards_of_the_last_go_are_still_on_the_table_after_a_reload(number, goes):
    press(screen := show(Experiment(number)), "run", 1)
    assert press(screen, "run", goes) == show(Experiment(number)).html


def sentences(owner=TOKEN, lesson=7):
    return [piece.text for piece in pieces.of(owner, lesson)]


def test_half_a_sentence_is_kept_and_is_not_called_saved():
    press(screen := show(Explain(7)), "write", {"sentence": "Reds"})
    assert "Saved." not in type_in(screen, sentence="Reds are  ")
    assert ">Reds are  </textarea>" in show(Explain(7)).html
    assert sentences() == ["Reds"]


def test_the_youngest_find_their_own_words_open_and_their_tapped_reason_in_french():
    type_in(screen := show(Explain(1)), sentence="bec")
    assert re.search("<details[^>]* open", show(Explain(1)).html)
    press(screen, "reason", 0)
    with speaking("fr"):
        french = show(Explain(1)).html
    assert 'aria-pressed="true"' in french
    assert "I counted" not in french


@pytest.fixture
def sam():
    group = classes.create("5B")
    group.open("07-colour-match")
    [pupil] = enrol(group, "Sam")
    press(show(Prediction(7), pupil.owner), "predict", 0)
    return pupil


@pytest.mark.parametrize("stages", [[Stage.ANSWER], [Stage.ANSWER, Stage.GUESSES]])
def test_a_reason_stands_once_the_class_has_been_shown_the_answer(sam, stages):
    press(screen := show(Explain(7), sam.owner), "write", {"sentence": "Before"})
    for stage in stages:
        sam.group().show(stage)
    assert "first thoughts stay" in press(screen, "write", {"sentence": "After"})
    assert sentences(sam.owner) == ["Before"]


def test_a_reason_that_was_typed_before_the_reveal_can_be_saved_as_it_was(sam):
    type_in(screen := show(Explain(7), sam.owner), sentence="One red is gone")
    sam.group().show(Stage.ANSWER)
    assert "not among your first thoughts" in type_in(screen, sentence="One red is gone, so 7/47")
    press(screen, "write", {"sentence": "One red is gone, so 7/47"})
    assert sentences(sam.owner) == []
    press(show(Explain(7), sam.owner), "write", {"sentence": "One red is gone"})
    assert sentences(sam.owner) == ["One red is gone"]


def test_a_pupil_who_was_waiting_for_the_answer_still_is_after_a_reload(sam):
    async def reload_and_wait():
        press(first := show(Reveal(7), sam.owner), "reveal")
        first.close()
        second = show(Reveal(7), sam.owner)
        assert "Your teacher will show" in second.html
        sam.group().show(Stage.ANSWER)
        await asyncio.wait_for(second._tasks["wait"], 20)
        assert "cl-gate" not in second.html

    asyncio.run(reload_and_wait())


def test_a_slip_to_another_lesson_and_back_gives_a_waiting_pupil_nothing(sam):
    press(show(Reveal(7), sam.owner), "reveal")
    sam.group().open("08-blocked")
    meanwhile = show(Reveal(7), sam.owner)
    assert not meanwhile.revealed
    assert "Your teacher will show" not in meanwhile.html
    sam.group().open("07-colour-match")
    assert "Your teacher will show" in show(Reveal(7), sam.owner).html
    sam.group().switch("holding", False)
    assert show(Reveal(7), sam.owner).revealed
