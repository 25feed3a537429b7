"""A table's settings: what can be chosen, and the setup that a choice makes."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.games.bots import BOTS, YARDSTICKS
from cardlib.games.cards import Deck, whole
from cardlib.games.game import read_seed
from cardlib.locale import _, ngettext
from cardlib.play.table import QUICK, Setup
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import choices, fold

Settings = dict[str, Any]
Menu = dict[str, tuple[str, Mapping[Any, str]]]  # each setting's label and options
HOUSE_RULES = ("colours", "jokers", "copies", "packs", "sequence", "scoring")
TARGETS = (5, 10, 50)
STEALING = {"usual": {"colours": 6, "sequence": "table"}, "more": {"colours": 3, "sequence": "time"}}
# For each number of players, between `collector` bots under the usual rules. The tests simulate them again.
ROUNDS = {2: (2, 5, 25), 3: (2, 5, 28), 4: (2, 6, 40), 5: (2, 6, 41), 6: (3, 7, 56)}  # in a match to each target
WITH_A_STEAL = {2: (49, 96), 3: (88, 99), 4: (91, 99), 5: (95, 99), 6: (97, 99)}  # rounds in 100, for each of STEALING


def usual(game: str) -> Settings:
    shared = {"players": 3, "people": 1, "bot": YARDSTICKS[game], "pace": "steady", "length": 0}
    if game == "books":
        return {**shared, "sequence": "table", "scoring": "out", "packs": 0, "colours": 6, "copies": 8}
    return {**shared, "level": "initiate", "colours": 10, "jokers": 10}


def for_a_newcomer(game: str) -> Settings:
    """In place of the usual ones, where nothing has been chosen."""
    return {"level": "quick"} if game == "color-addict" else {}


def sheet_levels() -> dict[str, str]:
    return {"beginner": _("Beginner"), "initiate": _("Initiate"), "experienced": _("Experienced: a race")}


def level_names() -> dict[str, str]:
    return {"quick": _("Quick game"), **sheet_levels()}


def _numbers(*values: int) -> dict[int, str]:
    return {value: str(value) for value in values}


def menu(game: str, settings: Settings) -> Menu:
    """What can be chosen, given the other choices."""
    racing = settings.get("level") == "experienced"
    items: Menu = {"level": (_("Level"), level_names())} if game == "color-addict" else {}
    items["players"] = (_("Players"), _numbers(2, 3, 4, 5, 6))
    if not racing:
        items["people"] = (_("People sharing this device"), _numbers(*range(1, settings["players"] + 1)))
    if racing or settings["people"] < settings["players"]:
        items["bot"] = (_("Bots' strength"), dict(zip(BOTS[game], (_("Gentle"), _("Fair"), _("Expert")), strict=False)))
        items["pace"] = (_("Bots' pace"), {"slow": _("Slow"), "steady": _("Steady"), "quick": _("Quick")})
    if game == "color-addict":
        items["length"] = (_("Length"), {0: _("One game"), 1: _("A match: each player deals once")})
        if house_deck() == Deck.standard():
            items["colours"] = (_("Colours"), _numbers(4, 6, 8, 10))
            items["jokers"] = (_("Jokers"), _numbers(0, 2, 5, 10, 20))
        return items
    targets = {n: ngettext("To {n} point", "To {n} points", n) for n in TARGETS}
    return items | {
        "length": (_("Length"), {0: _("One round"), **targets}),
        "sequence": (_("“In a row” means"), {"table": _("Round the table"), "time": _("One after another")}),
        "scoring": (_("Who scores"), {"out": _("Whoever goes out"), "all": _("Everyone")}),
        "packs": (_("Packs"), {0: _("To suit the players"), **_numbers(*range(1 + (settings["players"] > 4), 4))}),
        "colours": (_("Colours"), _numbers(3, 4, 5, 6, 8)),
        "copies": (_("Cards of each colour"), _numbers(2, 4, 8, 12)),
    }


def changed(game: str, settings: Settings, change: Any) -> Settings:
    """The settings after a press on the form. A choice that no longer makes sense goes back to the usual one."""
    match change:
        case ["stealing", str(amount)] if game == "books" and amount in STEALING:
            settings = settings | STEALING[amount]
        case [str(name), str() | int() as value] if value in menu(game, settings).get(name, ("", {}))[1]:
            settings = {**settings, name: value}
        case _:
            raise Refusal(_("That is not one of the choices."))
    stale = [name for name, (_label, options) in menu(game, settings).items() if settings[name] not in options]
    return settings | {name: usual(game)[name] for name in stale}


def _match_length(settings: Settings) -> str:
    players, target = settings["players"], settings["length"] if settings["length"] in TARGETS else TARGETS[-1]
    message = _("With {players} players and the usual rules, {target} points take about {rounds} rounds.")
    return message.format(players=players, target=target, rounds=ROUNDS[players][TARGETS.index(target)])


def _stealing(settings: Settings, action: str) -> Markup:
    chosen = next((amount for amount, rules in STEALING.items() if rules.items() <= settings.items()), None)
    usually, more = WITH_A_STEAL[settings["players"]]
    note = _(
        "About {usually} rounds in 100 have a steal. “More” makes it at least {more}, with three colours counted one "
        "after another.",
        usually=usually,
        more=more,
    )
    options = {"usual": _("As usual"), "more": _("More")}
    return tag("div.cl-stack", choices(_("Stealing"), action, options, chosen, "stealing"), tag("p.cl-soft", note))


def fields(game: str, settings: Settings, action: str) -> dict[str, Markup]:
    """The control for each setting, by name. `changed` reads what they send."""
    found = {
        name: choices(label, action, options, settings[name], name)
        for name, (label, options) in menu(game, settings).items()
    }
    if game == "books":
        found["length"] = tag("div.cl-stack", found["length"], tag("p.cl-soft", _match_length(settings)))
        found["stealing"] = _stealing(settings, action)
    return found


def form(game: str, settings: Settings, action: str) -> Markup:
    shown = fields(game, settings, action)
    house = [shown.pop(name) for name in HOUSE_RULES if name in shown]
    return tag(
        "div.cl-stack",
        tag("div.cl-columns", shown.values()),
        bool(house) and fold(_("House rules"), tag("div.cl-columns", house), data_key="house"),
    )


def setup(game: str, settings: Settings) -> Setup:
    options = {name: value for name, value in settings.items() if name not in usual(game) or name in HOUSE_RULES}
    players, length = whole(settings["players"], "players", 2, 6), settings["length"]
    people = 1 if settings.get("level") == "experienced" else whole(settings["people"], "people", 1, players)
    if game == "books":
        options["packs"] = options["packs"] or None
        rounds, target = (None, length) if length else (1, None)
    else:
        options |= (
            {"level": "initiate", "cards": QUICK} if settings["level"] == "quick" else {"level": settings["level"]}
        )
        if "deck" in options or house_deck() != Deck.standard():
            options |= {"deck": list(options.get("deck") or house_deck()), "colours": None, "jokers": None}
        rounds, target = players if length else 1, None
    bots = [None if player < people else settings["bot"] for player in range(players)]
    seed = read_seed(options.pop("seed", None))
    return Setup(game, options, bots, pace=settings["pace"], rounds=rounds, target=target, seed=seed)
