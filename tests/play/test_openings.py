"""The games with which lessons open: their deals, their counts, and their screens."""

import re
import time
import zlib
from dataclasses import replace
from math import sqrt
from random import Random

import pytest
from ipywidgets import Widget

import cardlib
from cardlib import Refusal, exercises
from cardlib.coach.turns import Played
from cardlib.exercises import Lesson
from cardlib.play import kept, openings
from cardlib.play.counts import counts_of
from cardlib.play.openings import Opening
from cardlib.play.table import Table
from cardlib.storage import progress, siblings
from cardlib.storage.database import database
from cardlib.widgets import OpeningGame, YourGames
from tests.driving import TOKEN, press, show
from tests.play import recount
from tests.play.acting import act, play_the_opening, sentences

WITH_AN_OPENING = (1, 3, 4, 5, 6, 7, 8, 9, 10, 14, 15, 16, 17)


def played_by_bots(opening, seed):
    table = Table(replace(opening.setup(1), seed=seed))
    while not table.game.over:
        table.judge(table.automatic(table.game.turn, 0))
    return table


@pytest.fixture(autouse=True)
def close_the_screens():
    """Or a later test's screens would be taken for more of the same page."""
    yield
    Widget.close_all()


def test_thirteen_lessons_have_one():
    assert (
        tuple(lesson.number for lesson in exercises.lessons() if openings.of_lesson(lesson.number)) == WITH_AN_OPENING
    )


@pytest.mark.parametrize("number", [1, 3, 4, 5, 7, 8, 10])
def test_a_lessons_games_estimate_its_own_experiments_chance(number):
    exact = [count.exact for count in counts_of(openings.of_lesson(number)) if count.exact is not None]
    assert exact == [exercises.lesson(number).experiment().exact]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chosen", "games"),
    [
        ({"about": "stuck"}, 1200),
        ({"about": "stuck", "top": "red/blue", "turns": 1}, 2000),
        ({"about": "fits", "top": "red/blue", "colours": 4, "jokers": 0, "players": 2, "turns": 1}, 1500),
        ({"about": "fits", "top": "red/red", "level": "beginner", "turns": 1}, 1500),
        ({"about": "fits", "top": "joker", "deck": ["joker"] * 3 + ["red/blue"] * 9, "turns": 1}, 20),
        ({"about": "agree", "top": "red/red", "deck": ["red/red"] * 4 + ["red/blue"] * 9, "turns": 1}, 1500),
        ({"about": "agree", "turns": 1}, 1500),
        ({"about": "books", "turns": 1}, 2500),
        ({"about": "match"}, 800),
        ({"about": "primaries"}, 1000),
        ({"about": "primaries", "colours": 3, "sequence": "time"}, 500),
    ],
    ids=str,
)
def test_a_count_beside_an_exact_chance_estimates_that_chance(chosen, games):
    opening = Opening.of(**chosen)
    records = [played_by_bots(opening, seed).game.record() for seed in range(games)]
    played = [Played.of(record | {"seat": seed % record["options"]["players"]}) for seed, record in enumerate(records)]
    for count in (count for count in counts_of(opening) if count.exact is not None):
        hits, p = [case.hit for game in played for case in count.cases(game)], float(count.exact)
        assert len(hits) >= games
        assert abs(sum(hits) / len(hits) - p) <= 3 * sqrt(p * (1 - p) / len(hits)), count.key


def test_stacked_hands_bring_books_and_steals_early_and_no_chance_is_given_for_them():
    opening = Opening.of("match")
    games = [played_by_bots(opening, seed).game for seed in range(100)]
    assert min(len(game.turned) for game in games) >= 3
    assert sum(any(event.kind == "steal" for event in game.view(0).events) for game in games) > 60
    assert {
        sum(move in ("draw", "take") for _seat, move in game.history) for game in games if game.ending == "time"
    } == {18}
    assert [count.key for about in ("match", "steals") for count in counts_of(Opening.of(about)) if count.exact] == [
        "pairs"
    ]


@pytest.mark.parametrize("players", range(2, 7))
def test_any_number_can_be_dealt_stacked_hands(players):
    assert len(played_by_bots(Opening.of("steals", players=players), 1).game.turned) >= players


def test_what_a_seed_stacks_is_part_of_the_format():
    dealt = [Table(replace(openings.of_lesson(n).setup(n), seed=1)).game.record()["shuffles"] for n in (7, 8)]
    assert zlib.crc32(repr(dealt).encode()) == 99800320


@pytest.mark.parametrize(
    "chosen",
    [{"about": "luck"}, {"seed": 1}, {"level": "experienced"}, {"top": "red/grey", "colours": 4}, {"turns": 0}],
    ids=str,
)
def test_a_bad_opening_is_refused_in_its_cell(chosen):
    with pytest.raises(Refusal):
        OpeningGame(Lesson("51-mine"), **chosen)


def test_a_teachers_own_lesson_takes_one_line():
    screen = show(OpeningGame(Lesson("51-mine")))
    assert "cl-gate" not in screen.html
    assert press(screen, "play").count("data-card=") == 3


