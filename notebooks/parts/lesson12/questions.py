"""Lesson 12: what luck alone can do, intervals, and testing a strategy fairly."""

from contextlib import suppress
from dataclasses import astuple
from fractions import Fraction
from functools import cache
from math import comb, isqrt, sqrt
from random import Random
from typing import Any

from cardlib.art.chance import percent
from cardlib.art.markup import tag
from cardlib.exercises import (
    Function,
    NamedMistake,
    Number,
    Pick,
    Probability,
    maths,
    mistakes,
    need,
    rounded,
    shuffled,
    table,
    text,
)
from cardlib.exercises.questions import Pictures
from cardlib.games.cards import Deck
from cardlib.games.color_addict import ColorAddict
from cardlib.locale import _
from cardlib.simulation.intervals import Estimate
from cardlib.storage import saves
from cardlib.storage.database import StorageError

PLAYERS, JOKERS = 4, 10
FAIR = Fraction(1, PLAYERS)
STUDY = 20_000  # games


def _study(jokers: int) -> list[Estimate]:
    from cardlib.simulation import simulate

    runs = simulate(ColorAddict, games=STUDY, seed=1, bots="any_card", players=PLAYERS, jokers=jokers, progress=False)
    return [runs.estimate(runs.wins[:, seat]) for seat in range(PLAYERS)]


@cache
def seats(jokers: int = JOKERS) -> list[Estimate]:
    """How often each seat wins among equal bots. The dealer's is last.

    The result is kept in the data file, so that thirty pupils' pages do not each play the same games.
    """
    name = f"lesson 12: {STUDY} games, {PLAYERS} players, {jokers} jokers"
    with suppress(StorageError):
        if kept := saves.recall(saves.EVERYONE, name):
            return [Estimate(*seat) for seat in kept]
    found = _study(jokers)
    with suppress(StorageError):
        saves.keep(saves.EVERYONE, name, list(map(astuple, found)))
    return found


def seat_names() -> list[str]:
    return [_("First to play"), _("Second to play"), _("Third to play"), _("The dealer")]


def cards_left(game: ColorAddict) -> list[int]:
    return [len(hand) + len(pile) for hand, pile in zip(game.hands, game.piles, strict=True)]


def exactly(wins: int, games: int, p: Fraction) -> Fraction:
    return comb(games, wins) * p**wins * (1 - p) ** (games - wins)


def by_luck(wins: int, games: int, p: Fraction) -> Fraction:
    """The chance of at least so many wins."""
    return sum((exactly(k, games, p) for k in range(wins, games + 1)), Fraction(0))


@NamedMistake
def no_root() -> tuple[str, str]:
    return _("left out the square root"), _(
        "The margin shrinks with the square root of the number of games. Four times the games only halves it."
    )


@NamedMistake
def margin_ignored() -> tuple[str, str]:
    return _("judged by the share alone"), _(
        "A share is only an estimate. How far off it may be depends on the number of games."
    )


@NamedMistake
def wrong_end() -> tuple[str, str]:
    return _("used the wrong end of the interval"), _(
        "That is the hopeful end of the interval. Take the margin away instead."
    )


@NamedMistake
def seat_ignored() -> tuple[str, str]:
    return _("overlooked the effect of the seat"), _(
        "Any bot wins about that often from that seat. Compare like with like."
    )


def luck_alone(rng: Random, deck: Deck) -> Probability:
    players, games = rng.randint(2, 4), rng.randint(4, 7)
    p, wins = Fraction(1, players), games - 1
    answer = by_luck(wins, games, p)
    return Probability(
        prompt=text(
            _(
                "In a fair game for {players} players, each is equally likely to win, whoever won before. How"
                " likely is it that you win **at least {wins}** of the next {games} games?"
            ),
            players=players,
            wins=wins,
            games=games,
        ),
        answer=answer,
        mistakes=[
            mistakes.exactly_for_at_least(
                exactly(wins, games, p),
                _("Doing even better would have impressed you too. Count those results as well."),
            ),
            mistakes.order_ignored(p**wins, _("The one game that you lose could be any of them.")),
            mistakes.complement(1 - answer),
        ],
        slips=[
            mistakes.case_left_out(p**games, _("That is winning every game. You may lose one.")),
            mistakes.order_ignored(
                p**wins * (1 - p), _("The game that you lose could be any of them, and you might lose none.")
            ),
            *(
                mistakes.overlap_twice(
                    games * p**wins + more, _("The game that you lose has a chance too. Multiply by it.")
                )
                for more in (0, p**games)
            ),
            mistakes.taken_as_equal(Fraction(2, games + 1)),
            mistakes.other_question(
                Fraction(wins, games), _("That is the share of games won, not the chance of winning so many.")
            ),
            mistakes.one_try_only(p, _("That is the chance of winning one game.")),
        ],
        hint=_("Either you win every game, or you lose just one. Which one?"),
        solution=[
            text(_("Win them all: {sum}."), sum=maths(f"({p})^{games} = {p**games}")),
            text(
                _("Lose just one, in any place: {sum}."),
                sum=maths(f"{games} × ({p})^{wins} × {1 - p} = {answer - p**games}"),
            ),
            maths(f"{p**games} + {answer - p**games} = {answer}"),
        ],
        facts={"players": players, "games": games, "wins": wins},
    )


