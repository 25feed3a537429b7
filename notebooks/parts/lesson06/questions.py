"""Lesson 6: the size of a hand in Books is fixed by its ace turns and its books."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.exercises import (
    NamedMistake,
    Number,
    Order,
    Outcome,
    Pick,
    Probability,
    maths,
    mistakes,
    need,
    shuffled,
    text,
)
from cardlib.games.books import HAND, Books
from cardlib.games.bots.yardsticks import collector
from cardlib.games.cards import PACK, SUITS, Deck, Hand, PlayingCard
from cardlib.locale import _, ngettext

BOOK = len(SUITS)
ACES = [card for card in PACK if card.rank == "A"]


class Moment(NamedTuple):
    """One player between turns: their cards, and their ace turns and books made so far."""

    hand: Hand[PlayingCard]
    aces: int
    books: int


def size(aces: int, books: int) -> int:
    return HAND + aces - BOOK * books


def aces_needed(cards: int, book: int = BOOK) -> int:
    """The fewest ace turns that let this many cards be laid in books."""
    return -cards % book


def robot_round(rng: Random, players: int = 2) -> list[Moment]:
    """Robots play a round. Gives the one who goes out, at the deal and after each turn, or [] if none does."""
    game = Books(players=players, seed=rng.getrandbits(32))
    stories = [[Moment(game.view(seat).hand, 0, 0)] for seat in range(game.players)]
    done: Counter[tuple[int | None, str]] = Counter()
    while (seat := game.turn) is not None and not game.over:
        game.play(collector(game.view(seat), game.moves(), rng))
        if game.over or game.turn != seat:
            view = game.view(seat)
            done.update((event.seat, event.kind) for event in view.events[done.total() :])
            stories[seat].append(Moment(view.hand, done[seat, "aces"], done[seat, "book"]))
    return next((story for story in stories if not story[-1].hand), [])


def _cards(n: int) -> str:
    return ngettext("{n} card", "{n} cards", n)


def _rule() -> Markup:
    return text(
        _("You start with {hand} cards. An ace turn adds one, and each book that you make takes away four."), hand=HAND
    )


def _after_the_rule(question: str) -> Markup:
    return text(
        _("A hand starts with {hand} cards, and an ace turn adds one. {question}"), hand=HAND, question=question
    )


def _holding(aces: int, books: int) -> Markup:
    cards = maths(f"{HAND} + {aces} - {BOOK} × {books} = {size(aces, books)}")
    return text(ngettext("With {n} book made:", "With {n} books made:", books) + " {sum}", sum=cards)


def _up_to_books(cards: int, book: int = BOOK) -> Markup:
    aces = aces_needed(cards, book)
    split = maths(f"{cards} + {aces} = {(cards + aces) // book} × {book}")
    return text(_("Ace turns needed: **{aces}**, as {sum}."), aces=aces, sum=split)


@NamedMistake
def aces_forgotten() -> tuple[str, str]:
    return _("forgot that an ace turn adds to the hand"), _("Ace turns make the hand grow. Count them too.")


@NamedMistake
def discard_forgotten() -> tuple[str, str]:
    return _("forgot the discard"), _("An ordinary turn ends with a discard. One card comes in and one must go out.")


@NamedMistake
def stolen_counted() -> tuple[str, str]:
    return _("took stolen books out of the hand"), _(
        "A stolen book goes from table to table. Only the books you make come out of your hand."
    )


@NamedMistake
def remainder_given() -> tuple[str, str]:
    return _("gave the cards left over, not the cards missing"), _(
        "That many cards are left over. How many more would turn them into a book?"
    )


@NamedMistake
def small_is_close() -> tuple[str, str]:
    return _("thought that a smaller hand needs fewer aces"), _(
        "A small hand can be far from going out. Look at what is left over after making fours."
    )


@NamedMistake
def discarded_twice() -> tuple[str, str]:
    return _("discarded again after an ace"), _("The ace was this turn’s discard. No other card is discarded.")


@NamedMistake
def books_miscounted() -> tuple[str, str]:
    return _("did not take four cards for each book"), _("Each book that is made takes four cards from the hand.")


def cards_in_hand(rng: Random, deck: Deck) -> Number:
    plain, aces, made = rng.randint(6, 15), rng.randint(2, 6), 2
    cards = size(aces, made)
    return Number(
        prompt=_after_the_rule(
            text(
                _(
                    "You have had {plain} ordinary turns and {aces} ace turns. You have made {made} books and "
                    "stolen one "
                    "more. How many cards are in your hand?"
                ),
                plain=plain,
                aces=aces,
                made=made,
            )
        ),
        answer=cards,
        mistakes=[
            discard_forgotten(cards + plain),
            stolen_counted(size(aces, made + 1)),
            aces_forgotten(size(0, made)),
        ],
        slips=[
            *map(books_miscounted, (HAND + aces, HAND + aces - made, size(aces, 1))),
            mistakes.wrong_operation(
                size(2 * aces, made), _("An ace turn adds just one card, as the ace itself is discarded.")
            ),
            mistakes.stopped_short(
                HAND, _("That is the hand that you were dealt. Ace turns and books have changed it.")
            ),
        ],
        hint=_rule(),
        solution=[
            _("Ordinary turns and stolen books do not change your hand’s size."),
            _rule(),
            _holding(aces, made),
        ],
        facts={"plain": plain, "aces": aces, "made": made},
    )


def ace_detective(rng: Random, deck: Deck) -> Number:
    aces, made = rng.randint(1, 7), rng.randint(2, 4)
    cards = size(aces, made)
    need(1 <= cards <= 7)
    return Number(
        prompt=_after_the_rule(
            text(
                _(
                    "Your friend has made {made} books and holds these cards, between turns. How many ace "
                    "turns has she had?"
                ),
                made=made,
            )
        ),
        pictures={_cards(cards): [faces.back()] * cards},
        answer=aces,
        slips=[
            mistakes.stopped_short(
                HAND + aces, _("That is all the cards that she has kept. How many of them was she dealt?")
            ),
            mistakes.stopped_short(BOOK * made),
            *map(books_miscounted, (HAND - cards, abs(cards + made - HAND))),
            mistakes.case_left_out(abs(BOOK * made - HAND), _("Count the cards that she still holds too.")),
            mistakes.wrong_operation(
                abs(BOOK * made - cards), _("Add her books to her hand. Then compare with the deal.")
            ),
        ],
        hint=_("Put her books back in her hand. How many more cards is that than she was dealt?"),
        solution=[
            text(_("Her hand and her books together: {sum}."), sum=maths(f"{cards} + {BOOK} × {made} = {HAND + aces}")),
            text(
                _("Each card beyond the deal came from an ace turn: {sum}."),
                sum=maths(f"{HAND + aces} - {HAND} = {aces}"),
            ),
        ],
        facts={"cards": cards, "made": made},
    )


def possible_hands(rng: Random, deck: Deck) -> Pick:
    aces = rng.randint(1, 5)
    sizes, reached = sorted(rng.sample(range(1, 16), 7)), range(size(aces, 0), 0, -BOOK)
    possible = [cards for cards in sizes if cards in reached]
    need(len(possible) >= 2)
    return Pick(
        prompt=_after_the_rule(
            ngettext(
                "A player has had exactly {n} ace turn. You do not know how many books he has made. How "
                "many cards could "
                "he hold, between turns?",
                "A player has had exactly {n} ace turns. You do not know how many books he has made. How "
                "many cards could"
                " he hold, between turns?",
                aces,
            )
        ),
        options=sizes,
        answer=possible,
        mistakes=[aces_forgotten([cards for cards in sizes if cards in range(HAND, 0, -BOOK)])],
        slips=[
            books_miscounted([cards for cards in sizes if cards <= HAND + aces]),
            mistakes.complement([cards for cards in sizes if cards not in reached]),
            mistakes.other_question(
                [cards for cards in sizes if cards % BOOK == 0],
                _("The hand goes down in fours, but it need not start at a multiple of four."),
            ),
        ],
        hint=_("Start with no books. Then take away one book after another."),
        solution=[
            _rule(),
            *(_holding(aces, books) for books in range(len(reached))),
        ],
        facts={"aces": aces},
    )


def nearest_to_out(rng: Random, deck: Deck) -> Order:
    sizes = shuffled(rng, (left + BOOK * rng.randrange(3) for left in range(1, BOOK + 1)))
    ranked = sorted(sizes, key=aces_needed)
    return Order(
        prompt=_(
            "An ace turn adds one card to a hand. To go out, you lay your whole hand in books of "
            "four. Order these hands, starting with the one that needs the fewest ace turns."
        ),
        options={cards: _cards(cards) for cards in sizes},
        answer=ranked,
        mistakes=[small_is_close(sorted(sizes))],
        slips=[
            remainder_given(
                sorted(sizes, key=lambda cards: cards % BOOK),
                _("You went by the cards left over. Go by the cards missing from the next book."),
            )
        ],
        hint=_("Each hand has to reach a multiple of four. How far away is the next one?"),
        solution=[_("Add ace turns until the hand splits into books."), *map(_up_to_books, ranked)],
    )


def ace_next(rng: Random, deck: Deck) -> Probability:
    gone, held = rng.randint(1, 3), rng.choice([2, 3, 6])
    plain = rng.sample([card for card in PACK if card not in ACES], held + rng.randint(2, 4))
    hand, seen = sorted(plain[:held], key=lambda card: card.order), shuffled(rng, plain[held:] + rng.sample(ACES, gone))
    aces, unseen = len(ACES) - gone, len(PACK) - len(hand) - len(seen)
    answer = odds.ace_turn(hand, seen=seen)
    return Probability(
        prompt=text(
            _(
                "You have seen only these cards from a pack of {n}. Any of the others is equally "
                "likely to come next. What is the chance that it is an ace?"
            ),
            n=len(PACK),
        ),
        pictures={_("Your hand"): hand, _("Discard pile"): seen},
        answer=answer,
        mistakes=[
            mistakes.forgot_turned_card(Fraction(len(ACES), len(PACK))),
            mistakes.odds_for_probability(Fraction(aces, unseen - aces)),
        ],
        slips=[
            mistakes.wrong_total(
                Fraction(aces, len(PACK)),
                _("The aces are right. But the cards that you can see cannot be on top of the pile."),
            ),
            mistakes.forgot_turned_card(
                Fraction(len(ACES), unseen), _("The total is right. But look for aces in the discard pile.")
            ),
            *(
                mistakes.wrong_total(
                    Fraction(aces, len(PACK) - len(part)), _("Leave out both your hand and the discard pile.")
                )
                for part in (hand, seen)
            ),
            mistakes.other_question(
                Fraction(gone, unseen), _("You counted the aces that have gone. Count those that are left.")
            ),
            mistakes.case_left_out(Fraction(1, unseen), _("Any of the aces that are left would do.")),
            mistakes.count_for_proportion(aces),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("It could be any card that you have not seen. How many are there, and how many of them are aces?"),
        solution=[
            text(_("Cards not seen: {sum}."), sum=maths(f"{len(PACK)} - {len(hand)} - {len(seen)} = {unseen}")),
            text(_("Aces not seen: {sum}."), sum=maths(f"{len(ACES)} - {gone} = {aces}")),
            text(_("So the chance is {p}."), p=maths(f"{aces}/{unseen}")),
        ],
        facts={"seen": hand + seen},
    )


def another_deal(rng: Random, deck: Deck) -> Number:
    dealt, book = rng.randint(7, 19), rng.choice([3, 4, 5, 6])
    return Number(
        prompt=text(
            _(
                "You are dealt {dealt} cards. To go out, you must lay them all in books of {book}. "
                "Only an ace turn makes your hand grow, by one card. What is the fewest ace turns "
                "that you need?"
            ),
            dealt=dealt,
            book=book,
        ),
        answer=aces_needed(dealt, book),
        mistakes=[remainder_given(dealt % book)],
        slips=[
            mistakes.other_question(
                (dealt + aces_needed(dealt, book)) // book,
                _("That counts books. How many more cards does the last book need?"),
            ),
            mistakes.stopped_short(dealt + aces_needed(dealt, book)),
            mistakes.other_question(aces_needed(dealt), _("That is for books of four. Check the size of these books.")),
        ],
        hint=text(_("Go up from {dealt} to the next multiple of {book}."), dealt=dealt, book=book),
        solution=[
            text(_("Cards leave {book} at a time, so the hand has to reach a multiple of {book}."), book=book),
            _up_to_books(dealt, book),
        ],
        facts={"dealt": dealt, "book": book},
    )


def endless_game(rng: Random, deck: Deck) -> Pick:
    gain, book, step = rng.choice([(2, 4, 2), (3, 6, 3), (4, 6, 2), (2, 6, 2)])
    deals = sorted(rng.sample(range(7, 19), 6))
    possible = [dealt for dealt in deals if dealt % step == 0]
    return Pick(
        prompt=text(
            _(
                "In your own game, a book has {book} cards and an ace turn adds {gain} cards to the "
                "hand. To go out, you lay your whole hand in books. With which deals **can** you go out?"
            ),
            book=book,
            gain=gain,
        ),
        options={dealt: _cards(dealt) for dealt in deals},
        answer=possible,
        mistakes=[
            aces_forgotten([dealt for dealt in deals if dealt % book == 0]),
            mistakes.complement([dealt for dealt in deals if dealt % step]),
        ],
        slips=[
            mistakes.other_question(
                [dealt for dealt in deals if dealt % gain == 0],
                _("Books take cards away too. What do the two numbers have in common?"),
            ),
            mistakes.case_left_out(
                [dealt for dealt in deals if 0 in (dealt % book, (dealt + gain) % book)],
                _("A player can have more than one ace turn."),
            ),
        ],
        hint=text(
            _("Look for something that neither adding {gain} nor taking away {book} can change."), gain=gain, book=book
        ),
        solution=[
            text(
                _(
                    "Both {gain} and {book} are multiples of {step}. So the remainder on dividing the hand by {step} "
                    "never changes."
                ),
                gain=gain,
                book=book,
                step=step,
            ),
            text(
                _("An empty hand has no remainder, so the deal must be a multiple of {step}. Each of those works:"),
                step=step,
            ),
            *(
                next(
                    text(
                        _("Deal {n}: {sum}"),
                        n=dealt,
                        sum=maths(f"{dealt} + {aces} × {gain} = {(dealt + aces * gain) // book} × {book}"),
                    )
                    for aces in range(book)
                    if (dealt + aces * gain) % book == 0
                )
                for dealt in possible
            ),
        ],
        facts={"gain": gain, "book": book},
    )


def ending(story: list[Moment], success: bool) -> Outcome:
    """How a round of robots is shown."""
    if not story:
        return Outcome(success, remark=lambda: _("Nobody went out in this round."))
    end, message = story[-1], _("A robot went out. Turns: {turns}. Ace turns: **{aces}**. Books made: **{books}**.")
    return Outcome(
        success,
        lambda: {_("One ace for each ace turn"): [ACES[n % len(ACES)] for n in range(end.aces)]},
        lambda: text(message, turns=len(story) - 1, aces=end.aces, books=end.books),
    )


def figures() -> dict[str, Any]:
    aces = aces_needed(HAND)
    books = (HAND + aces) // BOOK
    return {
        "hand": HAND,
        "aces": aces,
        "books": books,
        "next_aces": aces + BOOK,
        "next_books": books + 1,
        "stuck": HAND % BOOK,
    }
