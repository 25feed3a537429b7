"""What a sentence is made of, and its settings as text, which is how an address holds it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import grid
from cardlib.art.inks import colour_name
from cardlib.errors import Refusal
from cardlib.games.cards import COLOURS, MOST_CARDS, PACK, RANKS, SUITS, ColourCard, Deck, PlayingCard, one_of, whole
from cardlib.lab.cases import MOST_CONDITIONS, MOST_DEALT, Alike, Count, Feature, Same, Sets
from cardlib.lab.sentences import devices
from cardlib.lab.sentences.devices import TAKEN_FROM, Device, Label, Number
from cardlib.lab.sentences.features import PARITIES, PLACES, SUMS, At, Sum
from cardlib.lab.settings import LabSettings, as_number
from cardlib.locale import _, number
from cardlib.odds.books import BOOK
from cardlib.odds.color_addict import read_top
from cardlib.odds.counting import take_out

ASKS = ("chance", "many", "independent")
AMOUNTS = ("exactly", "atleast", "atmost", "none")
SET_SIZES = {"pair": 2, "three": 3, "book": BOOK, "different": 2}
MOST_AWAITED = 10
MOST_DRAWS = 100
MOST_REPEATS = 1000  # where the count is binomial
DEVICE = "own"  # the pile that is no cards
# For each pile: its kinds of card with their values, its patterns with what they compare, and its own settings.
KINDS: dict[str, dict[str, Sequence[str]]] = {
    "addict": {"fits": (), "word": COLOURS, "ink": COLOURS, "joker": (), "cards": ()},
    "pack": {"rank": RANKS, "suit": SUITS, "colour": ("red", "black"), "face": (), "cards": ()},
    "colours": {"colour": COLOURS, "cards": ()},
    DEVICE: {"cards": ()},
}
PATTERNS: dict[str, dict[str, Sequence[str]]] = {
    "addict": dict.fromkeys(("pair", "same", "different"), ("word", "ink")),
    "pack": {"pair": ["rank"], "three": ["rank"], "book": ["rank"]}
    | {"same": ["suit", "rank"], "different": ["rank", "suit"]},
    "colours": dict.fromkeys(("pair", "three", "same", "different"), ("colour",)),
    DEVICE: dict.fromkeys(("same", "different", "pair", "three"), ("label",)),
}
DECK_NAMES = {"addict": ("level", "colours", "jokers"), "pack": ("packs",), "colours": ("colours", "copies")}
_QUESTION_NAMES = ("pile", "own", "seen", "deal", "back", "ask", "count", "event", "given", "first", "until", "takes")
NAMES = (*_QUESTION_NAMES, "level", "colours", "jokers", "packs", "copies", "device", "then")


def read_card(pile: str, text: str) -> str:
    if pile == DEVICE:
        return Label(text)
    if pile == "colours":
        return one_of(text.lower(), "colour", COLOURS)
    return ColourCard(text) if pile == "addict" else PlayingCard(text)


def card_name(card: str) -> str:
    return card.name if isinstance(card, ColourCard | PlayingCard) else colour_name(card)


def _unreadable(text: str) -> Refusal:
    return Refusal(_("This part cannot be read: {text}.", text=repr(text)[:60]))


@dataclass(frozen=True)
class CardKind:
    """A kind of card, such as `rank:7`. Those that `fits` names lie on the table, so they are not dealt."""

    what: str
    values: tuple[str, ...] = ()
    in_full: bool = field(default=False, compare=False)  # whether its words name every card, however many there are

    @classmethod
    def read(cls, pile: str, text: str) -> Self:
        what, _colon, rest = text.partition(":")
        choices = KINDS[pile][one_of(what, _("A kind of card"), list(KINDS[pile]))]
        words = [word for word in rest.split(",") if word]
        if choices:
            return cls(what, (one_of(rest.upper() if what in ("rank", "suit") else rest.lower(), what, choices),))
        if what == "cards":
            return cls(what, tuple(dict.fromkeys(read_card(pile, word) for word in words)))
        if what == "fits":
            tops = [read_top(word.replace("-", " ")) for word in words]
            return cls(what, tuple(str(card) if card == face else f"joker {face.word}" for card, face in tops))
        if words:
            raise _unreadable(text)
        return cls(what)

    def __str__(self) -> str:
        return f"{self.what}:{','.join(self.values)}".rstrip(":").replace(" ", "_" if self.is_labels else "-")

    @property
    def is_labels(self) -> bool:
        """Whether it holds outcomes of a device."""
        return bool(self.values) and isinstance(self.values[0], Label)

    def holds(self, card: Any) -> bool:
        match self.what:
            case "fits":
                return any(map(card.fits, self._tops))
            case "joker":
                return bool(card.is_joker)
            case "face":
                return card.rank in ("J", "Q", "K")
            case "colour" if isinstance(card, PlayingCard):
                return ("red" if card.suit in "DH" else "black") in self.values
            case "colour" | "cards":
                return card in self.values
        return getattr(card, self.what) in self.values

    @cached_property
    def _tops(self) -> set[ColourCard]:
        return {read_top(top)[1] for top in self.values}

    @property
    def on_table(self) -> Counter[str]:
        return Counter(read_top(top)[0] for top in self.values if self.what == "fits")


BOOKS = CardKind("books")  # no kind of card, but "how many?" can ask for them, as it can for each of `SUMS`


@dataclass(frozen=True)
class Condition:
    """An amount of a kind of card, a place for one, a pattern, or a `bound` on a sum.

    `join` ties it to the condition before it.
    """

    how: str
    k: int = 1
    kind: CardKind | None = None
    by: str = ""
    negated: bool = False
    join: str = "and"
    bound: str = ""
    target: Number = 0

    @classmethod
    def read(cls, pile: str, text: str, join: str = "and") -> Self:
        words = text.split()
        negated = words[:1] == ["not"]
        match words[negated:]:
            case ["exactly" | "atleast" | "atmost" as how, k, kind]:
                return cls(how, whole(as_number(k), how, 1, MOST_REPEATS), CardKind.read(pile, kind), "", negated, join)
            case ["none" | "first" | "second" as how, kind]:
                return cls(how, 1, CardKind.read(pile, kind), "", negated, join)
            case [how, bound] if how in SUMS and bound in PARITIES:
                return cls(how, negated=negated, join=join, bound=bound)
            case [how, bound, k] if how in SUMS and bound in AMOUNTS[:3]:
                if (target := devices.read_number(k)) is not None:
                    return cls(how, negated=negated, join=join, bound=bound, target=target)
            case [how, *by] if how in PATTERNS[pile] and len(by) < 2:
                choices = PATTERNS[pile][how]
                return cls(how, 1, None, one_of(by[0] if by else choices[0], how, choices), negated, join)
        raise _unreadable(text)

    def __str__(self) -> str:
        what: list[Any] = [self.by] if self.kind is None else [self.kind]
        if self.bound:
            what = [self.bound] if self.bound in PARITIES else [self.bound, devices.as_setting(self.target)]
        elif self.how in AMOUNTS[:3]:
            what = [self.k, self.kind]
        return " ".join(map(str, ["not"] * self.negated + [self.how, *what]))

    @property
    def flipped(self) -> bool:
        """Whether this holds when its feature does not."""
        return self.negated != (self.how == "different")

    def opposite(self) -> Self:
        return replace(self, negated=not self.negated)

    @property
    def compares(self) -> str:
        """What a pattern compares, as `value_of` names it."""
        return "card" if self.by in ("colour", "label") else self.by

    def feature(self, cards: frozenset[Any]) -> Feature | At | Sum:
        """What is counted, among these cards."""
        by = self.compares
        if self.bound:
            return Sum(self.how, self.bound, self.target)
        if self.kind is None:
            return Same(by) if self.how == "same" else Alike(SET_SIZES[self.how], by, ("A",) * (self.how == "book"))
        bound = {"none": "exactly", "atleast": "at_least", "atmost": "at_most"}.get(self.how, self.how)
        test = frozenset(filter(self.kind.holds, cards)).__contains__
        if self.how in PLACES:
            return At(PLACES.index(self.how), test)
        return Count(test, **{bound: 0 if self.how == "none" else self.k})


Clause = tuple[Condition, ...]


def _clause(pile: str, text: str) -> Clause:
    parts = ["and", *re.split(r" (and|or) ", " ".join(text.split()))] if text else []
    if len(parts) > 2 * MOST_CONDITIONS:
        raise Refusal(_("A question can have four conditions at most."))
    return tuple(Condition.read(pile, part, join) for join, part in zip(parts[::2], parts[1::2], strict=True))


def _as_text(clause: Clause) -> str:
    return " ".join(f"{condition.join} {condition}" for condition in clause).partition(" ")[2]


def written(cards: Counter[str]) -> str:
    """A pile of one's own, as its setting."""
    return ",".join(f"{card}*{copies}" if copies > 1 else card for card, copies in (+cards).items())


