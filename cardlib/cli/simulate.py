"""`cardlib simulate`: play a game many times, and print what happened."""

import json
import math
import secrets
from pathlib import Path
from typing import Any

import click

import cardlib
from cardlib.cli.odds import deck_in
from cardlib.errors import Refusal
from cardlib.games.books import SCORINGS, SEQUENCES
from cardlib.games.bots import YARDSTICKS
from cardlib.games.cards import LEVELS
from cardlib.games.records import GAMES
from cardlib.lab.common import race
from cardlib.lab.common.spreadsheet import to_csv
from cardlib.locale import LANGUAGES, _, speaking

ONLY_FOR = {
    "color-addict": ("level", "jokers", "deck", "pace"),
    "books": ("packs", "copies", "sequence", "scoring"),
}


def _one_or_each(text: str | None) -> Any:
    """One name as it is, or a list of those between commas."""
    return [part.strip() for part in text.split(",")] if text and "," in text else text


def _settings(game: str, given: dict[str, Any]) -> dict[str, Any]:
    settings = {name: value for name, value in given.items() if value is not None}
    for other, names in ONLY_FOR.items():
        if other != game and (stray := [name for name in names if name in settings]):
            raise Refusal(_("--{name} is only for {title}.", name=stray[0], title=GAMES[other].title))
    if "colours" in settings:
        colours = settings["colours"]
        settings["colours"] = int(colours) if colours.isdecimal() and len(colours) < 9 else _one_or_each(colours)
    if "deck" in settings:
        settings["deck"] = deck_in(settings["deck"])
    if "pace" in settings:
        settings["pace"] = _one_or_each(settings["pace"])
    return settings


def _data(runs: Any, **more: Any) -> dict[str, Any]:
    estimates = {}
    for key, figure in runs.figures.items():
        ends = {name: getattr(figure.estimate, name) for name in ("value", "low", "high")}
        estimates[key] = {"label": figure.label} | {name: x if math.isfinite(x) else None for name, x in ends.items()}
    about = {"options": runs.options, "games": runs.games, "seed": runs.seed, "cancelled": runs.cancelled}
    return more | about | {"estimates": estimates}


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)), default="color-addict")
@click.option("--games", type=int, default=20_000, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, help="The same seed gives the same games. By default, a new one.")
@click.option("--players", type=int, help="From 2 to 6.")
@click.option("--bots", metavar="NAME[,NAME...]", help="One for all, or one for each seat. Only the default is fast.")
@click.option("--colours", metavar="N|NAME,...", help="How many colours, or which.")
@click.option("--level", type=click.Choice(LEVELS), help="Color Addict: experienced is the race.")
@click.option("--jokers", type=int, help="Color Addict: how many jokers.")
@click.option("--deck", type=click.Path(path_type=Path), help="Color Addict: a file that lists your own deck.")
@click.option("--pace", metavar="PACE[,PACE...]", help=f"The race: {', '.join(race.PACES)}; for all or for each seat.")
@click.option("--packs", type=int, help="Books: how many packs.")
@click.option("--copies", type=int, help="Books: how many colour cards of each colour.")
@click.option("--sequence", type=click.Choice(SEQUENCES), help='Books: how "in a row" is read.')
@click.option("--scoring", type=click.Choice(SCORINGS), help="Books: who scores.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option("--csv", type=click.File("wb"), help="Also write a row for each game to this file.")
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
def command(
    game: str, games: int, seed: int | None, bots: str | None, as_json: bool, csv: Any, language: str, **given: Any
) -> None:
    """Play a game many times between bots.

    Shows who wins, how long it lasts, how often it jams and how often each steal comes, with 95% intervals.
    Ctrl+C stops early, and shows the games played so far.
    """
    with speaking(language):
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        settings, seated = _settings(game, given), _one_or_each(YARDSTICKS[game] if bots is None else bots)
        runs = cardlib.simulate(GAMES[game], games, seed, seated, **settings)
        if as_json:
            pace = {"pace": settings.get("pace", "steady")} if hasattr(runs, "seconds") else {}
            click.echo(json.dumps(_data(runs, game=game, bots=seated, **pace), indent=2))
        else:
            click.echo(f"{runs!r}\n\n" + _("To play the same games again, add --seed {seed}.", seed=seed))
        if csv:
            from cardlib.lab.house_rules.each_game import each_game  # NumPy would slow every command's start

            csv.write(to_csv(each_game(runs)))
