"""Games as columns, and a game's best moment."""

import json
from math import sqrt

import numpy as np
import pytest

import cardlib
from cardlib import Books, ColorAddict, Match, Refusal, Unreadable, odds
from cardlib.coach.moments import best_moment, in_counts
from cardlib.coach.turns import Played
from tests.play import recount


@pytest.mark.parametrize("options", [{}, {"cards": 8, "players": 3}, {"level": "beginner", "players": 5}])
def test_color_addicts_columns_agree_with_the_records_text(options):
    games = cardlib.bot_games(ColorAddict, 20, seed=1, **options)
    rows = cardlib.turns(games)
    assert len(rows["game"]) == sum(len(game.history) for game in games)
    for number, game in enumerate(games):
        own = {name: column[rows["game"] == number] for name, column in rows.items()}
        for place, (seat, top, hand, move) in enumerate(recount.color_addict_turns(game.record())):
            fitting = sum(recount.fits(card, top) for card in hand)
            wanted = [seat, top, " ".join(hand), len(hand), fitting, not fitting, move.split()[0]]
            names = ("seat", "to_match", "hand", "held", "fitting", "blocked", "move")
            assert [own[name][place] for name in names] == wanted
            assert own["top"][place] in (top, "joker")
        assert list(own["turn"][own["seat"] == 1]) == list(range(sum(own["seat"] == 1)))


def test_the_columns_of_books_account_for_every_card_and_book():
    games = cardlib.bot_games(Books, 30, seed=2)
    rows = cardlib.turns(games)
    assert rows["stolen"].sum() > 10 and rows["ace"].sum() > 10
    for number, game in enumerate(games):
        in_game, events = rows["game"] == number, game.view(0).events
        assert " ".join(rows["colours"][in_game]).split() == game.turned
        assert in_game.sum() == sum(move in ("draw", "take") for _seat, move in game.history)
        for seat in range(3):
            own = in_game & (rows["seat"] == seat)
            assert len(game.hands[seat]) == 10 + rows["ace"][own].sum() - 4 * rows["books"][own].sum()
            lost = sum(event.count for event in events if event.victim == seat)
            assert len(game.books[seat]) == rows["books"][own].sum() + rows["stolen"][own].sum() - lost


def test_first_turns_are_fresh_deals_and_later_turns_are_not():
    rows = cardlib.turns(cardlib.bot_games(ColorAddict, 1500, seed=3, players=3, cards=8))
    p, first = float(odds.blocked()), rows["blocked"][(rows["turn"] == 0) & (rows["seat"] == 0)]
    assert abs(first.mean() - p) < 3 * sqrt(p * (1 - p) / len(first))
    assert rows["blocked"].mean() > p + 0.05


def test_games_records_matches_and_one_alone_are_all_read():
    [game] = cardlib.bot_games(Books, 1, seed=4)
    match = Match(Books, rounds=2, seed=1)
    match.games[0] = game
    wanted = cardlib.turns([game])
    for given in (game, game.record(), json.loads(json.dumps([game.record()])), iter([game]), match, [match.record()]):
        assert all(np.array_equal(column, wanted[name]) for name, column in cardlib.turns(given).items())


def test_no_games_and_an_unfinished_game_have_true_columns():
    assert {len(column) for column in cardlib.turns([]).values()} == {0}
    assert {"blocked", "ace"} <= cardlib.turns([]).keys()
    game = Books(seed=1)
    game.play("take")
    assert list(cardlib.turns([Books(seed=2), game])["game"]) == [1]


def test_a_downloaded_games_own_turns_leave_out_the_stand_ins():
    record = cardlib.bot_games(ColorAddict, 1, seed=5)[0].record() | {"seat": 1, "stood_in": [1]}
    assert list(cardlib.turns(record)["own"][:6]) == [False, False, False, True, False, True]


@pytest.mark.parametrize(
    "change",
    [
        {"moves": [[0, "play red/red"]] * 2},
        {"moves": [[9, "draw"]]},
        {"shuffles": []},
        {"format": 99},
        {"own": "x"},
        {"seat": "x"},
        None,
    ],
)
def test_a_bad_record_is_named(change):
    good = ColorAddict(seed=1).record()
    with pytest.raises(Unreadable, match=r"games\[2\] cannot be read"):
        cardlib.turns([good, good, change and good | change])


def test_two_kinds_of_game_are_refused():
    with pytest.raises(Refusal, match="Game 1 is Books"):
        cardlib.turns([ColorAddict(), Books()])


def test_the_moment_in_color_addict_counts_the_cards_that_fit_a_top_card_which_was_followed():
    for game in cardlib.bot_games(ColorAddict, 30, seed=6, players=3, cards=8, colours=6, jokers=3):
        record = game.record() | {"seat": 0}
        played = Played.of(record)
        moment = best_moment(played)
        top, card = moment.cards
        others = list(record["shuffles"][0])
        others.remove(top)
        assert f"one of {sum(recount.fits(other, top) for other in others)} cards in {len(others)}," in moment.words
        assert record["moves"][moment.step][0] == 0 and recount.fits(card, top)
        assert in_counts([played]) == "You were stuck on {} of your {} turns.".format(*recount.stuck_turns(record, 0))


def test_the_moment_in_books_counts_the_unseen_cards():
    checked = 0
    for game in cardlib.bot_games(Books, 60, seed=7, players=2):
        moment = best_moment(Played.of(game.record() | {"seat": 0}))
        then = moment and cardlib.replay(game.record(), moment.step)
        if not then or len(then.record()["shuffles"]) > 2:
            continue
        taken = {event.cards[0] for event in then.view(0).events if event.kind == "take"}
        unseen = [card for card in then.pile + list(set(then.hands[1]) - taken) if card[0] != "A"]
        outs = sum([held.rank for held in then.hands[0]].count(card.rank) == 3 for card in unseen)
        assert (f"one of {outs} cards" if outs > 1 else "1 card") + f" in {len(unseen)}," in moment.words
        checked += 1
    assert checked > 10


def test_a_quick_deal_is_simulated_as_it_is_played():
    runs = cardlib.simulate(ColorAddict, 20_000, seed=1, players=3, cards=8)
    moves = np.array([len(game.history) for game in cardlib.bot_games(ColorAddict, 600, seed=1, players=3, cards=8)])
    assert abs(runs.moves.mean() - moves.mean()) < 3 * moves.std() / sqrt(len(moves))


def test_the_expert_finishes_a_quick_game_of_two():
    assert all(game.over for game in cardlib.bot_games(ColorAddict, 10, seed=1, bots="expert", cards=5))
