"""For each stock exercise, a source of random arguments that its wording allows. Small and extreme ones are common."""

from random import Random

import numpy as np

from cardlib import ColorAddict, Deck
from cardlib.games.cards import PACK, RANKS

SIX = ["red", "yellow", "blue", "green", "orange", "purple"]


def count(rng, least, most):
    return rng.choice([least, most, rng.randint(least, min(least + 3, most)), rng.randint(least, most)])


def chance(rng):
    return rng.choice([0.0, 0.25, 0.5, 1.0, *(round(rng.random(), 3) for _each in range(4))])


def numbers(rng, least, most, length):
    return [rng.randint(least, most) for _each in range(length)]


def table(rng, least, most, columns):
    return np.array([numbers(rng, least, most, columns) for _row in range(count(rng, 1, 5))])


def cards_needed(rng):
    cards = rng.choice([2, 4, count(rng, 1, 110)])
    return count(rng, 0, cards - 1), cards, rng.choice([1, 0.5, rng.random(), rng.random() ** 6])


def pile_and_hand(rng):
    fit, miss = count(rng, 0, 6), count(rng, 1, 9)
    return fit, miss, count(rng, 1, fit + miss)


def flip_worth(rng):
    length = count(rng, 1, 5)
    return numbers(rng, 0, 4, length), numbers(rng, 1, 9, length)


def hands_holding(rng):
    cards = count(rng, 1, 52)
    size = count(rng, 1, cards)
    return cards, size, count(rng, 0, size)