def test_it_can_be_skipped_and_then_says_nothing_of_games():
    press(show(OpeningGame(5)), "skip")
    again = show(OpeningGame(5))
    assert "You can play later" in again.html and not sentences(again)
    assert "You have not played" in show(YourGames(5)).html
    assert database().rows("SELECT * FROM tables") == []


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("number", WITH_AN_OPENING)
def test_each_can_be_played_and_its_exact_chance_waits_for_the_reveal(number, language):
    cardlib.set_language(language)
    screen = show(OpeningGame(number))
    assert 'data-do="hint"' not in press(screen, "play") and "%" not in re.sub("<[^>]*>", "", screen.html)
    play_the_opening(screen)
    assert sentences(screen) and "%" not in re.sub("<[^>]*>", "", screen.html + show(YourGames(number)).html)
    progress.reveal(TOKEN, number)
    assert ("%" in re.sub("<[^>]*>", "", show(YourGames(number)).html)) == (number not in (1, 6, 16, 17))


def test_lesson_5s_figures_and_hands_are_those_of_the_records():
    screen = show(OpeningGame(5))
    records = [play_the_opening(screen) for _game in range(8)]
    stuck, turns = map(sum, zip(*(recount.stuck_turns(record, 0) for record in records), strict=True))
    firsts = [recount.first_hand(record, 0) for record in records]
    stuck_first = sum(not any(recount.fits(card, top) for card in hand) for hand, top in firsts)
    assert sentences(show(OpeningGame(5))) == [
        f"You were stuck on {stuck} of your {turns} turns.",
        f"First hands with no card for the first top card: {stuck_first} of 8.",
    ]
    assert all(cardlib.ColourCard(card).name in screen.html for card in firsts[-1][0])
    assert len(database().rows("SELECT * FROM tables")) == 1


@pytest.mark.parametrize("number", [7, 9])
def test_the_colour_cards_counted_are_those_of_the_records(number):
    screen, size, groups, stole, turned = show(OpeningGame(number)), 2 if number == 7 else 3, [], 0, 0
    for _game in range(12):
        record = play_the_opening(screen)
        events = cardlib.replay(record).view(0).events
        colours = recount.colour_cards(record, [event.seat for event in events if event.kind == "book"])
        groups += [set(group) for group in zip(*[iter(colours)] * size, strict=False)]
        story = "".join(
            {"draw": " ", "take": " ", "book": "b", "steal": "s"}.get(e.kind, "") for e in events if e.seat == 2
        )
        stole, turned = stole + len(re.findall(r"b\S*s\S*", story)), turned + len(re.findall(r"b\S*", story))
    alike, primaries = sum(len(group) == 1 for group in groups), groups.count({"red", "yellow", "blue"})
    wanted = [(primaries, len(groups))] * (number == 9) + [(alike, len(groups)), (stole, turned)]
    assert [tuple(map(int, re.findall(r"\d+", words))) for words in sentences(screen)] == wanted


def test_an_abandoned_game_counts_its_turns_and_can_be_taken_up():
    screen, rng = show(OpeningGame(5)), Random(1)
    press(screen, "play")
    act(screen, rng)
    act(screen, rng)
    hand = screen.view.hand
    assert show(OpeningGame(5)).view.hand == hand
    press(screen, "skip")
    again = show(OpeningGame(5))
    assert "of your 2 turns" in again.html and "1 is not finished" in again.html
    press(again, "play")
    assert again.view.hand == hand


def test_a_tab_that_is_behind_takes_no_turn_away():
    first = show(OpeningGame(5))
    press(first, "play")
    second = show(OpeningGame(5))
    record = play_the_opening(first)
    second._kept_at = None
    second.moved()
    [game] = kept.select("1")
    assert game.finished and game.as_record()["moves"] == record["moves"]


def test_games_of_an_opening_that_was_since_edited_are_not_mixed_in():
    lesson = Lesson("51-mine")
    play_the_opening(show(OpeningGame(lesson, about="stuck")))
    edited = show(OpeningGame(lesson, about="stuck", jokers=0))
    assert not sentences(edited)
    play_the_opening(edited)
    assert "From 1 game." in edited.html and "From 1 game." in show(YourGames(lesson)).html


def test_each_child_of_one_browser_has_their_own_games():
    screen = show(OpeningGame(5))
    play_the_opening(screen)
    theirs, sibling = sentences(screen), siblings.find_or_add(TOKEN, "Kim")
    screen.turn_to_child(sibling)
    screen.redraw()
    assert not sentences(screen)
    siblings.move_lesson(5, TOKEN, sibling)
    assert sentences(show(OpeningGame(5))) == theirs
    assert database().rows("SELECT * FROM saves WHERE owner = ? AND name LIKE 'table:%'", TOKEN) == []


def test_a_damaged_game_is_named_and_the_others_are_counted():
    screen = show(OpeningGame(5))
    play_the_opening(screen)
    play_the_opening(screen)
    database().rows("UPDATE games SET record = x'00', at = ? WHERE table_id = 1", time.mktime((2026, 3, 4, *[5] * 6)))
    page = show(OpeningGame(5)).html
    assert "The game saved at 2026-03-04" in page and "From 1 game." in page


def test_the_lessons_settings_cannot_be_changed_from_a_browser():
    screen = show(OpeningGame(5))
    press(screen, "play")
    table = screen.table
    for action, value in (("settings", True), ("deal", None), ("level", "beginner"), ("play", None), ("hint", None)):
        press(screen, action, value)
    assert screen.table is table and screen.draft is None and screen.hint is None


@pytest.mark.parametrize(("game", "lessons"), [("color-addict", [1, 3, 4, 8, 15]), ("books", [1, 3, 6, 9, 10])])
def test_each_age_is_led_to_a_lesson_for_it(game, lessons):
    assert [openings.lesson_for(age, game).number for age in (8, 10, 12, 14, 16)] == lessons
