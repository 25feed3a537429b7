from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from cardlib import Books, ColorAddict, ColourCard, odds
from cardlib.coach.books import next_draw, next_steal
from cardlib.coach.color_addict import could_be, follows, lacks, next_follows
from cardlib.games.bots.memory import unseen_colour_cards
from tests.coach.calibration import compare, drawing, following
from tests.coach.playing import TABLES, at_random, stacked, turns


def test_a_first_hand_has_the_chance_that_the_lesson_counts():
    view = ColorAddict(3, seed=2).view(0)
    card = next(card for card in view.hand if not card.is_joker)
    seen = [view.top, *(other for other in view.hand if other != card)]
    assert next_follows(view, [card])[card] == odds.fits(card, 3, seen=seen)


def test_a_stuck_player_can_follow_only_with_the_card_just_drawn():
    deal = ["red/blue", "pink/grey", "blue/red", "pink/pink", "black/black", "grey/grey", "joker", "red/red"]
    game = ColorAddict(2, shuffle=stacked(*deal))
    game.play("play red/blue")
    game.play("draw")
    [chance] = next_follows(game.view(0), [ColourCard("blue/red")]).values()
    # 36 cards have red or blue, and 10 are jokers. Four of those are seen, and three other cards are in that hand.
    assert chance == Fraction(36 + 10 - 4, 105 - 3)
    assert "63/63 × 62/62 × 61/61 × 60/102" in repr(chance.working())


def test_the_count_agrees_with_listing_every_hand_that_the_clues_allow():
    with_clues = 0
    for seed in range(6):
        game = ColorAddict(2, seed=seed, colours=5, jokers=1)
        for seat, _move in turns(game, seed=seed):
            view = game.view(seat)
            unseen, hand = unseen_colour_cards(view), lacks(view, 1 - seat)
            if unseen.total() ** len(hand) < 8000:
                allowed = [h for h in permutations(unseen.elements(), len(hand)) if all(map(could_be, h, hand))]
                fitting = sum(any(card.fits("red/blue") for card in cards) for cards in allowed)
                assert follows(unseen, hand, ColourCard("red/blue")) == Fraction(fitting, len(allowed))
                with_clues += any(hand)
    assert with_clues > 10


@pytest.mark.parametrize("table", list(TABLES)[:4])
def test_clues_are_never_false_so_a_certainty_always_comes_true(table):
    for seed in range(4):
        game = TABLES[table](seed)
        for seat, _move in turns(game, seed=seed):
            view, theirs = game.view(seat), game.hands[(seat + 1) % game.players]
            hand = lacks(view, (seat + 1) % game.players)
            assert len(hand) == len(theirs)
            assert all(sum(could_be(card, lack) for card in theirs) > n for n, lack in enumerate(hand))
            for top, chance in next_follows(view, [card for card in view.hand if not card.is_joker]).items():
                assert chance != (not any(card.fits(top) for card in theirs))


def test_a_first_draw_at_books():
    mine = ["7C", "7D", "7H", "2C", "2D", "3C", "4C", "5C", "6C", "AS"]
    theirs = ["8C", "8D", "8H", "9C", "9D", "9H", "JC", "JD", "JH", "QC"]
    game = Books(2, shuffle=stacked(*(card for pair in zip(mine, theirs, strict=True) for card in pair), "2H"))
    draw = next_draw(game.view(0))
    assert draw.outs == ["7S"]
    assert draw.completes == odds.complete_book(mine, seen=["2H"]) == Fraction(1, 38)
    assert draw.helps == Fraction(1 + 1 + 4 * 3, 38)
    assert draw.ace == odds.ace_turn(mine, seen=["2H"]) == Fraction(3, 41)
    assert draw.exact
    for move in ("take", "discard AS", "draw", "discard QC"):
        game.play(move)
    draw = next_draw(game.view(0))
    assert draw.ace == Fraction(3, 30)  # a player who threw a queen is taken to have no ace
    assert not draw.ace_exact


@pytest.mark.parametrize("bot", ["collector", at_random])
def test_what_is_called_exact_late_in_a_round_is_the_true_share_of_the_pile(bot):
    checked = Counter()
    for seed in range(8):
        game = Books(2 + seed % 3, seed=seed)
        for seat, _move in turns(game, bot, seed):
            if len(game.history) > 9 and (draw := next_draw(game.view(seat))):
                if draw.ace_exact:
                    source = game.pile or game.discards
                    assert draw.ace == Fraction(sum(card.rank == "A" for card in source), len(source))
                    checked["ace"] += 1
                if draw.exact:
                    source = [c for c in game.pile if c.rank != "A"] or [c for c in game.discards if c.rank != "A"]
                    held = Counter(card.rank for card in game.hands[seat])
                    assert draw.helps == Fraction(sum(held[card.rank] % 4 > 0 for card in source), len(source))
                    checked["draw"] += 1
    assert min(checked["ace"], checked["draw"]) > 10


@pytest.mark.parametrize("sequence", ["table", "time"])
def test_steals_agree_with_turning_each_unseen_colour_card_on_the_engine(sequence):
    game, kinds = Books(4, sequence, seed=3, colours=4, copies=3), set()
    for seat, _move in turns(game):
        if game.phase == "draw" and game.stacks[seat] and len(game.history) % 5 == 0:
            rewards = Counter()
            for colour in (colour for stack in game.stacks for colour in stack):
                other = game.copy()
                other.stacks[seat][0], other.owed = colour, 0
                other.hands[seat] += [card for card in other.hands[seat][:1] for _copy in range(4)]
                other._lay(seat, other.hands[seat][0].rank)
                rewards[other.owed] += 1
            said = next_steal(game.view(seat))
            assert {won: said[won] for won in rewards} == {w: Fraction(n, rewards.total()) for w, n in rewards.items()}
            kinds |= set(rewards)
    assert len(kinds) > 1


@pytest.mark.slow
def test_what_is_said_to_be_likely_at_color_addict_happens_about_that_often():
    cases = following("any_card", 2, 40)["follow"]
    for limits in ((0.2, 0.45), (0.45, 0.7), (0.7, 0.85), (0.85, 1)):
        said, happened, error, n = compare(cases, *limits)
        assert n > 50
        assert abs(said - happened) < 0.04 + 2 * error  # the panel owns up to a few points


def test_what_is_said_to_be_likely_at_books_happens_about_that_often():
    figures = drawing("collector", 3, 60)
    for name, limits in [("ace", (0, 0.2)), ("ace", (0.2, 0.4)), ("match", (0.2, 0.4)), ("book", (0.01, 0.3))]:
        said, happened, error, n = compare(figures[name], *limits)
        assert n > 200
        assert abs(said - happened) < 0.02 + 2 * error
