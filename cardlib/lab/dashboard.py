"""Small widgets for a dashboard. Their traits live in the kernel: link and observe them as any others."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

import traitlets
from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import chance, charts
from cardlib.art.grid import colour_grid, deck_grid, pack_grid
from cardlib.art.inks import INKS, chip, colour_name
from cardlib.art.markup import join, tag
from cardlib.errors import Refusal
from cardlib.exercises import Outcome, Trial, maths
from cardlib.exercises.trials import Test
from cardlib.games.card_text import card_from, card_picture
from cardlib.games.cards import RANKS, SUITS, ColourCard, Deck, Hand, PlayingCard
from cardlib.locale import _, number
from cardlib.odds.results import Simulated
from cardlib.odds.weights import some
from cardlib.widgets.controls import button, card_button, choices, sends
from cardlib.widgets.course.experiment import MOST_GOES, trying
from cardlib.widgets.course.part import among
from cardlib.widgets.screen import Screen


class _Card(traitlets.TraitType[Any, Any]):
    def validate(self, _widget: object, value: Any) -> Any:
        return card_from(str(value))


class _Cards(traitlets.TraitType[Any, Any]):
    def validate(self, _widget: object, value: Iterable[str]) -> Any:
        return Hand[Any](card_from(str(card)) for card in some(value, "cards"))


class TraitScreen(Screen):
    """A screen that is drawn again whenever one of the traits named in `follows` is set."""

    styles = ("../widgets/course/part.css",)
    follows: tuple[str, ...] = ()

    def __init__(self, *values: Any, **options: Any) -> None:
        """Values given in order are for those traits."""
        super().__init__(**dict(zip(self.follows[: len(values)], values, strict=True)), **options)
        self.observe(lambda _change: self.redraw(), list(self.follows))


class CardPicker(TraitScreen):
    """Choose one of `cards`: by its word and ink, its rank and suit, or its picture. `value` is that card."""

    follows = ("value", "cards")
    value = _Card()
    cards = _Cards()

    @traitlets.default("cards")
    def _whole_deck(self) -> list[str]:
        value = self.value if self.trait_has_value("value") else None
        if isinstance(value, PlayingCard):
            return [rank + suit for suit in SUITS for rank in RANKS]
        return list(INKS if value in INKS else Deck.standard(jokers=int(value == "joker")))

    @traitlets.default("value")
    def _first(self) -> str:
        return str(self.cards[0])

    def do_pick(self, card: object) -> None:
        self.value = among(card, self.cards)

    def _rows(self) -> dict[str, dict[str, Any]]:
        """For each half of a card, the cards that differ from this one in that half alone, with their labels."""
        card = self.value
        if isinstance(card, PlayingCard):
            signs = dict(zip(SUITS, "♣♦♥♠", strict=True))
            return {
                _("Rank"): {rank + card.suit: faces.rank_index(rank) for rank in RANKS},
                _("Suit"): {card.rank + suit: sign for suit, sign in signs.items()},
            }
        if isinstance(card, ColourCard) and not card.is_joker:
            return {
                _("Words"): {f"{word}/{card.ink}": colour_name(word).upper() for word in INKS},
                _("Inks"): {f"{card.word}/{ink}": chip(ink) for ink in INKS},
            }
        return {}

    def draw(self) -> Markup:
        cards, rows = list(dict.fromkeys(self.cards)), self._rows()
        offered = {name: {card: label for card, label in row.items() if card in cards} for name, row in rows.items()}
        lengths = [len(row) for row in offered.values()]
        if len(cards) <= len(INKS) or not rows or len(cards) != lengths[0] * lengths[1]:  # they make no full grid
            each = (card_button(card_picture(c), "pick", c, aria_pressed=c == self.value) for c in cards)
            return tag("div.cl-felt.cl-options.cl-piece", each, data_arrows=True)
        halves = (choices(name, "pick", row, self.value) for name, row in offered.items())
        return tag("div.cl-picker", tag("div.cl-felt.cl-piece", self.value.picture()), tag("div.cl-stack", halves))


class DeckGrid(TraitScreen):
    """Every card of `deck` in its place, with those in `lit` lit and those in `gone` crossed out.

    With `pressable`, `value` is the card that was last pressed.
    """

    follows = ("deck", "lit", "gone", "pressable")
    deck = _Cards(Deck.standard())
    lit = _Cards(())
    gone = _Cards(())
    pressable = traitlets.Bool(False)
    value = _Card(None, allow_none=True)

    def do_press(self, card: object) -> None:
        self.value = among(card, self.deck if self.pressable else [])

    def draw(self) -> Markup:
        lit, press = self.lit or None, (lambda card: sends("press", card)) if self.pressable else None
        if self.deck and all(card in INKS for card in self.deck):
            return colour_grid(Counter(self.deck), lit, gone=self.gone, press=press)
        grid = pack_grid if any(isinstance(card, PlayingCard) for card in self.deck) else deck_grid
        return tag("div.cl-figure-box", grid(self.deck, lit, gone=self.gone, press=press))


class HandView(TraitScreen):
    """Some `cards` on the felt, with a tick on those in `lit`."""

    follows = ("cards", "lit")
    cards = _Cards(())
    lit = _Cards(())

    def draw(self) -> Markup:
        tick = tag("span.cl-badge", "✓")
        laid = (
            tag("div", card_picture(c), c in self.lit and tick, class_=c in self.lit and "cl-lit") for c in self.cards
        )
        return tag(
            "div.cl-felt.cl-row.cl-centred.cl-piece.cl-hand-view", laid if self.cards else tag("div.cl-card-gap")
        )


class ChanceView(TraitScreen):
    """A probability, `value`, under its `label`. A `float` is taken for an estimate, and gets no fraction."""

    follows = ("value", "label")
    value = traitlets.Any(None)
    label = traitlets.Unicode()

    @traitlets.validate("value")
    def _probability(self, proposal: Any) -> Any:
        if proposal.value is not None and not 0 <= proposal.value <= 1:
            raise Refusal(_("A probability is never less than 0 or more than 1."))
        return proposal.value

    def draw(self) -> Markup:
        p = self.value
        if p is None:
            figure = join("…")
        elif hasattr(p, "denominator") and not isinstance(p, Simulated):
            p = Fraction(p)
            figure = join(maths(f"{p} {chance.equals(p)}"), " ", chance.percent(p))
        else:
            figure = join(_("about {p}", p=chance.percent(float(p))))
        bar = tag("div.cl-tally-bar", tag("div", style=f"width:{float(p or 0):.1%}"))
        return tag("div.cl-panel.cl-stack", tag("b", self.label), tag("p.cl-figure", figure), bar, role="status")


class DistributionView(TraitScreen):
    """Bars for `value`, a dict of chances. With `sample`, a list or array of results, those are the bars beside it."""

    follows = ("value", "sample", "label")
    value = traitlets.Any(None)
    sample = traitlets.Any(())
    label = traitlets.Unicode()

    def draw(self) -> Markup:
        results = getattr(self.sample, "times", self.sample)  # a distribution over random deals keeps its counts
        exact, sample = _shares(self.value or {}), _shares(results)
        goes = sum(results.values()) if isinstance(results, Mapping) else len(results)
        outcomes = list(exact | sample)
        outcomes = sorted(outcomes) if all(isinstance(each, int | float | Fraction) for each in outcomes) else outcomes
        if not outcomes:
            return tag("p.cl-soft", "…")
        chart = charts.bars(
            outcomes,
            [(sample or exact).get(outcome, 0) for outcome in outcomes],
            exact=[exact.get(outcome, 0) for outcome in outcomes] if sample and exact else None,
            x_label=self.label,
            y_label=_("Share of {n} goes", n=number(goes)) if sample else _("Probability"),
            percent=True,
        )
        return tag("div.cl-figure-box", chart)


def _shares(results: Any) -> dict[Any, Fraction]:
    listed = results.tolist() if hasattr(results, "tolist") else results
    counts = dict(listed) if isinstance(listed, Mapping) else Counter(listed)
    whole = sum(map(Fraction, counts.values()))
    return {outcome: Fraction(count) / whole for outcome, count in counts.items()} if whole else {}


class PileExperiment(TraitScreen):
    """Deal `size` cards from `pile` again and again, and count how often `test(hand)` holds.

    `hand`, `goes`, `successes` and `exact` can be read and observed. Setting the pile, the size or the test starts
    afresh. Other arguments are those of `Trial.of`, such as `by=` and `event=`.
    """

    follows = ("pile", "size", "test")
    pile = traitlets.Any()
    size = traitlets.Int(1)
    test = traitlets.Callable()
    hand = traitlets.Tuple((), read_only=True)
    goes = traitlets.Int(0, read_only=True)
    successes = traitlets.Int(0, read_only=True)
    exact = traitlets.Any(None, read_only=True)

    def __init__(self, pile: Any, size: int, test: Test, seed: int | None = None, **options: Any) -> None:
        traits = set(self.class_trait_names()) - {"exact"}
        self._how = {name: options.pop(name) for name in list(options) if name not in traits}
        self._rng, self._trial = Random(seed), Trial.of(pile, size, test, **self._how)
        self._results: list[int] = []
        self._last: Outcome | None = None
        super().__init__(pile, size, test, **options)
        self.set_trait("exact", self._trial.exact)
        self.observe(lambda _change: self.do_reset(None), list(self.follows))

    def run(self, goes: int = 1) -> None:
        """As if its buttons were pressed."""
        assert self._trial.run
        for _go in range(goes):
            self._last = self._trial.run(self._rng)
            self._results.append(self._trial.result(self._last))
        self._publish()

    def do_run(self, goes: object) -> None:
        if len(self._results) >= 20 * MOST_GOES:
            raise Refusal(_("That makes {n} goes, which is plenty. Read on!", n=number(len(self._results))))
        self.run(among(goes, (1, *self._trial.batches)))

    def do_reset(self, _value: object) -> None:
        self._trial, self._results, self._last = Trial.of(self.pile, self.size, self.test, **self._how), [], None
        self._publish()

    def _publish(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("exact", self._trial.exact)
            self.set_trait("hand", self._last.cards if self._last else ())
            self.set_trait("goes", len(self._results))
            self.set_trait("successes", sum(self._results))
        self.redraw()

    def draw(self) -> Markup:
        again = button(_("Start again"), "reset", disabled=not self._results)
        return tag("section.cl-panel.cl-stack.cl-part", trying(self._trial, self._results, self._last, True, again))
