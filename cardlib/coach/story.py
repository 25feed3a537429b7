"""The engines' events, told in sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from cardlib.art.cards import rank_name
from cardlib.art.inks import chip, colour_name, ink_name
from cardlib.art.markup import fill, join
from cardlib.games.books import PATIENCE
from cardlib.games.cards import ColourCard
from cardlib.games.game import Event
from cardlib.locale import _, listed, ngettext


def bot_names() -> list[str]:
    return [_("Fox"), _("Owl"), _("Otter"), _("Panda"), _("Hare"), _("Lynx")]


def part(which: str, colour: str) -> str:
    """ "the word BLUE" or "blue ink"."""
    if which == "word":
        return _("the word {word}", word=colour_name(colour).upper())
    return _("the {ink}", ink=ink_name(colour))


def why_it_fits(card: ColourCard, top: ColourCard) -> str:
    if card.is_joker:
        return _("A joker fits any card.")
    if top.is_joker:
        return _("A joker that was turned up takes any card.")
    mine, theirs, colour = card.ways(top)[0]
    if mine == theirs:
        return _("Both cards have {part}.", part=part(mine, colour))
    return _("It links {part} to {other}.", part=part(mine, colour), other=part(theirs, colour))


@dataclass(frozen=True)
class Story:
    names: Sequence[str]  # by seat
    you: int | None  # the reader's seat; None when several people read one screen

    def tell(self, event: Event) -> Markup:
        """Empty for what is not worth a sentence."""
        teller = getattr(self, f"_{event.kind}", None)
        return join(teller and teller(event))

    def _who(self, event: Event, yours: str, theirs: str, **pieces: object) -> Markup:
        return fill(yours if event.seat == self.you else theirs, name=self.names[event.seat or 0], **pieces)

    def _play(self, event: Event) -> Markup:
        [card] = event.cards
        if card.is_joker:
            yours, theirs = _("You play a joker and name {colour}."), _("{name} plays a joker and names {colour}.")
            return self._who(event, yours, theirs, colour=chip(event.colours[0]))
        played = self._who(event, _("You play {card}."), _("{name} plays {card}."), card=card.name)
        return join(played, " ", why_it_fits(card, event.covered))

    def _draw(self, event: Event) -> Markup:
        card = event.cards[0].name if event.cards else ""
        return self._who(event, _("You draw: {card}."), _("{name} draws a card."), card=card)

    def _pass(self, event: Event) -> Markup:
        return self._who(event, _("You pass."), _("{name} cannot play, and passes."))

    def _deadlock(self, event: Event) -> str:
        return _(
            "Deadlock! Nobody could play or draw, so cards were turned up from the bottom until one could be followed: "
            "{card}.",
            card=event.cards[0].name,
        )

    def _blocked(self, event: Event) -> str:
        return _("Deadlock! No card in the centre pile frees anybody, so the fewest cards win.")

    def _out(self, event: Event) -> Markup:
        return self._who(event, _("You have no cards left, and go out."), _("{name} has no cards left, and goes out."))

    def _take(self, event: Event) -> Markup:
        yours, theirs = _("You take the discard: {card}."), _("{name} takes the discard: {card}.")
        return self._who(event, yours, theirs, card=event.cards[0].name)

    def _discard(self, event: Event) -> Markup:
        return self._who(event, _("You discard: {card}."), _("{name} discards: {card}."), card=event.cards[0].name)

    def _aces(self, event: Event) -> Markup:
        n = len(event.cards)
        aces = ngettext("an ace", "{n} aces", n)
        drew = self._who(event, _("You draw {aces}!"), _("{name} draws {aces}!"), aces=aces)
        return join(
            drew, " ", _("A drawn ace is the turn's discard, and the next card is kept: the hand grows by one.")
        )

    def _reshuffle(self, event: Event) -> str:
        return _("The draw pile ran out, so the discards were shuffled to make a new one.")

    def _book(self, event: Event) -> Markup:
        yours = _("Four of a kind! You lay a book ({rank}).")
        theirs = _("Four of a kind! {name} lays a book ({rank}).")
        return self._who(event, yours, theirs, rank=rank_name(event.cards[0].rank))

    def _colour(self, event: Event) -> Markup:
        return fill(_("The book turns over a colour card: {colour}."), colour=chip(event.colours[0]))

    def _no_colour(self, event: Event) -> str:
        return _("That stack of colour cards is used up, so nothing is turned over.")

    def _run(self, event: Event) -> Markup:
        row = fill(_("{n} × {colour} in a row!"), n=event.count + 1, colour=chip(event.colours[0]))
        return join(row, " ", ngettext("That steals {n} book.", "That steals {n} books.", event.count))

    def _primaries(self, event: Event) -> str:
        return _("Red, yellow and blue! The three primaries steal all the books of one player.")

    def _steal(self, event: Event) -> Markup:
        books = ngettext("{n} book", "{n} books", event.count)
        theirs = _("{name} steals {books} from {victim}.")
        if event.victim == self.you:
            theirs = _("{name} steals {books} from you.")
        yours = _("You steal {books} from {victim}.")
        return self._who(event, yours, theirs, books=books, victim=self.names[event.victim or 0])

    def _lapse(self, event: Event) -> str:
        return _("Nobody else has a book left to steal.")

    def _dry(self, event: Event) -> str:
        return _("The round has run dry: no card but aces is left to draw. Everyone scores their books.")

    def _stalled(self, event: Event) -> str:
        return _("The round has stalled: {n} turns each went by with no book. Everyone scores their books.", n=PATIENCE)

    def _time(self, event: Event) -> str:
        return _("That was the last turn of this short game.")

    def winners(self, seats: Sequence[int]) -> str:
        if len(seats) > 1:
            return _("A tie: {names}.", names=listed(self.names[seat] for seat in seats))
        return _("You win!") if seats[0] == self.you else _("{name} wins!", name=self.names[seats[0]])