def _own(pile: str, words: list[str]) -> Counter[str]:
    cards: Counter[str] = Counter()
    for word in words:
        card, star, copies = word.partition("*")
        cards[read_card(pile, card)] += whole(as_number(copies), card, 0, MOST_CARDS) if star else 1
    if cards.total() > MOST_CARDS:
        raise Refusal(_("A deck may hold at most {n} cards.", n=MOST_CARDS))
    return +cards


def _dealing(pile: str, settings: LabSettings) -> tuple[dict[str, str], int, bool]:
    """The pile's own settings, how many are dealt, and whether each goes back."""
    size, back = settings.number("deal", 1, 1, MOST_REPEATS), bool(settings.number("back", 0, 0, 1))
    if pile != DEVICE:
        if settings.texts.keys() & {"device", "then"}:
            raise Refusal(_("device and then go only with pile=own."))
        names = ("own",) if "own" in settings.texts else DECK_NAMES[pile]
        return {name: settings.text(name) for name in names if name in settings.texts}, size, back
    texts = {name: settings.text(name) for name in ("own", "device", "then") if name in settings.texts}
    once = size == 1 and not settings.text("until")
    device = Device.read(texts, put_back=back or once or "then" in texts)
    if device.after and (settings.text("until") or settings.number("deal", 2, 1, MOST_REPEATS) != 2):
        raise Refusal(_("Two stages are tried once each, so they take no deal or until."))
    if device.sort in TAKEN_FROM and not device.after:
        return device.settings, size, back
    if not (once or settings.number("back", 1, 0, 1)):
        raise Refusal(_("Only what comes from a bag or a table can be kept out."))
    return device.settings, 2 if device.after else size, True


