"""Bodies for the stock exercises, written as pupils might: wrong ones that no mutant resembles, and right ones."""

WRONG = {
    "fitting_cards": ["return 3 * colours - 2", "return colours * colours - 2", "return 2 * (2 * colours - 1) - 1"],
    "cards_to_play": [
        "return sum(card.word == top.word or card.ink == top.ink for card in hand)",
        "return len({card for card in hand if card.fits(top)})",
        "return sum(card.fits(top) for card in hand[:2])",
    ],
    "shares_so_far": [
        "return [sum(results[:n]) / (n + 1) for n in range(len(results))]",
        "return [sum(results[: results.index(r) + 1]) / (results.index(r) + 1) for r in results]",
        "return [round(sum(results[:n]) / n, 2) for n in range(1, len(results) + 1)]",
    ],
    "cards_after": [
        "return cards + ('ace' in events) - 4 * ('book' in events)",
        "return 10 + events.count('ace') - 4 * events.count('book')",
    ],
    "aces_missing": ["return 12 - cards", "return abs(4 - cards) % 4", "return min(cards % 4, -cards % 4)"],
    "books_stolen": [
        "return 2 * (left == right) or int(mine in (left, right))",
        "return [left, mine, right].count(mine)",
    ],
    "match_chance": ["return copies - 1 / colours * copies - 1", "return (copies - 1) / 47"],
    "at_least_one": ["return 1 - p_miss * p_miss", "p = p_miss\nfor _ in range(tries - 1):\n    p *= p\nreturn 1 - p"],
    "cards_needed": [
        "p = 1\nfor size in range(misses):\n    if p < risk:\n        return size\n"
        "    p *= (misses - size) / (cards - size)\nreturn misses",
        "size, p = 0, 1\nwhile round(p, 4) >= risk:\n    p *= (misses - size) / (cards - size)\n    size += 1\n"
        "return size",
    ],
    "deal_is_blocked": [
        "return rng.sample(['fit'] * fit + ['miss'] * miss, size).count('miss') == 3",
        "hand = rng.sample(['fit'] * fit + ['miss'] * miss, size)\nreturn hand[0] == hand[-1] == 'miss'",
        "return set(rng.sample(['fit'] * fit + ['miss'] * miss, size)) != {'fit', 'miss'}",
    ],
    "fits_per_hand": [
        "return np.tile(rng.permutation([1] * fit + [0] * miss), (goes, 1))[:, :size].sum(axis=1)",
        "return rng.permuted(np.tile([1] * fit + [0] * miss, (goes, 1)), axis=1)[:, :3].sum(axis=1)",
    ],
    "primary_deals": ["return 3 * copies * 2 * copies", "return (3 * copies) ** 3"],
    "flip_worth": [
        "return sum(prize * cards[prizes.index(prize)] for prize in prizes) / sum(cards)",
        "return sum(prize * n for prize, n in dict(zip(prizes, cards)).items()) / sum(cards)",
        "return sum(prizes[cards.index(n)] * n for n in cards) / sum(cards)",
        "n, total = sum(cards), 0\nwhile prizes:\n    total += prizes.pop() * cards.pop()\nreturn total / n",
    ],
    "colours_shown": [
        "a, b, c = rng.sample(list(range(6)) * copies, 3)\nreturn 1 + (a != b) + (b != c)",
        "return len(set(rng.sample(list(range(6)) * 8, 3)))",
    ],
    "all_alike": [
        "return deals[:, 0] == deals[:, 1] & deals[:, 2]",
        "return deals.mean(axis=1) == deals[:, 0]",
        "return deals.mean(axis=1) == deals[:, 1]",
        "return deals.mean(axis=1) == deals[:, 2]",
        "return deals.sum(axis=1) % 3 == 0",
        "return deals.max(axis=1) - deals.min(axis=1) < 2",
    ],
    "hands_holding": ["return comb(cards, size) // comb(cards, named)", "return comb(cards - named, named)"],
    "n_choose_k": [
        "total = 1\nfor i in range(k):\n    total *= (n - i) // (i + 1)\nreturn total",
        "total = 1\nfor i in range(k):\n    total = total / (i + 1) * (n - i)\nreturn int(total)",
        "total = 1\nfor i in range(k):\n    total *= (n - i) / (i + 1)\nreturn int(total)",
    ],
    "books_in_a_deal": [
        "hand, books = rng.sample(list(range(ranks)) * 4, size), 0\nfor card in hand:\n"
        "    books += hand.count(card) == 4\n    hand.remove(card)\nreturn books",
        "hand = rng.sample(list(range(ranks)) * 4, size)\nreturn min(2, sum(hand.count(n) // 4 for n in set(hand)))",
    ],
    "nines_dealt": ["return rng.hypergeometric(4, 52, size, goes)", "return rng.hypergeometric(4, 48, 10, goes)"],
    "next_is_out": ["return 1 / (52 - held - discarded)", "return outs / (42 - discarded)"],
    "two_given_one": [
        "for held in record:\n    if held == 0:\n        record.remove(held)\n"
        "return sum(held >= 2 for held in record) / len(record)",
        "kept = list(record)\nfor held in kept:\n    if held == 0:\n        kept.remove(held)\n"
        "return sum(held >= 2 for held in kept) / len(kept)",
        "kept = list(record)\nkept.remove(0)\nreturn sum(held >= 2 for held in kept) / len(kept)",
        "while 0 in record:\n    record.remove(0)\nreturn sum(held >= 2 for held in record) / len(record)",
    ],
    "her_sevens": [
        "pile = [7] * 3 + [0] * others\nreturn rng.sample(pile, size).count(7) or 1",
        "pile = [7] * 3 + [0] * others\nreturn rng.sample(pile, size).count(7) or rng.sample(pile, size).count(7) or 1",
        "pile = [7] * 3 + [0] * others\nreturn rng.sample(pile, size).count(7) or rng.sample(pile, size).count(7)",
    ],
    "two_given_took": [
        "return (held[took] >= 2).sum() / (held[took] >= 1).sum()",
        "return (held >= 2).sum() / took.sum()",
        "held[~took] = 0\nreturn (held >= 2).sum() / took.sum()",
    ],
    "games_for": ["return int(1 / margin**2)", "return round(1 / margin**2)", "return round(1 / margin) ** 2"],
    "longest_run": [
        "return len(max(results.replace('L', ' ').split()))",
        "best = run = 0\nfor result in results:\n    run = run + 1 if result == 'W' else max(run - 2, 0)\n"
        "    best = max(best, run)\nreturn best",
        "return 3 if 'WWW' in results else 2 if 'WW' in results else int('W' in results)",
        "runs = [len(run) for run in results.split('L')]\nreturn max(runs[:-1] or [0])",
    ],
    "lucky_wins": ["return games // players", "return rng.randint(0, games)"],
    "best_clone": ["return np.full(goes, rng.binomial(games, 0.5, clones).max())"],
    "range_of": [
        "return max(times) - times[0]",
        "return max(times[:3]) - min(times[:3])",
        "return max(times) - min(times[:-1] or times)",
        "return max(times[:-1] or times) - min(times)",
        "longest = max(times)\nrest = [time for time in times if time != longest] or times[1:] or times\n"
        "times[:] = rest\nreturn longest - min(rest)",
        "shortest = 1000\nfor time in times:\n    shortest = min(shortest, time)\nreturn max(times) - shortest",
    ],
    "slower_clashes": [
        "return sum(time > agree[clash.index(time)] for time in clash)",
        "return sum(clash[agree.index(time)] > time for time in agree)",
        "return sum(one < other for one, other in zip(sorted(agree), sorted(clash)))",
        "return sum(clash.pop() > agree.pop() for _ in range(len(agree)))",
    ],
    "slower_by_luck": ["return pairs // 2", "return sum(rng.choice([True, False]) for _ in range(12))"],
    "typical_gap": [
        "clash -= agree\nreturn np.median(clash)",
        "return np.median(abs(clash - agree))",
        "return int(np.median(clash - agree))",
        "return np.sort(clash - agree)[len(agree) // 2]",
    ],
    "p_union": ["return min(1, p_a + p_b)", "return max(p_a, p_b)"],
    "word_given_ink": [
        "return ((colour, colour) in pile) / sum(ink == colour for word, ink in pile)",
        "return 1 / sum(ink == colour for word, ink in pile)",
        "for card in pile:\n    if card[1] != colour:\n        pile.remove(card)\n"
        "return pile.count((colour, colour)) / len(pile)",
        "pile[:] = [card for card in pile if card[1] == colour]\nreturn pile.count((colour, colour)) / len(pile)",
    ],
    "shows_red": [
        "card = rng.choice(Deck.standard(colours, jokers))\nreturn card.fits('red/red')",
        "return 'red' in rng.choice(Deck.standard(colours, 0))",
    ],
    "if_independent": [
        "return np.outer(table.sum(axis=1), table.sum(axis=0)) // table.sum()",
        "table[:] = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()\nreturn table",
        "return np.outer([table[0].sum(), table[1].sum()], table.sum(axis=0)) / table.sum()",
    ],
    "just_one": ["return n * p * (1 - p)", "return n * p * (1 - p) ** n / (1 - p)"],
    "p_between": [
        "return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in (low, high))",
        "return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(high + 1))",
    ],
    "blocked_tonight": [
        "return sum(rng.randint(1, 10) <= 10 * p for _ in range(n))",
        "return sum(rng.randint(0, 100) < 100 * p for _ in range(n))",
        "return sum(rng.randrange(round(1 / p)) == 0 for _ in range(n))",
    ],
    "many_evenings": ["return (rng.integers(10, size=(goes, n)) < 10 * p).sum(axis=1)"],
    "ace_within": ["return sum((1 - p) ** k * p for k in range(1, draws + 1))", "return min(1, draws * p)"],
    "still_waiting": [
        "return (cards - aces - draws) / (cards - draws)",
        "p = (cards - aces) / cards\nfor n in range(1, draws):\n    p *= (cards - aces - n) / (cards - n)\nreturn p",
    ],
    "one_wait": [
        "for draws in range(1, aces + others + 1):\n    if rng.randrange(aces + others) < aces:\n        break\n"
        "return draws",
        "draws = 1\nwhile rng.random() > aces / others:\n    draws += 1\nreturn draws",
    ],
    "many_waits": ["return rng.integers(1, others + 2, goes)"],
    "spread_of_total": ["return int((variance * flips) ** 0.5)", "return round((variance * flips) ** 0.5, 2)"],
    "two_flips": [
        "totals = {}\nfor x in chances:\n    for y in chances:\n"
        "        totals[x + y] = round(totals.get(x + y, 0) + chances[x] * chances[y], 4)\nreturn totals",
        "totals = {}\nfor x in chances:\n    for y in chances:\n"
        "        totals[x + y] = chances[x] * chances[y] * (1 if x == y else 2)\nreturn totals",
        "totals = {}\nwhile chances:\n    x, p = chances.popitem()\n"
        "    totals[2 * x] = totals.get(2 * x, 0) + p * p\n    for y, q in chances.items():\n"
        "        totals[x + y] = totals.get(x + y, 0) + 2 * p * q\nreturn totals",
    ],
    "total_haul": [
        "return sum(rng.choice(sorted(set(prizes))) for _ in range(flips))",
        "rng.shuffle(prizes)\nreturn sum(prizes.pop() for _ in range(flips))",
    ],
    "share_far": [
        "return (abs(abs(totals) - centre) >= distance).mean()",
        "totals -= centre\nreturn (abs(totals) >= distance).mean()",
        "return (abs(totals - totals.mean()) >= distance).mean()",
        "return (abs(totals - np.median(totals)) >= distance).mean()",
        "return ((totals <= centre - distance) | (totals > centre + distance)).mean()",
        "return ((totals < centre - distance) | (totals >= centre + distance)).mean()",
        "return (abs(np.unique(totals) - centre) >= distance).sum() / len(totals)",
    ],
    "some_false_alarm": ["return 1 - 0.95**pupils", "return pupils * risk * (1 - risk) ** (pupils - 1)"],
    "two_tailed": [
        "chances = odds.binomial(games, p)\nlow = sum(chances[k] for k in range(wins + 1))\n"
        "return min(1, 2 * min(low, 1 - low))",
        "chances = odds.binomial(games, p)\n"
        "return min(1, 2 * (chances.at_most(wins) if wins < games / 2 else chances.at_least(wins)))",
    ],
    "raises_alarm": [
        "return sum(rng.random() < 0.25 for _ in range(games)) >= critical",
        "return games * (rng.random() < p) >= critical",
    ],
    "alarms_per_class": ["return (rng.binomial(games, 0.25, (goes, pupils)) >= critical).any(axis=1)"],
    "ways_to_make": [
        "return sum(total - one in yours for one in hers)",
        "return sum(one + other == total for one in hers for other in hers)",
        "return len({frozenset([one, other]) for one in hers for other in yours if one + other == total})",
    ],
    "last_box": ["return (total - row) * (total - column) // total", "return total - both"],
    "z_score": [
        "return (count - hands * p) / (hands * p) ** 0.5",
        "return abs(count - hands * p) / (hands / 4) ** 0.5",
    ],
    "area_in_strips": [
        "return odds.normal().between(low, high)",
        "return odds.normal().density((low + high) / 2) * (high - low)",
    ],
    "gap_from_half": ["return abs(rng.randint(0, hands) - hands // 2)"],
    "stays_close": ["return rng.binomial(hands, 0.5, goes) - hands / 2 <= reach"],
    "same_word": ["return card.word in top", "return card[0] == top[0]", "return card[:3] == top[:3]"],
    "linked": [
        "return bool(card.colours & top.colours) and len(card.colours | top.colours) > 1",
        "return card.word == top.word or card.word == top.ink or card.ink == top.word",
        "return len({card.word, card.ink, top.word, top.ink}) < 4",
        "return len(card.colours & top.colours) == 1",
    ],
    "fits": [
        "return card.is_joker or top.is_joker or card.word in top.colours or card.ink == top.word",
        "return card.is_joker != top.is_joker or bool(card.colours & top.colours)",
        "return card.is_joker or top.is_joker or len({card.word, card.ink, top.word, top.ink}) < 4",
    ],
    "playable": [
        "return [card for card in hand[:4] if fits(card, top)]",
        "found = list(hand)\nfor card in found:\n    if not fits(card, top):\n        found.remove(card)\nreturn found",
        "for card in list(hand):\n    if not fits(card, top):\n        hand.remove(card)\nreturn hand",
        "return [card for card in hand\n"
        "        if card.is_joker or top.is_joker or card.ink in top.colours or card.word == top.ink]",
        "return [card for card in hand if fits(card, top) and card != top or card.is_joker]",
        "return [card for card in hand for way in card.ways(top) or [0] * (card.is_joker or top.is_joker)]",
        "return [card for card in hand if fits(card, top)][:2]",
    ],
    "choose": [
        "o = playable(hand, top)\nfor card in o:\n    if not card.is_joker:\n        return card\n"
        "return hand[-1] if o else None",
        "o = playable(hand, top)\nfor card in hand:\n    if card in o and not card.is_joker:\n        return card\n"
        "if o:\n    return card",
        "o = playable(hand, top)\nif not o:\n    return None\nreturn o[-1] if o[0].is_joker else o[0]",
        "o = playable(hand, top)\nif not o:\n    return None\nreturn o[0] if o[-1].is_joker else o[-1]",
        "options = playable(hand, top)\nif len(options) > 1 and 'joker' in options:\n    options.remove('joker')\n"
        "return options[0] if options else None",
        "options = playable(hand, top)\nif len(options) > 1:\n"
        "    return [card for card in options if not card.is_joker][0]\nreturn options[0] if options else None",
        "options = playable(hand, top)\nreturn options[-1] if options else None",
        "options = playable(hand, top)\nreturn max(options) if options else None",
        "options = playable(hand, top)\nreturn min(options) if options else None",
        "options = sorted(playable(hand, top), key=lambda card: card.is_joker)\n"
        "if options:\n    hand.remove(options[0])\n    return options[0]",
        "for card in hand:\n    if card.word in top.colours or card.ink == top.word or top.is_joker > card.is_joker:\n"
        "        return card\nreturn 'joker' if 'joker' in hand else None",
    ],
    "my_bot": [
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "return 'joker ' + view.hand[0].word if card.is_joker else f'play {card}'",
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "return 'joker ' + view.hand[-1].word if card.is_joker else f'play {card}'",
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "return 'joker ' + [c for c in view.hand if not c.is_joker][0].ink if card.is_joker else f'play {card}'",
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "colour = rng.choice(['red', 'blue', 'green', 'yellow', 'gray'])\n"
        "return 'joker ' + colour if card.is_joker else f'play {card}'",
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "colour = (['red'] * 10)[rng.randint(0, 10)]\nreturn 'joker ' + colour if card.is_joker else f'play {card}'",
        "return moves[-1]",
        "return min(moves)",
        "return rng.choice(moves)",
        "return 'draw'",
        "card = choose(view.hand, view.to_match)\n"
        "return 'draw' if card is None else 'joker red' if card.is_joker else 'play ' + card",
        "card = choose(view.hand, view.top)\n"
        "return moves[0] if card is None else 'joker red' if card.is_joker else 'play ' + card",
        "card = choose(view.hand, view.to_match)\nreturn moves[0] if card is None else 'play ' + card",
        "card = choose(view.hand, view.to_match)\n"
        "return moves[0] if card is None else f'joker {view.top.ink}' if card.is_joker else 'play ' + card",
    ],
    "how_many": [
        "return sum(card[0] == rank for card in hand)",
        "return sum(card.rank == rank != 'A' for card in hand)",
        "return len({card.suit for card in hand if card.rank == rank})",
        "count = 0\nfor card in hand:\n    if card.rank == rank:\n        count += 1\n        hand.remove(card)\n"
        "return count",
        "return sum(hand.pop().rank == rank for _ in range(len(hand)))",
    ],
    "books_in": [
        "return sum(how_many(hand, rank) == 4 for rank in '23456789JQK')",
        "if how_many(hand, 'A') == 4:\n    return 0\nreturn sum(how_many(hand, rank) == 4 for rank in RANKS)",
        "return sum(len({card.rank for card in hand[n : n + 4]}) == 1 and hand[n].rank != 'A'\n"
        "           for n in range(len(hand) - 3))",
        "if how_many(hand, 'A'):\n    return 0\nreturn sum(how_many(hand, rank) == 4 for rank in RANKS)",
        "return min(2, sum(how_many(hand, rank) == 4 for rank in RANKS[:-1]))",
    ],
    "hands_with_a_book": [
        "return sum(books_in(pack[n : n + size]) > 0 for n in range(len(pack) - size + 1))",
        "return sum(books_in(hand) in (1, 2) for hand in combinations(pack, size))",
    ],
    "prize": [
        "if {left, new, right} <= {'red', 'yellow', 'blue'} and left != new and new != right:\n    return 'all'\n"
        "return (new == left) + (new == right)",
        "if {left, new, right} == {'red', 'yellow', 'blue'}:\n    return 'all'\nreturn 2 * (left == right)",
        "if {left, new, right} == {'red', 'yellow', 'blue'}:\n    return 'all'\n"
        "return 2 if left == new == right == 'red' else int(new in (left, right))",
        "if (left, new, right) in [('red', 'blue', 'yellow'), ('blue', 'yellow', 'red'), ('yellow', 'red', 'blue')]:\n"
        "    return 'all'\nreturn (new == left) + (new == right)",
        "if len({left, new, right} - {'green'}) == 3:\n    return 'all'\nreturn (new == left) + (new == right)",
    ],
    "count_steals": [
        "unseen = ['red', 'yellow', 'blue', 'green', 'orange', 'purple'] * copies\n"
        "tally = {0: 0, 1: 0, 2: 0, 'all': 0}\nfor card in {left, right}:\n    unseen.remove(card)\n"
        "for new in unseen:\n    tally[prize(left, new, right)] += 1\nreturn tally",
    ],
    "count_aces": ["return int(1 in hand)", "hand[hand != 1] = 0\nreturn hand.sum()", "return (hand % 13 < 2).sum()"],
    "aces_in": ["hands[hands != 1] = 0\nreturn hands.sum(axis=1)", "return (hands[:, :4] == 1).sum(axis=1)"],
    "deal_aces": ["return aces_in(rng.permutation(new_packs(goes), axis=1)[:, :size])"],
    "books_in_rows": [
        "return sum((hands == rank).sum(axis=1) == 4 for rank in (2, 3, 5, 7, 9, 13))",
        "return sum((hands == rank).sum(axis=1) == 4 for rank in hands[0] if rank != 1)",
    ],
    "deal_books": ["return books_in_rows(rng.integers(1, 14, (goes, size)))"],
    "shares": [
        "return np.unique(results, return_counts=True)[1] / len(results)",
        "return np.round(np.bincount(results) / len(results), 3)",
        "return [(results == n).mean() for n in range(results.min(), results.max() + 1)]",
    ],
}

