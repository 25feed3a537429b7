"""Counting from a record's text alone, with none of cardlib's code."""


def fits(card, top):
    return "joker" in (card, top) or bool(set(card.split("/")) & set(top.split("/")))


def color_addict_turns(record):
    """(seat, top to match, hand, move) for each move. It stops at a deadlock, which it does not know how to break."""
    players, deck = record["options"]["players"], record["shuffles"][0]
    shares = [deck[seat::players][: record["options"].get("cards")] for seat in range(players)]
    hands, piles = [share[:3] for share in shares], [share[3:] for share in shares]
    top, found = piles[-1].pop(0), []
    for seat, move in record["moves"]:
        if not any(piles) and not any(fits(card, top) for hand in hands for card in hand):
            break
        found.append((seat, top, list(hands[seat]), move))
        kind, _space, target = move.partition(" ")
        if kind in ("play", "joker"):
            hands[seat].remove(target if kind == "play" else "joker")
            top = target if kind == "play" else f"{target}/{target}"
        if piles[seat] and (kind == "draw" or len(hands[seat]) < 3):
            hands[seat].append(piles[seat].pop(0))
    return found


def stuck_turns(record, seat):
    """How many, and of how many."""
    moves = [move for mover, move in record["moves"] if mover == seat]
    return moves.count("draw") + moves.count("pass"), len(moves)


def first_hand(record, seat):
    """Of Color Addict, with the first top card."""
    players, deck = record["options"]["players"], record["shuffles"][0]
    return deck[seat::players][:3], deck[4 * players - 1]


def colour_cards(record, makers):
    """Those of Books that were turned, given the seat that made each book."""
    players = record["options"]["players"]
    stacks = [record["shuffles"][0][seat::players] for seat in range(players)]
    return [stacks[seat].pop(0) for seat in makers]
