"""`cardlib print`: cards, worksheets, tests, rules, plans, the map, and score and tally sheets as PDF files."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cardlib import lists, printing
from cardlib.classroom.chosen_notebooks import using_notebooks
from cardlib.errors import Refusal
from cardlib.games.cards import LEVELS, Deck
from cardlib.games.records import GAMES
from cardlib.lab.common import whole_files
from cardlib.locale import LANGUAGES, _, ngettext, speaking

Files = Iterator[tuple[Path, printing.Document]]
Sheets = Sequence[printing.Worksheets]
FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)


def single(name: str, **settings: Any) -> Callable[[Any], Any]:
    """An option that says what to print. Given twice, it is refused, where click would keep the last."""

    def only(_context: click.Context, _option: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(set(values)) > 1:
            raise click.UsageError(f"Give {name} once, and run the command again for each of the others.")
        return values[0] if values else None

    return click.option(name, multiple=True, callback=only, **settings)


deck_option = single("--deck", type=FILE, help="A CSV or xlsx list of your cards. By default, the saved deck.")
game_option = single("--game", type=click.Choice(list(GAMES)), help="By default, both.")


@click.group()
def command() -> None:
    """Make PDF files: cards, worksheets, tests, rules, lesson plans, the map, and score and tally sheets."""


def printout(documents: Callable[..., Files]) -> click.Command:
    """Make a subcommand with the options that all share. No file is written until all are ready."""

    @command.command(name=documents.__name__.rstrip("_"))
    @click.option("--out", type=FILE, required=True, help="The PDF file to write.")
    @click.option("--paper", type=click.Choice(list(printing.PAPERS), False), default="a4", show_default=True)
    @click.option("--language", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
    @click.option("--notebooks", type=FOLDER, help="Take the lessons, plans and rules from your own folder.")
    @wraps(documents)
    def run(paper: str, language: str, notebooks: Path | None, **options: Any) -> None:
        with speaking(language), using_notebooks(notebooks):
            for path, content in [(path, document.pdf(paper)) for path, document in documents(**options)]:
                with whole_files.explained(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                click.echo(_("Saved {path}", path=path))

    return run


def _deck(path: Path | None) -> Deck | None:
    if not path:
        return None
    deck, report = lists.read_deck(path)
    _tell(path, report)
    return deck


def _tell(path: Path, report: Sequence[str]) -> None:
    for line in report:
        click.echo(f"{path.name}: {line}", err=True)


@printout
@single("--game", type=click.Choice(list(GAMES)), default=["color-addict"], show_default=True)
@single("--level", type=click.Choice(LEVELS), help="Color Addict: by default, the full deck.")
@deck_option
@click.option("--backs", is_flag=True, help="Put a page of backs after each page, to print two-sided.")
@click.option("--ink-names/--no-ink-names", default=True, help="Name each ink, as well as showing its symbol.")
def cards(out: Path, game: str, level: str | None, deck: Path | None, backs: bool, ink_names: bool) -> Files:
    """Cards to cut out: the Color Addict deck, or the colour cards of Books."""
    if game == "color-addict":
        yield out, printing.word_cards(_deck(deck), level or "initiate", backs=backs, ink_names=ink_names)
    elif level or deck:
        raise Refusal(_("--{name} is only for {title}.", name="level" if level else "deck", title="Color Addict"))
    else:
        yield out, printing.colour_cards(backs=backs)


def versioned(documents: Callable[..., Sheets]) -> click.Command:
    """Make a subcommand for what has a version for each pupil, and a key."""

    @printout
    @click.option("--lesson", type=int, multiple=True, default=[1], show_default=True, help="May be repeated.")
    @click.option("--versions", type=int, help="How many versions, each with its own numbers. By default, one.")
    @single("--names", type=FILE, help="A CSV or xlsx class list: one version for each pupil.")
    @click.option("--seed", type=int, default=1, show_default=True, help="The set. Another gives other numbers.")
    @click.option("--key", type=FILE, help="Where to write the answers. By default, beside --out, as NAME-key.pdf.")
    @click.option("--two-sided/--one-sided", default=True, help="Two-sided gives each version an even number of pages.")
    @deck_option
    @wraps(documents)
    def run(out: Path, versions: int | None, names: Path | None, key: Path | None, **options: Any) -> Files:
        key = key or out.parent / f"{out.stem}-key.pdf"
        if key.resolve() == out.resolve():
            raise Refusal(_("The key needs a file of its own."))
        if names and versions is not None:
            raise Refusal(_("Give either --versions or --names, but not both."))
        listed = lists.load_names(names) if names else None
        if names and listed:
            _tell(names, [ngettext("{n} name", "{n} names", len(listed)), *listed.report])
        two_sided, pupils = options.pop("two_sided"), listed or (1 if versions is None else versions)
        made = documents(pupils, deck=_deck(options.pop("deck")), **options)
        yield out, printing.joined([one.sheets(two_sided) for one in made], {"two-sided": two_sided})
        yield key, printing.joined([one.key() for one in made])

    return run


@versioned
@click.option("--stretch/--no-stretch", default=True, help="Go on to the harder questions.")
@click.option("--exam/--no-exam", default=True, help="After the harder questions, go on to the exam questions.")
def worksheet(pupils: int | Sequence[str], lesson: Sequence[int], **options: Any) -> Sheets:
    """Each lesson's questions, one lesson after another, and their key in a second file."""
    return [printing.Worksheets(one, pupils, **options) for one in dict.fromkeys(lesson)]


@versioned
@click.option("--python", is_flag=True, help="Add the lessons' Python questions.")
def test(pupils: int | Sequence[str], lesson: Sequence[int], **options: Any) -> Sheets:
    """One test on all the lessons, with marks, and its key in a second file."""
    return [printing.Papers.on(lesson, pupils, **options)]


@printout
@game_option
@deck_option
def rules(out: Path, game: str | None, deck: Path | None) -> Files:
    """How to play, on one page for each game."""
    yield out, printing.rules(game, _deck(deck))


@printout
@click.option("--lesson", type=int, multiple=True, help="May be given more than once. By default, every lesson.")
def plan(out: Path, lesson: tuple[int, ...]) -> Files:
    """The teacher's plan, on one page for each lesson."""
    yield out, printing.plans(lesson or None)


@printout
def map_(out: Path) -> Files:
    """The map of the unit: routes and standards, on one page."""
    yield out, printing.unit_map()


@printout
@game_option
def score(out: Path, game: str | None) -> Files:
    """A score sheet for each game."""
    yield out, printing.score_sheets(game)


@printout
@click.option(
    "--lesson", type=int, multiple=True, help="With each lesson's prediction and outcomes. By default, blank."
)
def tally(out: Path, lesson: tuple[int, ...]) -> Files:
    """A tally sheet for an experiment with real cards."""
    yield out, printing.joined([printing.tally_sheet(one) for one in dict.fromkeys(lesson or [None])])
