"""What is counted in the games with which a lesson opens.

A count has an exact chance only if each of its cases is a fair trial of that chance, however people play and whenever
they stop. So turns in mid-game have none, and nor has anything that a stacked deal arranges.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from cardlib import odds
from cardlib.coach.moments import stuck_sentence
from cardlib.coach.turns import Played
from cardlib.games.cards import PRIMARIES, ColourCard
from cardlib.locale import _
from cardlib.play.kept import Kept
from cardlib.play.openings import Opening


class Case(NamedTuple):
    hit: bool
    cards: tuple[str, ...]  # a colour card is its colour
    top: str = ""  # what they were tried against, such as "red/blue" or "joker red"


@dataclass(frozen=True)
class Count:
    key: str
    label: str
    cases: Callable[[Played], Iterable[Case]]
    hit: str  # the caption of a case that counts
    miss: str = ""  # that of any other, if those are shown too
    exact: Fraction | None = None
    secret: Literal["", "cards", "all"] = ""  # what the rest of a table must not learn during the game
    of_the_table: bool = False  # the same for all its players

    def sentence(self, hits: int, total: int) -> str:
        """For the player."""
        if self.key == "stuck turns":
            return stuck_sentence(hits, total)
        return _("{what}: {hits} of {n}.", what=self.label, hits=hits, n=total)


def _stuck_turns(played: Played) -> Iterator[Case]:
    for turn in played.own_turns:
        top = turn.top if turn.top == turn.to_match else f"joker {turn.to_match and turn.to_match.word}"
        yield Case(turn.blocked, turn.hand, str(top))


def _stuck_first_hands(played: Played) -> Iterator[Case]:
    if hand := played.first_hand:
        yield Case(not any(card.fits(played.dealt.top) for card in hand), tuple(hand), played.dealt.top)


def _fitting_cards(played: Played) -> Iterator[Case]:
    return (Case(card.fits(played.dealt.top), (card,), played.dealt.top) for card in played.first_hand)


def _agreeing_cards(played: Played) -> Iterator[Case]:
    return (Case(len(card.colours) == 1, (card,)) for card in played.first_hand)


def _dealt_books(played: Played) -> Iterator[Case]:
    if hand := played.first_hand:
        ranks = Counter(card.rank for card in hand if card.rank != "A")
        yield Case(max(ranks.values(), default=0) >= 4, tuple(hand))


def _book_turns(played: Played) -> Iterator[Case]:
    for turn in played.own_turns:
        books = turn.of_kind("book")
        yield Case(bool(books), books[0].cards if books else ())


def _ace_draws(played: Played) -> Iterator[Case]:
    for turn in played.own_turns:
        if turn.move == "draw":
            aces = turn.of_kind("aces")
            yield Case(bool(aces), aces[0].cards if aces else ())


def _stealing_turns(played: Played) -> Iterator[Case]:
    for turn in played.own_turns:
        if steals := turn.of_kind("steal"):
            before = turn.events[: turn.events.index(steals[0])]
            colour = [event.colours[0] for event in before if event.kind == "colour"][-1]
            yield Case(True, (colour, *steals[0].cards[:4]))  # the card that stole, and the first book that it took
        elif turn.colours:
            yield Case(False, ())


def _colour_groups(size: int, counts: Callable[[set[str]], bool]) -> Callable[[Played], Iterator[Case]]:
    """The table's colour cards in the order turned: the first so many, then the next so many, and so on."""

    def cases(played: Played) -> Iterator[Case]:
        turned = [colour for turn in played.turns for colour in turn.colours]
        for start in range(0, len(turned) - size + 1, size):
            group = tuple(turned[start : start + size])
            yield Case(counts(set(group)), group)

    return cases


def _color_addict(opening: Opening) -> list[Count]:
    deck, top, stuck = opening.deck, opening.stacked, _("Stuck")
    turns = Count("stuck turns", _("Stuck turns"), _stuck_turns, stuck, secret="cards")
    if opening.about == "stuck":
        label, exact = _("First hands with no card for the first top card"), odds.blocked(top, deck=deck)
        return [turns, Count("stuck hands", label, _stuck_first_hands, stuck, _("Not stuck"), exact, "all")]
    if opening.about == "fits":
        label, exact = _("Cards of a first hand that fitted the first top card"), odds.fits(top, 1, deck=deck)
        return [Count("fitting", label, _fitting_cards, _("Fits"), _("Does not fit"), exact, "all"), turns]
    others = deck.counts() - Counter([ColourCard(top)] if top else [])
    label = _("Cards of a first hand whose word and ink agree")
    exact = odds.probability(lambda card: len(card.colours) == 1, others)
    return [Count("agreeing", label, _agreeing_cards, _("Yes"), _("No"), exact, "all"), turns]


def _books(opening: Opening) -> list[Count]:
    colours, in_all = opening.options["colours"], sum(opening.options["colours"].values())
    books = Count("book turns", _("Turns with a book"), _book_turns, _("A book"))
    steals = Count("steals", _("Steals, in the turns that had a colour card"), _stealing_turns, _("A steal"))
    if opening.about == "books":
        exact = 1 - odds.books_dealt(packs=opening.options["packs"])[0]
        label = _("First hands with a book")
        return [Count("dealt books", label, _dealt_books, _("A book"), _("No book"), exact, "all"), books]
    if opening.about == "aces":
        return [Count("aces", _("Draws from the pile that began with an ace"), _ace_draws, _("An ace turn")), books]

    if opening.about == "match" and in_all >= 2:
        label, exact = _("Pairs of colour cards that matched"), odds.same_colour(2, colours=colours)
        pairs = _colour_groups(2, _are_alike)
        return [Count("pairs", label, pairs, _("A match"), _("No match"), exact, of_the_table=True), steals]
    if opening.about == "primaries" and in_all >= 3:
        label, exact = _("Threes of colour cards that were the primaries"), odds.primaries(colours=colours)
        threes = _colour_groups(3, lambda group: group == PRIMARIES)
        primaries = Count("primaries", label, threes, _("Yes"), _("No"), exact, of_the_table=True)
        label, exact = _("Threes of colour cards that were all alike"), odds.same_colour(3, colours=colours)
        alike = Count("threes", label, _colour_groups(3, _are_alike), _("Yes"), exact=exact, of_the_table=True)
        return [primaries, alike, steals]
    return [steals, books]


def _are_alike(colours: set[str]) -> bool:
    return len(colours) == 1


def counts_of(opening: Opening) -> list[Count]:
    return _books(opening) if opening.game == "books" else _color_addict(opening)


class Found(NamedTuple):
    case: Case
    game: Kept
    in_sight: bool  # its cards may be shown


def find(count: Count, games: Mapping[Kept, Played], under_way: Container[Kept] = ()) -> list[Found]:
    """The cases in these games. Those `under_way` still have secrets from those who are looking."""
    chosen = list(games)
    if count.of_the_table:
        chosen = list({game.deal: game for game in sorted(games, key=lambda game: game.moves)}.values())
    found = []
    for game in sorted(chosen, key=lambda game: game.at):
        secret = count.secret if game in under_way else ""
        if secret != "all":
            found += [Found(case, game, not secret) for case in count.cases(games[game])]
    return found
