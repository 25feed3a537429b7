"""A class's own games: on the projector, in a spreadsheet and in a notebook."""

import csv
import io
import json
import re

import pytest

import cardlib
from cardlib import ColorAddict, Refusal
from cardlib.classroom import class_games, classes, erasure, merging, pupils, seating
from cardlib.classroom.classes import Stage
from cardlib.play import kept
from cardlib.play.table import Setup
from cardlib.storage.database import database
from cardlib.widgets import ClassBooks, ClassColorAddict, OpeningGame, Projector, Teacher, YourGames
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.play import recount
from tests.play.acting import play_the_opening, sentences


def figures(projector):
    projector.redraw()
    return [tuple(map(int, pair)) for pair in re.findall(r'cl-figure">(\d+) of (\d+)', projector.html)]


def play(screens, moves=1000):
    """Each makes their own moves at one table."""
    table = screens[0].table
    while not table.game.over and moves:
        entry = table.automatic(table.match.player_at(table.game.turn), 0)
        mover = next((screen for screen in screens if screen.me == entry.player), None)
        press(mover, "move", [entry.action, entry.saw]) if mover else table.submit(entry)
        for screen in screens:
            screen.look()
            screen.moved()
            screen.redraw()
        moves -= 1


def at_tables(group, lesson, kind, *names):
    people, teacher = enrol(group, *names), show(Teacher())
    press(teacher, "open", lesson)
    press(teacher, "opening")
    return people, [show(kind(), pupil.owner) for pupil in people], teacher


def test_the_projector_counts_the_classs_games_and_no_others(group):
    people, projector = enrol(group, "Sam", "Kim", "Ada"), show(Projector())
    group.open("05-getting-stuck")
    play_the_opening(show(OpeningGame(5), enrol(classes.create("6A"), "Lee")[0].owner))
    group.use()
    assert classes.find(group.id).stage == Stage.QUESTION
    records = [play_the_opening(show(OpeningGame(5), pupil.owner)) for pupil in people]
    turns = tuple(map(sum, zip(*(recount.stuck_turns(record, 0) for record in records), strict=True)))
    firsts = [recount.first_hand(record, 0) for record in records]
    stuck = sum(not any(recount.fits(card, top) for card in hand) for hand, top in firsts)
    assert figures(projector) == [turns, (stuck, 3)]
    assert "Sam" not in projector.html and "exact chance" not in projector.html
    assert "Sam" in press(projector, "whose", True)
    assert f"{stuck} of 3" in press(projector, "stage", int(Stage.RESULTS))
    press(projector, "stage", int(Stage.ANSWER))
    page = press(projector, "stage", int(Stage.GAMES))
    assert page.count("The exact chance for each: 19.9%") == page.count("no one exact chance") == 1
    group.open("05-getting-stuck")
    projector.redraw()
    assert "Sam" not in projector.html


def test_a_shared_tables_hands_reach_the_projector_only_when_its_game_is_over(group):
    people, screens, teacher = at_tables(group, "05-getting-stuck", ClassColorAddict, "Sam", "Kim", "Ada")
    projector, table = show(Projector()), screens[0].table
    press(teacher, "opening")
    assert list(seating.tables(group).values()) == [table.id]
    play(screens, 9)
    stuck = sum(move == "draw" for _seat, move in table.game.history)
    assert figures(projector) == [(stuck, 9), (0, 0)] and "cl-card" not in projector.html
    play(screens)
    assert figures(projector)[1][1] == 3 and "cl-card" in projector.html
    assert "On to the lesson" in show(Teacher()).html + press(teacher, "tab", "lessons")
    for pupil, screen in zip(people, screens, strict=True):
        counted = "You were stuck on {} of your {} turns.".format(
            *recount.stuck_turns(table.game.record(), screen.seat)
        )
        assert sentences(show(OpeningGame(5), pupil.owner))[0] == counted


def test_a_shared_tables_colour_cards_count_once(group):
    _people, screens, _teacher = at_tables(group, "07-colour-match", ClassBooks, "Sam", "Kim", "Ada")
    assert "Show the odds" not in screens[0].html and "Call the odds" not in screens[0].html
    play(screens)
    turned = screens[0].table.game.turned
    pairs = [one == other for one, other in zip(turned[::2], turned[1::2], strict=False)]
    assert figures(show(Projector()))[0] == (sum(pairs), len(pairs))
    [record] = cardlib.saved_games("books", group="5b")
    assert record["stacked"] and record["own"] == list(range(len(record["moves"])))