def _lower_end_sum(wins: int, games: int) -> str:
    root = isqrt(games)
    return maths(f"{wins}/{games} - 1/{root} = {rounded(Fraction(wins - root, games), 6, percent=True)}")


def lower_end(rng: Random, deck: Deck) -> Probability:
    root = rng.choice((10, 20, 25, 50))
    games = root**2
    wins = rng.randint(games * 52 // 100, games * 64 // 100)
    share, margin = Fraction(wins, games), Fraction(1, root)
    return Probability(
        prompt=text(
            _(
                "Your bot wins {wins} of {games} games. After n games, the margin is {rule}. Where is the "
                "**lower end** of the interval for its true chance of winning?"
            ),
            wins=wins,
            games=games,
            rule=maths("1/(√n)"),
        ),
        answer=share - margin,
        mistakes=[wrong_end(share + margin), margin_ignored(share)],
        slips=[
            mistakes.stopped_short(margin, _("That is the margin. Take it from the share of wins.")),
            no_root(share - Fraction(1, games)),
            *(
                mistakes.wrong_operation(end, _("Take the whole margin, once, from the share of wins."))
                for end in (share - margin / 2, share - 2 * margin, share * (1 - margin), Fraction(1, 2) - margin)
            ),
            mistakes.wrong_total(share - 1 / sqrt(wins), _("In the margin, n is the number of games, not of wins.")),
            mistakes.count_for_proportion(wins - root),
        ],
        hint=_("Find the share of wins, then the margin. The interval reaches that far on each side."),
        solution=[
            text(_("The square root of {games} is {root}."), games=games, root=root),
            _lower_end_sum(wins, games),
        ],
        facts={"wins": wins, "games": games},
    )


def games_needed(rng: Random, deck: Deck) -> Number:
    root, wanted = rng.choice(
        [(root, wanted) for root in (5, 10, 20, 25) for wanted in (40, 50, 100, 200) if wanted % root == 0]
    )
    games, times = root**2, wanted // root
    return Number(
        prompt=text(
            _(
                "After n games, the margin is {rule}. You have played {games}, so yours is {margin}. How many"
                " games in all would bring it down to {wanted}?"
            ),
            games=games,
            rule=maths("1/(√n)"),
            margin=percent(Fraction(1, root)),
            wanted=percent(Fraction(1, wanted)),
        ),
        answer=wanted**2,
        mistakes=[no_root(games * times)],
        slips=[
            mistakes.stopped_short(wanted, _("That is the square root of the number of games.")),
            mistakes.other_question(wanted**2 - games, _("That is how many more. The question asks how many in all.")),
            mistakes.stopped_short(times**2, _("You need that many times as many games.")),
            *(
                mistakes.wrong_operation(Fraction(games, n), _("A smaller margin needs more games, not fewer."))
                for n in (times, times**2)
            ),
        ],
        hint=_("How many times smaller is the new margin?"),
        solution=[
            text(
                _("The margin must be divided by {n}, so the square root of the games must be multiplied by {n}."),
                n=times,
            ),
            maths(f"{games} × {times}^2 = {wanted**2}"),
        ],
        facts={"wanted": Fraction(1, wanted)},
    )


def _record(rng: Random, games: int, clear: bool) -> tuple[int, int]:
    """Wins and games that lie well to one side of the line, where an exact test would agree with the margin."""
    margins = rng.uniform(1.3, 1.7) if clear else rng.uniform(0.4, 0.7)
    return round(games / 2 + margins * sqrt(games)), games


def beyond_luck(rng: Random, deck: Deck) -> Pick:
    records = shuffled(rng, [_record(rng, games, rng.random() < 0.5) for games in (25, 100, 400, 1600)])
    answer = [record for record in records if clearly_better(*record)]
    need(0 < len(answer) < 3)
    highest = sorted(records, key=lambda record: -record[0] / record[1])[: len(answer)]
    options = {
        (wins, games): text(_("{wins} wins in {games} ({p})"), wins=wins, games=games, p=percent(Fraction(wins, games)))
        for wins, games in records
    }
    return Pick(
        prompt=text(
            _(
                "Four bots played the same opponent, taking turns to deal. After n games, the margin is "
                "{rule}. Which records are better than a half by more than their margin?"
            ),
            rule=maths("1/(√n)"),
        ),
        options=options,
        answer=answer,
        mistakes=[margin_ignored(highest), margin_ignored(records)],
        slips=[
            mistakes.complement([record for record in records if record not in answer]),
            mistakes.other_question(
                sorted(records, key=lambda record: -record[1])[: len(answer)],
                _("Many games make the margin small, but the share must still clear it."),
            ),
        ],
        hint=_("Take each record’s own margin from its share. Is it still over a half?"),
        solution=[
            *(_lower_end_sum(*record) for record in records),
            _("Keep the records whose lower end is over a half. The others could be luck."),
        ],
    )


def false_alarm(rng: Random, deck: Deck) -> Probability:
    bots, one_in = rng.randint(6, 18), rng.choice((20, 40))
    alarm = Fraction(1, one_in)
    none = (1 - alarm) ** bots
    return Probability(
        prompt=text(
            _(
                "A useless idea passes your test by luck 1 time in {n}. You test {bots} useless ideas, "
                "each on new deals. How likely is it that at least one passes?"
            ),
            n=one_in,
            bots=bots,
        ),
        answer=float(1 - none),
        mistakes=[
            mistakes.added_for_at_least_one(bots * alarm),
            mistakes.complement(float(none)),
            mistakes.one_try_only(alarm, _("That is the chance for one idea. Every idea gives luck another try.")),
        ],
        slips=[
            mistakes.exactly_for_at_least(float(bots * alarm * none / (1 - alarm))),
            mistakes.all_for_one(float(alarm**bots)),
            mistakes.wrong_opposite(1 - alarm**bots),
            mistakes.wrong_opposite(1 - alarm),
        ],
        hint=_("How likely is it that every one of them fails?"),
        solution=[
            _("The tests are independent, so multiply the chances of failing. Then take that from 1."),
            maths(f"1 - ({1 - alarm})^{bots} ≈ {rounded(1 - none, percent=True)}"),
        ],
        facts={"bots": bots, "one_in": one_in},
    )


def clearly_better(wins: int, games: int) -> bool:
    return wins / games - 1 / sqrt(games) > 0.5


def _ahead(wins: int, games: int) -> bool:
    return wins / games > 0.5


def _unrooted(wins: int, games: int) -> bool:
    return wins / games - 1 / games > 0.5


def _hopeful(wins: int, games: int) -> bool:
    return wins / games + 1 / sqrt(games) > 0.5


def judge_function(rng: Random, deck: Deck) -> Function:
    records = [_record(rng, games, clear) for games in (100, 900) for clear in (True, False)]
    return Function(
        prompt=text(
            _("{call} must say whether the whole interval, with a margin of {rule}, lies above a half."),
            call=tag("code", "clearly_better(wins, games)"),
            rule=maths("1/(√n)"),
        ),
        answer=clearly_better,
        cases=[*records, (13, 25), (rng.randint(42, 49), 100), (rng.randint(20, 35), 100)],
        mistakes=[margin_ignored(_ahead), no_root(_unrooted), wrong_end(_hopeful)],
        hint=_("Which end of the interval must be above a half?"),
        solution=[_("Take the margin from the share of wins, and compare what is left with a half.")],
    )


def ending(game: ColorAddict) -> Pictures:
    """How a finished game is shown."""
    return {"": [table(["", _("Cards left at the end")], *zip(seat_names(), cards_left(game), strict=True))]}


def figures(jokers: int = JOKERS) -> dict[str, Any]:
    cards = cards_left(ColorAddict(PLAYERS, jokers=jokers, seed=0))
    return {
        "dealer": seats(jokers)[-1].value,
        "first": seats(jokers)[0].value,
        "most_cards": cards[0],
        "third_cards": cards[2],
        "dealer_cards": cards[-1],
        "evening": by_luck(5, 12, FAIR),
        "four_evenings": by_luck(20, 48, FAIR),
    }
