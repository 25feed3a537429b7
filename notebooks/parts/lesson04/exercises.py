"""What `check` tries in lesson 4’s notebook. Pupils get this file, so it holds no solution."""

from cardlib import ColourCard, Deck, odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

from parts.workshop_bot import JOKERS, WORDS


def _fitting(colours: int) -> int:
    deck = Deck.standard(colours, jokers=0)
    return len(odds.fitting(next(card for card in deck if card.word != card.ink), deck=deck))


def _either_is_a_joker(card: ColourCard, top: ColourCard) -> bool:
    return card.is_joker or top.is_joker


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "fitting_cards(colours)",
            [(3,), (2,), (4,), (7,), (10,)],
            _fitting,
            [
                Mistake(lambda n: 4 * n, _("That is your friend’s sum. Some cards are in a row and in a column too.")),
                Mistake(lambda n: 4 * n - 1, _("You took off the top card, but not the overlap.")),
                Mistake(lambda n: _fitting(n) + 1, _("That counts the top card too. It is on the pile.")),
                Mistake(lambda n: _fitting(10), _("That is right for ten colours only. Use colours in your formula.")),
            ],
        ),
        Exercise(
            "fits(card, top)",
            WORDS + JOKERS,
            ColourCard.fits,
            [
                Mistake(
                    lambda card, top: _either_is_a_joker(card, top) or card.word == top.word or card.ink == top.ink,
                    _("A word can match an ink too, both ways round."),
                ),
                Mistake(
                    lambda card, top: not _either_is_a_joker(card, top) and card.fits(top), _("The jokers fit too.")
                ),
                Mistake(lambda card, top: card.is_joker or bool(card.ways(top)), _("The top card can be a joker too.")),
                Mistake(lambda card, top: top.is_joker or bool(card.ways(top)), _("Your own card can be a joker too.")),
            ],
        ),
    ]
