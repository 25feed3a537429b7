"""`cardlib odds`: the Lab's questions, and general counting, from a terminal."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import click

from cardlib import odds
from cardlib.art import chance
from cardlib.errors import Refusal
from cardlib.games.cards import Deck
from cardlib.lab.named import NAMED, ask, example
from cardlib.lab.question import LabQuestion
from cardlib.lab.sentences.model import NAMES, Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings, as_number
from cardlib.lab.trials import Trials
from cardlib.locale import LANGUAGES, _, language, number, speaking
from cardlib.odds.results import Answer, Distribution
from cardlib.simulation.intervals import proportion

ABOUT = {
    "fits": "Some card of a hand fits the TOP card, such as orange/blue.",
    "blocked": "No card of a hand fits the TOP card.",
    "joker": "The worth of a joker: a hand without one is blocked.",
    "follow": "Your hand can play on a card turned up at random.",
    "dealt": "A dealt hand holds a book.",
    "pattern": "A dealt hand has a pattern of ranks or suits.",
    "book": "You complete a book within some draws.",
    "ace": "You get an ace turn within some draws.",
    "steal": "Your next colour card earns a steal.",
}
SETTINGS = {
    "size": "Cards to deal, up to 26: usually 3 in Color Addict and 10 in Books.",
    "mine": "Your own cards, separated by commas.",
    "seen": "Other cards known to be out.",
    "level": "beginner or initiate (the usual).",
    "colours": "A number of colours, or their names.",
    "jokers": "The number of jokers (10).",
    "packs": "The number of packs (1).",
    "by": "rank (the usual) or suit.",
    "pattern": "Such as 3-2; usually the likeliest.",
    "draws": "Draws from the pile (1).",
    "rank": "Count only books of this rank.",
    "showing": "Each seat's top colour card, or - for none: red,-,blue.",
    "seat": "The seat that turns a card, from 0.",
    "covered": "Colour cards seen earlier and now covered.",
    "turned": "With --sequence time: the colour cards turned so far, the latest last.",
    "sequence": 'What "in a row" means: table (the usual) or time.',
    "reward": "any (the usual), 0, 1, 2, 3 or all.",
    "books": "Each opponent's books, or one number for them all (2).",
    "copies": "Colour cards of each colour (8).",
}


def deck_in(path: str) -> Deck:
    """A deck from a file. Which columns were used, and which rows left out, goes to the standard error."""
    from cardlib.lists import read_deck

    deck, report = read_deck(path)
    for line in report:
        click.echo(line, err=True)
    return deck


def _shared() -> list[click.Parameter]:
    return [
        click.Option(["--working"], is_flag=True, help="Show the steps."),
        click.Option(["--json", "as_json"], is_flag=True, help="Write JSON instead of text."),
        click.Option(["--language", "tongue"], type=click.Choice(list(LANGUAGES)), help="en (the usual) or fr."),
    ]


def _exact(value: Fraction) -> dict[str, Any]:
    parts = {"numerator": value.numerator, "denominator": value.denominator}
    return {"fraction": str(value), **parts, "decimal": float(value)}


def _chance(p: odds.Chance) -> dict[str, Any]:
    return {**_exact(p), "percent": p.percent, "one_in": p.one_in}


def _outcomes(chances: Distribution) -> list[dict[str, Any]]:
    return [
        {"outcome": float(outcome) if isinstance(outcome, Fraction) else outcome, **_chance(p)}
        for outcome, p in chances.items()
    ]


def _steps(answer: Answer | LabQuestion) -> list[dict[str, str]]:
    return [step._asdict() for step in answer.working()]


def _data(question: LabQuestion, trials: Trials | None = None) -> dict[str, Any]:
    data: dict[str, Any] = {"question": question.text}
    if isinstance(found := question.answer, Distribution):
        data |= {"mean": _exact(found.mean()), "variance": _exact(found.variance())}
    else:
        data |= _chance(found) if isinstance(found, odds.Chance) else {"independent": found}
    data["working"] = _steps(question)
    if question.ways:
        data["ways"] = question.ways
    if question.distribution:
        data["outcomes"] = _outcomes(question.distribution)
    data |= {side.key: _exact(side.value) for side in question.side_answers}
    if trials:
        tally = trials.tallies[0]
        share = proportion(tally.sum, tally.goes)
        data["experiment"] = {"deals": tally.goes, "successes": tally.sum, "frequency": share.value}
        data["experiment"] |= {"low": share.low, "high": share.high}
    return data


def _text(question: LabQuestion, trials: Trials | None, working: bool) -> str:
    parts = [f"{question.text}\n{question.summary}"]
    if working:
        parts.append(repr(question.working()))
    if question.distribution:
        parts.append(question.distribution.text())
    parts += [side.text for side in question.side_answers]
    if trials:
        tally = trials.tallies[0]
        found = proportion(tally.sum, tally.goes)
        text = _(
            "Deals: {n}. Yes: {yes}, or {share} (95% interval: {low} to {high}).",
            n=number(tally.goes),
            yes=number(tally.sum),
            share=chance.percent(found.value),
            low=chance.percent(found.low),
            high=chance.percent(found.high),
        )
        parts.append(text)
    return "\n\n".join(parts)


def _speaking(work: Callable[..., Any]) -> Callable[..., None]:
    """Run a command in the chosen language, and print the text or the data that it gives."""

    def run(**given: Any) -> None:
        context = click.get_current_context()
        for name in ("working", "as_json", "tongue"):  # they may also come before the question's name
            given[name] = given[name] or (context.parent and context.parent.params.get(name))
        with speaking(given.pop("tongue") or language()):
            if (output := work(**given)) is not None:
                click.echo(output if isinstance(output, str) else json.dumps(output, indent=2))

    return run


def _overview(working: bool, as_json: bool) -> Any:
    if click.get_current_context().invoked_subcommand:
        return None
    deck = Deck.standard()
    examples = {kind: example(kind, deck) for kind in NAMED}
    questions = {kind: ask(kind, LabSettings(settings, deck)) for kind, settings in examples.items()}
    if as_json:
        return {kind: {"settings": examples[kind], **_data(question)} for kind, question in questions.items()}
    parts = []
    for kind, question in questions.items():
        options = [f"{_flag(name)} {value}" for name, value in examples[kind].items()]
        lines = [question.text, question.summary, *(repr(question.working()).split("\n") if working else [])]
        parts.append("\n    ".join([" ".join(["cardlib odds", kind, *options]), *lines]))
    return "\n\n".join([*parts, _("Add --help to any of these to see its settings.")])


def _flag(name: str) -> str:
    return "--hand" if name == "mine" else f"--{name}"


def _question(kind: str) -> click.Command:
    names = NAMED[kind].setting_names

    def run(working: bool, as_json: bool, deal: int | None, seed: int | None, deck: Any = None, **given: Any) -> Any:
        settings = {name: value for name, value in given.items() if value is not None}
        if deck and settings.keys() & {"colours", "jokers"}:
            raise click.UsageError(_("Give either a deck, or colours and jokers, but not both."))
        if "turned" in settings:
            settings.setdefault("sequence", "time")
        misplaced = {"showing", "seat", "covered"} if settings.get("sequence") == "time" else {"turned"}
        if settings.keys() & misplaced:
            raise click.UsageError(_("--turned goes with --sequence time; --showing, --seat and --covered with table."))
        question = ask(kind, LabSettings(settings, deck_in(deck) if deck else Deck.standard()))
        trials = None
        if deal:
            trials = Trials(question, seed)
            trials.deal(deal)
        return _data(question, trials) if as_json else _text(question, trials, working)

    params: list[click.Parameter] = [click.Argument(["top"], required=False)] if "top" in names else []
    params += [click.Option([_flag(name), name], help=SETTINGS[name]) for name in names if name != "top"]
    if NAMED[kind].family == "deck":
        params.append(click.Option(["--deck"], type=click.Path(exists=True, dir_okay=False), help="Your deck's file."))
    params += [
        click.Option(["--deal"], type=click.IntRange(1, 10_000_000), help="Also try it by dealing so many times."),
        click.Option(["--seed"], type=int, help="Make those deals repeat."),
    ]
    return click.Command(kind, callback=_speaking(run), params=params + _shared(), help=ABOUT[kind])


def _sentence() -> click.Command:
    def run(working: bool, as_json: bool, deck: Any, **given: Any) -> Any:
        settings = {name: value for name, value in given.items() if value is not None}
        solved = Solved(Sentence.read(LabSettings(settings, deck_in(deck) if deck else Deck.standard())))
        if solved.answer is None:
            raise Refusal(solved.problem)
        return _data(solved) if as_json else _text(solved, None, working)

    params: list[click.Parameter] = [click.Option([f"--{name}"], required=name == "pile") for name in NAMES]
    params.append(click.Option(["--deck"], type=click.Path(exists=True, dir_okay=False), help="Your deck's file."))
    about = 'Any question of the Lab, with the settings of its link: --pile pack --deal 5 --event "same suit".'
    return click.Command("ask", callback=_speaking(run), params=params + _shared(), help=about)


def _counting(count: Callable[[Any, Any], Distribution], about: str) -> click.Command:
    def run(sizes: str, hand_size: str, working: bool, as_json: bool) -> Any:
        chances = count([as_number(size) for size in sizes.replace(",", " ").split()], as_number(hand_size))
        if as_json:
            return {"outcomes": _outcomes(chances), "working": _steps(chances)}
        return "\n\n".join([chances.text(None), *([repr(chances.working())] if working else [])])

    params = [click.Argument(["sizes"]), click.Argument(["hand_size"]), *_shared()]
    settings = {"ignore_unknown_options": True}  # so that a negative hand gets our message
    return click.Command(count.__name__, settings, _speaking(run), params, about)


command = click.Group(
    "odds",
    [
        _sentence(),
        *map(_question, NAMED),
        _counting(odds.counts, "Deal HAND_SIZE cards from groups of SIZES, such as 6,9,8: how many from each."),
        _counting(odds.patterns, "Like counts, but sorted and without zeros."),
    ],
    invoke_without_command=True,
    callback=_speaking(_overview),
    params=_shared(),
    help="Exact chances for both games, and for any deck.",
)