@dataclass(frozen=True)
class Sentence:
    """`ask` is for the "chance" of `event`, for how "many" of `count`, or whether `event` and `given` are independent.

    With `until`, cards are dealt until it holds, and the question is how many draws that takes, or whether it `takes`
    so many. `first` is the joining word that binds more tightly.
    """

    pile: str
    house_deck: Deck = field(repr=False)
    deck: Mapping[str, str] = field(default_factory=dict)  # the pile's own settings
    seen: tuple[str, ...] = ()
    size: int = 1
    back: bool = False
    ask: str = "chance"
    event: Clause = ()
    given: Clause = ()
    count: CardKind | None = None
    first: str = "and"
    until: Condition | None = None
    takes: tuple[str, int] = ("atmost", 5)

    @classmethod
    def read(cls, settings: LabSettings) -> Self:
        """Refuses settings that make no sentence. One that reads well may still have no answer."""
        text, pile = settings.text, one_of(settings.text("pile"), "pile", list(KINDS))
        until = Condition.read(pile, text("until")) if text("until") else None
        deck, size, back = _dealing(pile, settings)
        usual = "many" if text("count") or (until and not text("takes")) else "chance"
        found = cls(
            pile,
            settings.house_deck,
            deck,
            tuple(read_card(pile, word) for word in settings.words("seen")),
            size,
            back,
            one_of(text("ask", usual), "ask", ASKS[:2] if until else ASKS),
            _clause(pile, text("event")),
            _clause(pile, text("given")),
            first=one_of(text("first", "and"), "first", ("and", "or")),
            until=until,
        )
        if text("count"):
            no_kind = text("count") in SUMS or (text("count") == "books" and pile == "pack")
            found = replace(found, count=CardKind(text("count")) if no_kind else CardKind.read(pile, text("count")))
        if text("takes"):
            how, _space, k = text("takes").partition(" ")
            found = replace(found, takes=(one_of(how, "takes", AMOUNTS[:3]), whole(as_number(k), how, 1, MOST_DRAWS)))
        found._check()
        return found._with_lists_told_apart()

    def _with_lists_told_apart(self) -> Self:
        """A long list of cards is only counted in the words, and shown in a picture. Two alike must be written out."""

        def told_apart(kind: CardKind) -> CardKind:
            lengths = [len(other.values) for other in self.kinds if other != kind and other.what == kind.what]
            share_the_table = kind.what == "fits" and bool(lengths)
            equally_long = kind.what == "cards" and len(kind.values) in lengths
            return replace(kind, in_full=share_the_table or equally_long)

        return self.with_kinds({kind: told_apart(kind) for kind in self.kinds})

    def _check(self) -> None:
        if len(self.conditions) + (self.count is not None) > MOST_CONDITIONS:
            raise Refusal(_("A question can have four conditions at most."))
        if until := self.until:
            if until.negated or until.how not in ("atleast", "pair", "three", "book") or until.k > MOST_AWAITED:
                raise Refusal(_("Deal until so many cards of a kind (ten at most), a pair, three alike or a book."))
            whole_question = not (self.conditions or self.count)
        elif self.ask == "many":
            whole_question = bool(self.count and not self.event)
        else:
            whole_question = bool(self.event and not self.count and (self.given or self.ask == "chance"))
        if not whole_question:
            raise Refusal(_("Part of the question is missing, or does not go with the rest."))
        self.left  # noqa: B018  the deck must hold the cards that are out
        self._check_size()
        self._check_outcomes()

    def _check_size(self) -> None:
        if self.size > MOST_DEALT and (self.until or not self.is_binomial):
            message = _(
                "More than {most} tries, up to {repeats}, need each to be put back, and a question that counts just "
                "one kind of result.",
                most=MOST_DEALT,
                repeats=number(MOST_REPEATS),
            )
            raise Refusal(message)
        for it in self.conditions:
            whole(it.k, it.how, 1, MOST_REPEATS if self.back else MOST_DEALT)
        if self.places_asked > self.size:
            raise Refusal(_("There is no second result, since there is only one try."))

    def _check_outcomes(self) -> None:
        device = self.device
        if set(self.sums) - set(self.possible_sums):
            message = _("A total or a product needs outcomes that are all numbers. A difference needs just two.")
            raise Refusal(message)
        if not device:
            return
        if any(it.bound in PARITIES for it in self.conditions) and not device.is_whole:
            raise Refusal(_("Only whole numbers are even or odd."))
        sizes = (abs(Fraction(label.number or 0)) for label in device.labels)
        if "product" in self.sums and max(sizes) ** self.size >= 10**15:
            raise Refusal(_("That product could have over 15 digits. Try fewer times, or smaller numbers."))
        if self.seen or not all(kind.values for kind in self.kinds):
            raise Refusal(_("Part of the question is missing, or does not go with the rest."))
        for label in (label for kind in self.kinds for label in kind.values if label not in device.labels):
            raise Refusal(_("“{label}” is not one of the outcomes.", label=label))

    @cached_property
    def device(self) -> Device | None:
        return Device.read(self.deck) if self.pile == DEVICE else None

    @property
    def sums(self) -> list[str]:
        """Those of `SUMS` that it asks about."""
        asked = [self.count and self.count.what, *(it.how for it in self.conditions)]
        return [name for name in dict.fromkeys(asked) if name and name in SUMS]

    @property
    def possible_sums(self) -> list[str]:
        if not (self.device and self.device.is_numbered) or self.until or self.size > MOST_DEALT:
            return []
        return [name for name in SUMS if name != "difference" or self.size == 2]

    @property
    def places_asked(self) -> int:
        """How many outcomes, from the first, it needs in their order."""
        return max((PLACES.index(it.how) + 1 for it in self.conditions if it.how in PLACES), default=0)

    @property
    def compared(self) -> list[str]:
        """What its patterns compare, as `value_of` names it."""
        found = [it.compares for it in (*self.conditions, self.until) if it and it.by]
        return list(dict.fromkeys(found + ["rank"] * (self.count == BOOKS)))

    @property
    def is_binomial(self) -> bool:
        """Whether the tries are alike and independent, and the question tells only two sorts of result apart."""
        if not self.back or self.sums or self.places_asked or self.compared or (self.device and self.device.after):
            return False
        kinds = self.kinds
        return 0 < len({tuple(kind.holds(card) for kind in kinds) for card in self.left}) <= 2

    @property
    def settings(self) -> dict[str, str]:
        """What `read` takes, without anything that is usual."""
        texts = {
            "seen": ",".join(self.seen),
            "deal": "" if self.until else str(self.size),
            "back": "1" * self.back,
            "until": str(self.until or ""),
            "takes": "{} {}".format(*self.takes) if self.until and self.ask == "chance" else "",
            "ask": self.ask * (self.ask == "independent"),
            "count": str(self.count or ""),
            "event": _as_text(self.event),
            "given": _as_text(self.given),
            "first": "or" * (self.first == "or"),
        }
        deck = dict(self.deck)
        if self.device and self.device.sort == self.device.first.usual_sort(
            self.back or not (self.size > 1 or self.until)
        ):
            del deck["device"]
        return {"pile": self.pile, **deck, **{name: text for name, text in texts.items() if text}}

    @property
    def conditions(self) -> Clause:
        return self.event + self.given

    def with_each(self, change: Callable[[Condition], Condition]) -> Self:
        """The same with every condition changed, also the one that is waited for."""
        event, given = tuple(map(change, self.event)), tuple(map(change, self.given))
        return replace(self, event=event, given=given, until=self.until and change(self.until))

    def with_kinds(self, kinds: Mapping[CardKind, CardKind]) -> Self:
        """The same with other kinds of card in place of some."""
        changed = self.with_each(lambda it: replace(it, kind=it.kind and kinds.get(it.kind, it.kind)))
        return replace(changed, count=self.count and kinds.get(self.count, self.count))

    @property
    def kinds(self) -> list[CardKind]:
        """Each kind of card that it mentions."""
        found = [self.count, *(condition.kind for condition in (*self.conditions, self.until) if condition)]
        return [kind for kind in dict.fromkeys(found) if kind and kind != BOOKS and kind.what not in SUMS]

    @cached_property
    def cards(self) -> Counter[Any]:
        """The whole pile. For a device it is the first stage, with any chances scaled to counts."""
        if self.device:
            return self.device.first.counts
        settings = LabSettings(self.deck, self.house_deck)
        if "own" in self.deck:
            return _own(self.pile, settings.words("own"))
        if self.pile == "addict":
            return settings.deck.counts()
        return Counter(PACK * settings.packs) if self.pile == "pack" else +Counter(settings.colour_cards)

    @cached_property
    def on_table(self) -> Counter[str]:
        """A pile of one's own is dealt whole, so the cards to fit are no part of it."""
        found: Counter[str] = Counter()
        for kind in () if "own" in self.deck else self.kinds:
            found |= kind.on_table
        return found

    @cached_property
    def left(self) -> Counter[Any]:
        """The cards to deal from."""
        return take_out(self.cards, [*self.on_table.elements(), *self.seen], card_name)

    def picture(self, lit: Iterable[str] | None = None, press: grid.Press | None = None, whole: bool = False) -> Markup:
        """The pile, with the cards that are out crossed off. `whole` leaves a place for each card that it lacks."""
        cards, gone = self.cards, list((self.cards - self.left).elements())
        if self.pile == "colours":
            return grid.colour_grid(cards, lit, gone=gone)
        if self.pile == "addict":
            return grid.deck_grid(cards.elements(), lit, gone=gone, press=press, colours=COLOURS if whole else None)
        in_order = sorted(cards.elements(), key=lambda card: card.order)
        return grid.pack_grid(in_order, lit, gone=gone, press=press, ranks=RANKS if whole else None)

    @property
    def tops(self) -> list[Markup]:
        """The faces of the cards to fit."""
        named = dict.fromkeys(read_top(top) for kind in self.kinds if kind.what == "fits" for top in kind.values)
        return [faces.joker(counts_as.word) if card.is_joker else card.picture() for card, counts_as in named]

    def features(self) -> list[Any]:
        """One for each condition, and then what "how many?" counts."""
        cards = frozenset(self.device.labels if self.device else self.left)
        found = [condition.feature(cards) for condition in self.conditions]
        if self.count and self.count.what in SUMS:
            return [*found, Sum(self.count.what)]
        if self.count == BOOKS:
            return [*found, Sets(BOOK, "rank", ("A",))]
        return [*found, Count(frozenset(filter(self.count.holds, cards)).__contains__)] if self.count else found

    def groups(self, clause: Clause) -> Iterator[list[int]]:
        """The places in a clause that the tighter joining word ties together."""
        group: list[int] = []
        for place, condition in enumerate(clause):
            if place and condition.join != self.first:
                yield group
                group = []
            group.append(place)
        yield group

    def holds(self, clause: Clause, found: Sequence[Any]) -> bool:
        """Whether a clause is true, from what its conditions' features came to. An empty one is."""
        if len(clause) < 2:
            return not clause or bool(found[0]) != clause[0].flipped
        inner, outer = (all, any) if self.first == "and" else (any, all)
        return outer(inner(bool(found[n]) != clause[n].flipped for n in group) for group in self.groups(clause))

    def happens(self, case: Sequence[Any]) -> bool:
        return self.holds(self.event, case)

    def allows(self, case: Sequence[Any]) -> bool:
        return self.holds(self.given, case[len(self.event) :])

    def works(self, case: Sequence[Any]) -> bool:
        return self.happens(case) and self.allows(case)