def test_a_latecomer_is_not_given_the_turns_or_the_first_hand_of_a_bot(group):
    _people, screens, _teacher = at_tables(group, "05-getting-stuck", ClassColorAddict, "Sam")
    play(screens, 6)
    [late] = enrol(group, "Kim")
    screens.append(show(ClassColorAddict(), late.owner))
    screens[0].look()
    play(screens, 3)
    [sentence] = sentences(show(OpeningGame(5), late.owner))
    assert "of your 1 turn." in sentence


def test_a_first_hand_stays_counted_when_a_bot_stands_in_and_its_moves_are_not_yours(group):
    [sam], [screen], _teacher = at_tables(group, "05-getting-stuck", ClassColorAddict, "Sam")
    table = screen.table
    seating.bench(sam, True)
    screen.look()
    while not table.game.over:
        table.submit(table.automatic(table.game.turn, 0))
    group.open("05-getting-stuck")
    before = figures(show(Projector()))
    screen.moved()
    screen.redraw()
    assert figures(show(Projector())) == before and [total for _hits, total in before] == [0, 1]
    assert not re.search("You (play|draw|pass|win|have no)", screen.html)
    [record] = cardlib.saved_games(ColorAddict, "5B")
    assert (record["own"], record["dealt_to"], record["lesson"]) == ([], [0], 5)


def test_what_a_bot_did_before_a_latecomer_took_its_seat_is_not_told_as_theirs(group):
    [sam], [first], _teacher = at_tables(group, "05-getting-stuck", ClassColorAddict, "Sam")
    table = first.table
    for _move in range(4):
        table.submit(table.automatic(table.game.turn, 0))
    [eve] = enrol(group, "Eve")
    late = show(ClassColorAddict(), eve.owner)
    first.look()
    first.moved()
    assert late.table.id == table.id and late.me in table.people
    for screen in (first, late):
        screen.redraw()
        assert re.search("A bot (plays|draws)", screen.html)
        assert not re.search("(Eve|Sam) (plays|draws)|You (play|draw)", screen.html)
    assert "Turns that a bot took in your seat are left out." in show(YourGames(5), sam.owner).html


def test_at_a_shared_table_calls_are_asked_only_while_the_others_play(group):
    people = enrol(group, "Sam", "Kim")
    setup = Setup("color-addict", {}, [None, "any_card"], calling=True)
    seating.deal(group, setup, [[pupil.id for pupil in people]])
    screens = [show(ClassColorAddict(), pupil.owner) for pupil in people]
    for _move in range(30):
        for screen in (screen for screen in screens if screen.asked):
            assert not screen.my_move
            press(screen, "call", {"call": json.dumps(screen.asked), "belief": 30})
        play(screens, 1)
    page = press(show(Projector()), "calls", True)
    assert len(class_games.calls(group.id)) >= 4 and "cl-calibration" in page and "Sam" not in page


def test_the_spreadsheet_has_each_pupils_own_turns_and_names_a_damaged_game(group):
    sly, kim = enrol(group, "=1+1", "Kim")
    record = play_the_opening(show(OpeningGame(5), sly.owner))
    play_the_opening(show(OpeningGame(5), kim.owner))
    database().rows("UPDATE games SET record = x'00' WHERE owner = ?", kim.owner)
    content, [damaged] = class_games.turns_csv(group.id, "color-addict")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert (sum(int(row["blocked"]) for row in rows), len(rows)) == recount.stuck_turns(record, 0)
    assert {(row["pupil"], row["lesson"]) for row in rows} == {("'=1+1", "5")} and damaged.startswith("Kim")


def test_games_follow_a_merge_and_go_with_a_deleted_pupil(group):
    sam, samuel, kim = enrol(group, "Sam", "Samuel", "Kim")
    for pupil in (sam, samuel, kim):
        play_the_opening(show(OpeningGame(5), pupil.owner))
    database().rows("INSERT INTO calls VALUES (?, 1, 1, 0, 0, 0, 'fits', '[]', 50, 1)", sam.owner)
    merging.merge(sam, samuel)
    assert len(cardlib.saved_games(ColorAddict, "5B", "Samuel")) == 2 and cardlib.saved_games(ColorAddict) == []
    erasure.erase_pupil(pupils.with_token(samuel.owner))
    assert [game.owner for game in kept.select("1")] == [kim.owner] and class_games.calls(group.id) == []
    assert database().rows("SELECT count(*) FROM tables") == [(1,)] and database().rows("SELECT * FROM calls") == []


@pytest.mark.parametrize("whose", [{"group": "9Z"}, {"group": "5B", "pupil": "Nobody"}, {"pupil": "Sam"}])
def test_an_unknown_class_or_pupil_is_refused(group, whose):
    with pytest.raises(Refusal):
        cardlib.saved_games(ColorAddict, **whose)
