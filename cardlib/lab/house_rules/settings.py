"""One side of the house rules: its cards, and a control for each setting."""

from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.games.books import Books
from cardlib.games.cards import JOKER, PACK
from cardlib.games.color_addict import ColorAddict
from cardlib.lab.house_rules.variants import Variant
from cardlib.locale import _, ngettext, number
from cardlib.widgets.controls import choices, slider


def _names() -> dict[str, str]:
    return {
        "players": _("Players"),
        "packs": _("Packs"),
        "colours": _("Colours"),
        "copies": _("Of each colour"),
        "jokers": _("Jokers"),
        "sequence": _("“In a row” means"),
        "scoring": _("Who scores"),
        "level": _("Level"),
        "pace": _("Seat 0 reacts"),
    }


def _words() -> dict[str, str]:
    return {
        "table": _("Round the table"),
        "time": _("One after another"),
        "out": _("Whoever goes out"),
        "all": _("Everyone"),
        "beginner": _("Beginner"),
        "initiate": _("Initiate"),
        "experienced": _("Experienced: a race"),
        "slow": _("Slower"),
        "steady": _("Like the others"),
        "quick": _("Faster"),
    }


def title(side: str) -> str:
    return _("Rules {letter}", letter=side.upper())


def in_words(variant: Variant) -> dict[str, Any]:
    """Each setting by its name. One that plays no part is None."""
    return {
        _names()[name]: _words().get(value, value) if _matters(variant, name) else None
        for name, value in variant.settings.items()
    }


def _matters(variant: Variant, name: str) -> bool:
    return name != "pace" or variant.racing


def panel(side: str, variant: Variant, other: Variant) -> Markup:
    """Its controls send `set`, with `[[side, setting], value]`. Those that differ from the `other` side stand out."""
    controls = []
    for name, value in variant.settings.items():
        allowed = variant.choices[name]
        sent: Any = [side, name]
        if isinstance(allowed, range):
            label = _("{name}: {items}", name=_names()[name], items=number(value))
            control = slider(label, "set", value, allowed[0], allowed[-1], name=sent)
        else:
            control = choices(_names()[name], "set", {word: _words()[word] for word in allowed}, value, name=sent)
        if _matters(variant, name):
            differs = value != other.settings[name]
            controls.append(tag("div.cl-house-setting", control, class_=differs and "cl-house-changed"))
    heading = tag("h3", tag("span.cl-house-key", aria_hidden=True), title(side))
    more = {"role": "group", "aria_label": title(side), "data_side": side}
    return tag("div.cl-panel.cl-stack", heading, _cards(variant), tag("div.cl-house-settings", controls), **more)


def _cards(variant: Variant) -> Markup:
    """A taste of the cards that these rules play with, or why they cannot be played."""
    try:
        game = variant.rules()
    except Refusal as refusal:
        return tag("p.cl-bad", str(refusal), role="alert")
    if isinstance(game, Books):
        pictures = [*map(faces.colour_card, game.colour_cards), *[faces.back()] * game.packs]
        colours = ngettext("{n} colour card", "{n} colour cards", sum(game.colour_cards.values()))
        caption = _("{colours} and {n} playing cards", colours=colours, n=len(PACK) * game.packs)
    elif isinstance(game, ColorAddict):
        by_word = {colour: [card for card in game.deck if card.word == colour] for colour in game.colours}
        some = [cards[(n + 1) % len(cards)] for n, cards in enumerate(by_word.values()) if cards]
        pictures = [card.picture() for card in some + [JOKER] * (JOKER in game.deck)]
        caption = ngettext("{n} card in play", "{n} cards in play", len(game.deck))
    fan = tag("div.cl-house-fan", (tag("span", picture) for picture in pictures), aria_hidden=True)
    return tag("div.cl-felt", fan, tag("p", caption))