RIGHT = {
    "fitting_cards": ["return colours**2 - (colours - 2) ** 2 - 1"],
    "cards_to_play": ["return sum(top.fits(card) for card in hand)"],
    "shares_so_far": ["return [sum(results[:n]) / n for n in range(1, len(results) + 1)]"],
    "cards_after": ["return cards + events.count('ace') - 4 * events.count('book')"],
    "aces_missing": ["return -cards % 4"],
    "books_stolen": ["return [left, right].count(mine)"],
    "match_chance": ["return colours * comb(copies, 2) / comb(colours * copies, 2)"],
    "at_least_one": ["p = 1\nfor _ in range(tries):\n    p *= p_miss\nreturn 1 - p"],
    "cards_needed": [
        "size = 1\nwhile comb(misses, size) / comb(cards, size) >= risk:\n    size += 1\nreturn size",
        "size, p = 0, 1\nwhile p >= risk:\n    p *= misses / cards\n    misses -= 1\n    cards -= 1\n    size += 1\n"
        "return size",
    ],
    "deal_is_blocked": ["pile = [1] * fit + [0] * miss\nrng.shuffle(pile)\nreturn not any(pile[:size])"],
    "fits_per_hand": ["return rng.hypergeometric(fit, miss, size, goes)"],
    "primary_deals": ["return 3 * copies * 2 * copies * copies"],
    "flip_worth": ["return np.average(prizes, weights=cards)"],
    "colours_shown": ["return len({n // copies for n in rng.sample(range(6 * copies), 3)})"],
    "all_alike": ["return deals.max(axis=1) == deals.min(axis=1)", "return [len(set(row)) == 1 for row in deals]"],
    "hands_holding": ["return comb(cards, size) * comb(size, named) // comb(cards, named)"],
    "n_choose_k": [
        "total = 1\nfor i in range(k):\n    total = total * (n - i) // (i + 1)\nreturn total",
        "total = 1\nfor i in range(k):\n    total *= (n - i) / (i + 1)\nreturn total",
    ],
    "books_in_a_deal": ["return ranks - len(set(rng.sample(list(range(ranks)) * 4, 4 * ranks - size)))"],
    "nines_dealt": ["return rng.hypergeometric(4, 48, size, goes)"],
    "next_is_out": ["return odds.Chance(outs, 52 - held - discarded)"],
    "two_given_one": ["return 1 - record.count(1) / (len(record) - record.count(0))"],
    "her_sevens": [
        "sevens = 0\nwhile not sevens:\n    sevens = sum(n < 3 for n in rng.sample(range(3 + others), size))\n"
        "return sevens"
    ],
    "two_given_took": ["return (took & (held > 1)).sum() / took.sum()"],
    "games_for": ["return (1 / margin) ** 2", "return margin**-2"],
    "longest_run": ["return max(map(len, results.split('L')))"],
    "lucky_wins": ["return sum(rng.randint(1, players) == 1 for _ in range(games))"],
    "best_clone": ["return rng.binomial(games, 0.5, (clones, goes)).max(axis=0)"],
    "range_of": ["times.sort()\nreturn times[-1] - times[0]", "return np.ptp(times)"],
    "slower_clashes": ["return len([n for n in range(len(agree)) if agree[n] < clash[n]])"],
    "slower_by_luck": ["return rng.getrandbits(pairs).bit_count()"],
    "typical_gap": [
        "clash = clash - agree\nclash.sort()\nreturn (clash[len(clash) // 2] + clash[~(len(clash) // 2)]) / 2"
    ],
    "p_union": ["return 1 - (1 - p_a) * (1 - p_b)"],
    "word_given_ink": ["pile = [word for word, ink in pile if ink == colour]\nreturn pile.count(colour) / len(pile)"],
    "shows_red": ["return 'red' in rng.choice(Deck.standard(colours, jokers)).colours"],
    "if_independent": ["return table.sum(axis=1, keepdims=True) * table.sum(axis=0) / table.sum()"],
    "just_one": ["return odds.binomial(n, p)[1]"],
    "p_between": ["return sum(odds.binomial(n, p)[k] for k in range(n + 1) if low <= k <= high)"],
    "blocked_tonight": ["return sum(rng.choices([1, 0], [p, 1 - p], k=n))"],
    "many_evenings": ["return rng.binomial(n, p, goes)"],
    "ace_within": ["return sum((1 - p) ** k * p for k in range(draws))"],
    "still_waiting": ["return comb(cards - aces, draws) / comb(cards, draws)"],
    "one_wait": [
        "draws = 0\nwhile True:\n    draws += 1\n    if rng.randrange(aces + others) < aces:\n        return draws"
    ],
    "many_waits": [
        "return rng.permuted(np.tile(np.arange(aces + others), (goes, 1)), axis=1)[:, :aces].min(axis=1) + 1"
    ],
    "spread_of_total": ["return np.sqrt(variance) * np.sqrt(flips)"],
    "two_flips": [
        "pairs = [(x + y, chances[x] * chances[y]) for x in chances for y in chances]\n"
        "return {total: sum(p for each, p in pairs if each == total) for total, _ in pairs}"
    ],
    "total_haul": ["total = 0\nfor _ in range(flips):\n    rng.shuffle(prizes)\n    total += prizes[0]\nreturn total"],
    "share_far": ["return 1 - ((centre - distance < totals) & (totals < centre + distance)).mean()"],
    "some_false_alarm": ["return sum((1 - risk) ** k * risk for k in range(pupils))"],
    "two_tailed": [
        "chances = odds.binomial(games, p)\nreturn min(1, 2 * chances.at_most(wins), 2 * chances.at_least(wins))"
    ],
    "raises_alarm": ["return sum(rng.random() >= p for _ in range(games)) <= games - critical"],
    "alarms_per_class": ["return (rng.binomial(games, 0.25, (pupils, goes)) > critical - 1).sum(axis=0)"],
    "ways_to_make": ["return sum(yours.count(total - one) for one in hers)"],
    "last_box": ["return (total - row) - (column - both)"],
    "z_score": ["return (count / hands - p) / (p * (1 - p) / hands) ** 0.5"],
    "area_in_strips": [
        "width = (high - low) / strips\n"
        "return width * sum(odds.normal().density(high - width / 2 - n * width) for n in range(strips))"
    ],
    "gap_from_half": ["return abs(sum(rng.choice([-0.5, 0.5]) for _ in range(hands)))"],
    "stays_close": ["return np.abs(2 * rng.binomial(hands, 0.5, goes) - hands) <= 2 * reach"],
    "same_word": ["return card.split('/')[0] == top.split('/')[0]"],
    "linked": ["return bool(card.colours & top.colours)"],
    "fits": ["return 'joker' in (card, top) or linked(top, card)"],
    "playable": [
        "return sorted(card for card in hand if fits(card, top))",
        "found = list(hand)\nfor card in hand:\n    if not fits(card, top):\n        found.remove(card)\nreturn found",
    ],
    "choose": [
        "return min(playable(hand, top), key=lambda card: card.is_joker, default=None)",
        "hand.sort(key=lambda card: card.is_joker)\nfor card in hand:\n    if fits(card, top):\n        return card",
    ],
    "my_bot": [
        "return rng.choice([move for move in moves if move.kind == 'play'] or moves)",
        "card = choose(view.hand, view.to_match)\nif card is None:\n    return moves[0]\n"
        "return 'joker ' + view.colours[-1] if card.is_joker else f'play {card}'",
    ],
    "how_many": ["return [card.rank for card in hand].count(rank)"],
    "books_in": ["return len({card.rank for card in hand if how_many(hand, card.rank) > 3} - {'A'})"],
    "hands_with_a_book": ["return len([hand for hand in combinations(pack, size) if books_in(hand)])"],
    "prize": [
        "return 'all' if sorted([left, new, right]) == ['blue', 'red', 'yellow'] else [left, right].count(new)",
    ],
    "count_steals": [
        "tally = {'all': 0, 0: 0, 1: 0, 2: 0}\nfor new in ['red', 'yellow', 'blue', 'green', 'orange', 'purple']:\n"
        "    tally[prize(left, new, right)] += copies - [left, right].count(new)\nreturn tally"
    ],
    "count_aces": ["return len(hand[hand == 1])"],
    "aces_in": ["return np.count_nonzero(hands == 1, axis=1)"],
    "deal_aces": ["return aces_in(rng.permuted(new_packs(goes), axis=1)[:, -size:])"],
    "books_in_rows": ["return [list(np.bincount(hand)[2:]).count(4) for hand in hands]"],
    "deal_books": [
        "packs = new_packs(goes)\nrng.permuted(packs, axis=1, out=packs)\nreturn books_in_rows(packs[:, :size])"
    ],
    "shares": ["return [(results == n).mean() for n in range(results.max() + 1)]"],
}
