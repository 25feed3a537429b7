"""Lesson 2: the word-by-ink grid, listing in order, and multiplying choices."""

from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art.grid import deck_grid
from cardlib.art.inks import chip, colour_name
from cardlib.art.markup import tag
from cardlib.exercises import (
    Choice,
    Mistake,
    NamedMistake,
    Number,
    Order,
    Pick,
    maths,
    mistakes,
    shuffled,
    text,
)
from cardlib.games.cards import ColourCard, Deck
from cardlib.locale import _, listed

from parts.word_cards import printed

OLD, NEW = Deck.standard(3, jokers=0), Deck.standard(6, jokers=0)


def said(*words: str) -> Markup:
    """Colours as the words on cards, in capitals and in no ink."""
    return tag("b", listed(colour_name(word).upper() for word in words))


def _inks(inks: Sequence[str]) -> Markup:
    return Markup(" ").join(map(chip, inks))


def _added(value: object) -> Mistake:
    feedback = _("You added. But every word comes in every ink. Draw the grid, and count its spaces.")
    return mistakes.added_choices(value, feedback)


@NamedMistake
def took_away() -> tuple[str, str]:
    return _("subtracted instead of sharing"), _(
        "You took away. Try sharing the cards into equal rows, one row for each word."
    )


@NamedMistake
def one_way_only() -> tuple[str, str]:
    return _("grew the grid in one direction only"), _(
        "A new colour is a new word and a new ink. The grid gets taller and wider too."
    )


@NamedMistake
def whole_grid() -> tuple[str, str]:
    return _("counted the whole grid"), _("That is the whole deck. The question asks for only some of its cards.")


@NamedMistake
def choice_left_out() -> tuple[str, str]:
    return _("left out one of three choices"), _(
        "That is right for one kind of back. Each other kind needs as many again."
    )


@NamedMistake
def already_there() -> tuple[str, str]:
    return _("chose a card that is there already"), _("That card is here already. Can you find it?")


@NamedMistake
def word_unfinished() -> tuple[str, str]:
    return _("began a new word too soon"), _("Finish each word before you start the next one.")


@NamedMistake
def inks_jumbled() -> tuple[str, str]:
    return _("changed the order of the inks"), _(
        "The words are in order. Now keep the inks in the same order as at the start."
    )


@NamedMistake
def one_row() -> tuple[str, str]:
    return _("counted one row or column only"), _("That is just one line of the grid. Count all the lines.")


def missing_card(rng: Random, deck: Deck) -> Choice:
    colours = rng.sample(deck.colours, 3)
    word, ink, third = colours
    lost, swapped = ColourCard(f"{word}/{ink}"), ColourCard(f"{ink}/{word}")
    heap = shuffled(rng, [card for card in printed(colours, colours) if card != lost])
    return Choice(
        prompt=_("This deck should have three words, each in three inks. Which card is missing?"),
        pictures={"": heap},
        options=shuffled(rng, [lost, swapped, *printed([word], [third]), *printed([third], [ink])]),
        answer=lost,
        mistakes=[mistakes.word_for_ink(swapped)],
        slips=[already_there(card) for card in printed([word], [third]) + printed([third], [ink])],
        hint=_("Take one word at a time. Can you find it in all three inks?"),
        solution=[
            text(_("The word {word} is there only twice."), word=said(word)),
            text(_("The ink it lacks is {ink}."), ink=chip(ink)),
        ],
        facts={"heap": heap},
    )


def how_many_cards(rng: Random, deck: Deck) -> Number:
    words, inks = rng.sample(deck.colours, rng.randint(2, 5)), rng.sample(deck.colours, rng.randint(3, 5))
    count = len(printed(words, inks))
    return Number(
        prompt=text(
            _("You print the words {words}, each once in each of these inks: {inks}. How many cards is that?"),
            words=said(*words),
            inks=_inks(inks),
        ),
        answer=count,
        mistakes=[_added(len(words) + len(inks))],
        slips=[
            one_row(len(words)),
            one_row(len(inks)),
            *(
                mistakes.miscounted(n * n, _("Count the words and the inks again. Are there as many of each?"))
                for n in (len(words), len(inks))
            ),
            *(
                mistakes.miscounted(count + more, _("Check that you have one row for each word."))
                for more in (len(inks), -len(inks))
            ),
        ],
        hint=_("How many cards does the first word need? And the next word?"),
        solution=[
            text(_("There are {rows} rows, one for each word. Each row has {n} cards."), rows=len(words), n=len(inks)),
            maths(f"{len(words)} × {len(inks)} = {count}"),
        ],
        facts={"words": words, "inks": inks},
    )


def finish_the_list(rng: Random, deck: Deck) -> Order:
    words, inks = rng.sample(deck.colours, 3), rng.sample(deck.colours, 3)
    cards = printed(words, inks)
    return Order(
        prompt=_("This list goes word by word, with the inks always in the same order. Finish it."),
        pictures={_("The list so far"): cards[:4]},
        options=shuffled(rng, cards[4:]),
        answer=cards[4:],
        slips=[
            (inks_jumbled if [card.word for card in order] == [card.word for card in cards[4:]] else word_unfinished)(
                order
            )
            for order in permutations(cards[4:])
        ],
        hint=text(_("Finish the word {word} before you start a new word."), word=said(words[1])),
        solution=[
            text(_("The inks always go in this order: {inks}."), inks=_inks(inks)),
            text(_("Finish {word}. Then do all of {last}."), word=said(words[1]), last=said(words[2])),
        ],
        facts={"start": cards[:4]},
    )