def n_choose_k(rng):
    n = count(rng, 0, 110)
    return n, rng.choice([count(rng, 0, n), n // 2])


def books_in_a_deal(rng):
    ranks = rng.choice([count(rng, 1, 6), 40])
    return ranks, rng.choice([count(rng, 1, 4 * ranks), ranks - ranks // 4])


def two_given_took(rng):
    length = count(rng, 1, 12)
    took = [rng.random() < 0.6 for _each in range(length)]
    took[rng.randrange(length)] = True
    return np.array(numbers(rng, 0, 3, length)), np.array(took)


def paired_times(rng, least=0):
    length, span = count(rng, least, 9), rng.choice([2, 900])
    return numbers(rng, 500, 500 + span, length), numbers(rng, 500, 500 + span, length)


def word_given_ink(rng):
    pile = [(rng.choice(SIX[:3]), rng.choice(SIX[:3])) for _card in range(count(rng, 1, 12))]
    return pile, rng.choice(pile)[1]


def p_between(rng):
    n = count(rng, 1, 30)
    low = count(rng, 0, n)
    return low, count(rng, low, n), n, chance(rng)


def still_waiting(rng):
    cards = count(rng, 1, 52)
    return count(rng, 0, cards), cards, count(rng, 0, cards)


def two_flips(rng):
    weights = {prize: rng.randint(1, 3) for prize in rng.sample(range(6), count(rng, 1, 5))}
    return ({prize: weight / sum(weights.values()) for prize, weight in weights.items()},)


def two_tailed(rng):
    games = count(rng, 1, 40)
    return count(rng, 0, games), games, chance(rng)


def raises_alarm(rng):
    games = count(rng, 1, 12)
    return games, chance(rng), count(rng, 0, games)


def ways_to_make(rng):
    return numbers(rng, 1, 6, count(rng, 1, 6)), numbers(rng, 1, 6, count(rng, 1, 6)), count(rng, 1, 13)


def last_box(rng):
    both, row_only, column_only, neither = (count(rng, 0, 20) for _box in range(4))
    return both + row_only + column_only + neither, both + row_only, both + column_only, both


def z_score(rng):
    hands = count(rng, 1, 1000)
    return count(rng, 0, hands), hands, rng.choice([0.5, rng.randint(1, 99) / 100])


def area_in_strips(rng):
    low = rng.randint(-30, 30) / 10
    return low, low + count(rng, 1, 40) / 10, count(rng, 1, 30)


def stays_close(rng):
    half = count(rng, 1, 20)
    return 2 * half, count(rng, 0, half)


def alarms_per_class(rng):
    games = count(rng, 1, 12)
    return count(rng, 1, 30), games, count(rng, 0, games)


def two_cards(rng, jokers=0):
    return tuple(rng.choices(Deck.standard(rng.choice([3, 10]), jokers), k=2))


def hand_and_top(rng):
    deck = Deck.standard(rng.choice([3, 10]), 3)
    return rng.choices(deck, k=count(rng, 0, 6)), rng.choice(deck)


def turn(rng):
    """From a real game."""
    game, turns = ColorAddict(seed=rng.getrandbits(32), colours=rng.choice([5, 10])), []
    while not game.over:
        turns.append((game.view(game.turn), game.moves()))
        game.play(rng.choice(game.moves()))
    return *rng.choice(turns), Random(0)


def few_ranks(rng, most=4):
    ranks = rng.sample(RANKS, count(rng, 1, most))
    return [card for card in PACK if card.rank in ranks]


def playing_hand(rng):
    pack = few_ranks(rng)
    return rng.sample(pack, count(rng, 0, len(pack)))


def how_many(rng):
    hand = playing_hand(rng) + playing_hand(rng)  # from two packs
    return hand, rng.choice([rng.choice(RANKS), *(card.rank for card in hand)])


def hands_with_a_book(rng):
    pack = few_ranks(rng, 2)
    return rng.sample(pack, len(pack)), count(rng, 0, len(pack))


def books_in_rows(rng):
    pack = rng.sample(range(1, 14), count(rng, 1, 4)) * 4
    size = count(rng, 1, len(pack))
    return (np.array([rng.sample(pack, size) for _row in range(count(rng, 1, 4))]),)


INPUTS = {
    "fitting_cards": lambda rng: (count(rng, 2, 10),),
    "cards_to_play": hand_and_top,
    "shares_so_far": lambda rng: (numbers(rng, 0, 1, count(rng, 0, 12)),),
    "cards_after": lambda rng: (count(rng, 12, 20), rng.choices(["turn", "ace", "book", "steal"], k=count(rng, 0, 3))),
    "aces_missing": lambda rng: (count(rng, 1, 30),),
    "books_stolen": lambda rng: tuple(rng.choices(SIX[2:], k=3)),
    "match_chance": lambda rng: (count(rng, 2, 9), count(rng, 1, 9)),
    "at_least_one": lambda rng: (chance(rng), count(rng, 0, 12)),
    "cards_needed": cards_needed,
    "deal_is_blocked": pile_and_hand,
    "fits_per_hand": pile_and_hand,
    "primary_deals": lambda rng: (count(rng, 1, 30),),
    "flip_worth": flip_worth,
    "colours_shown": lambda rng: (count(rng, 1, 8),),
    "all_alike": lambda rng: (table(rng, 0, rng.choice([1, 5]), 3),),
    "hands_holding": hands_holding,
    "n_choose_k": n_choose_k,
    "books_in_a_deal": books_in_a_deal,
    "nines_dealt": lambda rng: (count(rng, 1, 52),),
    "next_is_out": lambda rng: (count(rng, 0, 4), count(rng, 1, 14), count(rng, 0, 20)),
    "two_given_one": lambda rng: ([rng.randint(1, 3), *numbers(rng, 0, 3, count(rng, 0, 9))][:: rng.choice([1, -1])],),
    "her_sevens": lambda rng: (count(rng, 3, 20), count(rng, 1, 6)),
    "two_given_took": two_given_took,
    "games_for": lambda rng: (rng.randint(1, 100) / 100,),
    "longest_run": lambda rng: ("".join(rng.choices("WL", k=count(rng, 0, 14))),),
    "lucky_wins": lambda rng: (count(rng, 0, 12), count(rng, 1, 6)),
    "best_clone": lambda rng: (count(rng, 1, 9), count(rng, 1, 20)),
    "range_of": lambda rng: (numbers(rng, 300, 2000, count(rng, 1, 9)),),
    "slower_clashes": paired_times,
    "slower_by_luck": lambda rng: (count(rng, 0, 12),),
    "typical_gap": lambda rng: tuple(map(np.array, paired_times(rng, 1))),
    "p_union": lambda rng: (chance(rng), chance(rng)),
    "word_given_ink": word_given_ink,
    "shows_red": lambda rng: (count(rng, 1, 10), count(rng, 0, 10)),
    "if_independent": lambda rng: (table(rng, 0, 9, count(rng, 1, 4)) + 1,),
    "just_one": lambda rng: (count(rng, 1, 30), chance(rng)),
    "p_between": p_between,
    "blocked_tonight": lambda rng: (count(rng, 0, 12), chance(rng)),
    "many_evenings": lambda rng: (count(rng, 1, 30), chance(rng)),
    "ace_within": lambda rng: (count(rng, 0, 30), chance(rng)),
    "still_waiting": still_waiting,
    "one_wait": lambda rng: (count(rng, 1, 4), count(rng, 0, 9)),
    "many_waits": lambda rng: (count(rng, 1, 4), count(rng, 0, 48)),
    "spread_of_total": lambda rng: (rng.choice([0, 1, 9 * rng.random()]), count(rng, 1, 100)),
    "two_flips": two_flips,
    "total_haul": lambda rng: (numbers(rng, 0, 4, count(rng, 1, 6)), count(rng, 0, 8)),
    "share_far": lambda rng: (np.array(numbers(rng, 0, 12, count(rng, 1, 9))), count(rng, 0, 24) / 2, count(rng, 0, 6)),
    "some_false_alarm": lambda rng: (count(rng, 1, 30), chance(rng)),
    "two_tailed": two_tailed,
    "raises_alarm": raises_alarm,
    "alarms_per_class": alarms_per_class,
    "ways_to_make": ways_to_make,
    "last_box": last_box,
    "z_score": z_score,
    "area_in_strips": area_in_strips,
    "gap_from_half": lambda rng: (2 * count(rng, 1, 6),),
    "stays_close": stays_close,
    "same_word": two_cards,
    "linked": two_cards,
    "fits": lambda rng: two_cards(rng, jokers=3),
    "playable": hand_and_top,
    "choose": hand_and_top,
    "my_bot": turn,
    "how_many": how_many,
    "books_in": lambda rng: (playing_hand(rng),),
    "hands_with_a_book": hands_with_a_book,
    "prize": lambda rng: tuple(rng.choices(SIX[: rng.choice([3, 6])], k=3)),
    "count_steals": lambda rng: (rng.choice(SIX), rng.choice(SIX), count(rng, 2, 8)),
    "count_aces": lambda rng: (np.array(numbers(rng, 1, rng.choice([3, 13]), count(rng, 1, 10))),),
    "aces_in": lambda rng: (table(rng, 1, rng.choice([3, 13]), count(rng, 1, 10)),),
    "deal_aces": lambda rng: (count(rng, 1, 52),),
    "books_in_rows": books_in_rows,
    "deal_books": lambda rng: (count(rng, 1, 52),),
    "shares": lambda rng: (np.array(numbers(rng, 0, count(rng, 0, 5), count(rng, 1, 12))),),
}