def new_ink(rng: Random, deck: Deck) -> Pick:
    *colours, ink = rng.sample(deck.colours, 3)
    have, needed, swapped = printed(colours, colours), printed(colours, [ink]), printed([ink], colours)
    return Pick(
        prompt=text(
            _("You buy a new **ink**: {ink}. The words stay the same. Which new cards can you print?"), ink=chip(ink)
        ),
        pictures={_("Your deck"): have},
        options=shuffled(rng, [*needed, *swapped, ColourCard(f"{ink}/{ink}"), rng.choice(have)]),
        answer=needed,
        mistakes=[mistakes.word_for_ink(swapped)],
        slips=[
            mistakes.word_for_ink(needed + more, _("You have a new ink, but no new word."))
            for more in ([ColourCard(f"{ink}/{ink}")], swapped, [*swapped, ColourCard(f"{ink}/{ink}")])
        ],
        hint=_("Which words are in your deck? Each one needs a card in the new ink."),
        solution=[text(_("A new ink is a new column: one card for each of the words {words}."), words=said(*colours))],
        facts={"have": have, "ink": ink},
    )


def tricky_cards(rng: Random, deck: Deck) -> Number:
    colours = rng.sample(deck.colours, rng.randint(3, 6))
    n, cards = len(colours), printed(colours, colours)
    tricky = len(odds.event(lambda card: card.word != card.ink, cards))
    return Number(
        prompt=text(_("A card is **tricky** if its word and its ink are different. How many cards here are tricky?")),
        pictures={"": [deck_grid(cards)]},
        answer=tricky,
        mistakes=[whole_grid(len(cards)), mistakes.complement(n)],
        slips=[
            one_row(n - 1),
            mistakes.case_left_out(tricky // 2, _("That is half of them. Look on both sides of the diagonal.")),
            mistakes.miscounted(len(cards) - 1, _("Every row has a card that is not tricky.")),
        ],
        hint=_("In each row, how many cards are not tricky?"),
        solution=[
            text(_("Each row has one card whose ink matches its word. The other {n} are tricky."), n=n - 1),
            maths(f"{n} × {n - 1} = {tricky}"),
        ],
        facts={"colours": colours},
    )


def one_more_colour(rng: Random, deck: Deck) -> Number:
    n = rng.randint(3, 9)
    before, after = (len(Deck.standard(colours, jokers=0)) for colours in (n, n + 1))
    corner = _("Nearly! One card is in the new row and in the new column. Count it once.")
    return Number(
        prompt=text(
            _(
                "A deck has {n} colours, as words and as inks. You add one more colour. How many **new** cards do "
                "you need?"
            ),
            n=n,
        ),
        pictures={"": [deck_grid(Deck.standard(n, jokers=0))]},
        answer=after - before,
        mistakes=[one_way_only(n), one_way_only(n + 1), mistakes.overlap_twice(2 * n + 2, corner), whole_grid(after)],
        slips=[
            mistakes.case_left_out(2 * n, _("Nearly! You need the new word in the new ink too.")),
            whole_grid(before),
            mistakes.case_left_out(1, _("The new word needs every ink, and the new ink needs every word.")),
        ],
        hint=_("The grid gets a new row and a new column. Take care at the corner!"),
        solution=[
            text(_("The old words in the new ink make {n} cards. So does the new word in the old inks."), n=n),
            _("The new word in the new ink makes one more."),
            maths(f"{n} + {n} + 1 = {after - before}"),
        ],
        facts={"n": n},
    )


def three_choices(rng: Random, deck: Deck) -> Number:
    words, inks, backs = rng.randint(2, 4), rng.randint(3, 5), rng.randint(2, 3)
    count = len(odds.space(range(words), range(inks), range(backs)))
    return Number(
        prompt=text(
            _(
                "A factory has {words} words, {inks} inks and {backs} kinds of back. How many different cards can "
                "it make?"
            ),
            words=words,
            inks=inks,
            backs=backs,
        ),
        answer=count,
        mistakes=[_added(words + inks + backs), choice_left_out(words * inks)],
        slips=[
            *(
                choice_left_out(n * backs, _("You used two of the three numbers. Words, inks and backs all count."))
                for n in (words, inks)
            ),
            *(
                mistakes.added_choices(
                    n, _("You added one of the numbers. Each back goes with every word and every ink.")
                )
                for n in (words * inks + backs, words + inks * backs, (words + inks) * backs)
            ),
        ],
        hint=_("Start with just one kind of back."),
        solution=[
            _("Each kind of back needs a whole grid of its own."),
            maths(f"{words} × {inks} × {backs} = {count}"),
        ],
        facts={"sizes": [words, inks, backs]},
    )


def figures(old: Sequence[ColourCard] = OLD, big: Sequence[ColourCard] = NEW) -> dict[str, Any]:
    return {"old": len(old), "big": len(big), "new": len(big) - len(old), "doubled": 2 * len(old)}
