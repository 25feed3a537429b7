"""Two simulations compared, question by question: a chart, and the same in a table with intervals."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlib.art import charts
from cardlib.art.markup import tag
from cardlib.lab.whole_games.figures import Figure
from cardlib.lab.whole_games.runs import Runs
from cardlib.locale import _

Sides = Mapping[str, Runs]  # by the name of each set of rules


def comparison(sides: Sides) -> Markup:
    players = max(runs.players for runs in sides.values())
    seats = {f"wins_{seat}": str(seat) for seat in range(players)}
    share = _("Share of games")
    wins = _bars(sides, seats, _("Seat (0 starts, and the last deals)"), share)
    length = _("How long does a game last?"), _lengths(sides), _table(sides, ["moves", "seconds"])
    if "deadlocked" in next(iter(sides.values())).figures:
        jams = {"deadlocked": _("centre pile turned"), "blocked": _("jammed for good")}
        more = []
    else:
        jams = {"dry": _("only aces to draw"), "stalled": _("stalled")}
        steals = {"steal_1": _("two in a row"), "steal_2": _("three in a row"), "steal_3": _("four in a row")}
        steals["steal_all"] = _("three primaries")
        chart = _bars(sides, steals, _("Sequence of colour cards"), _("Share of games with at least one"))
        more = [_panel(_("How often does each steal come?"), chart, _table(sides, [*steals, "books", "stolen"]))]
    ties = any(runs.figures["tied"].estimate.value for runs in sides.values())
    return tag(
        "div.cl-house-results",
        _panel(
            _("Who wins?"),
            wins,
            _table(sides, [*seats, "tied"] if ties else [*seats]),
            ties and tag("p.cl-soft", _("A shared win counts for each who shares it.")),
        ),
        _panel(*length),
        _panel(_("How often does it jam?"), _bars(sides, jams, _("Kind of jam"), share), _table(sides, [*jams])),
        more,
    )


def _panel(question: str, *answer: Any) -> Markup:
    return tag("section.cl-panel.cl-stack", tag("h3", question), answer)


def _bars(sides: Sides, labels: Mapping[str, str], x_label: str, y_label: str) -> Markup:
    found = {name: [runs.figures.get(key) for key in labels] for name, runs in sides.items()}
    said = [
        f"{name}. " + "; ".join(f"{figure.label} {figure.value}" for figure in figures if figure)
        for name, figures in found.items()
    ]
    # A seat that one side lacks gets no bar, and is left out of the description.
    return charts.bars(
        labels.values(),
        {name: [each.estimate.value if each else 0 for each in figures] for name, figures in found.items()},
        intervals={
            name: [(each.estimate.low, each.estimate.high) if each else (0, 0) for each in figures]
            for name, figures in found.items()
        },
        x_label=x_label,
        y_label=y_label,
        percent=True,
        description=". ".join([_("Bar chart: {y}, by {x}", y=y_label, x=x_label), *said]) + ".",
    )


def _lengths(sides: Sides) -> Markup:
    """For each number of moves, the share of games that are over by then."""
    least = min(int(runs.moves.min()) for runs in sides.values()) - 1
    most = max(int(np.quantile(runs.moves, 0.999, method="higher")) for runs in sides.values())
    steps = np.unique(np.linspace(least, most, 60).round().astype(int))
    series = {}
    for name, runs in sides.items():
        over = np.bincount(runs.moves.astype(np.intp), minlength=most + 1).cumsum() / runs.games
        series[name] = list(zip(steps.tolist(), over[steps].tolist(), strict=True))
    return charts.lines(series, x_label=_("Moves"), y_label=_("Share of games over by then"), percent=True)


def _table(sides: Sides, keys: list[str]) -> Markup:
    a, b = sides.values()
    rows = []
    for key in keys:
        one, other = a.figures.get(key), b.figures.get(key)
        if figure := one or other:
            name = _("Seat {n} wins", n=key.removeprefix("wins_")) if key.startswith("wins_") else figure.label
            cells = _cell(one, key, a.players), _cell(other, key, b.players, _difference(one, other))
            rows.append(tag("tr", tag("th", name, scope="row"), cells))
    names = (tag("th", name, scope="col") for name in sides)
    head = tag("thead", tag("tr", tag("th", tag("span.cl-unseen", _("What was measured")), scope="col"), names))
    return tag("table.cl-table", head, tag("tbody", rows))


def _cell(figure: Figure | None, key: str, players: int, difference: Markup | None = None) -> Markup:
    if figure is None:
        return tag("td", "–")
    dealer = key == f"wins_{players - 1}" and [tag("span.cl-soft", _("dealer")), " "]
    return tag("td", dealer, tag("strong", figure.value), " ", tag("small", figure.interval), difference)


def _difference(one: Figure | None, other: Figure | None) -> Markup | None:
    """Only intervals that do not even touch count as a difference."""
    if one and other and (other.estimate.low > one.estimate.high or other.estimate.high < one.estimate.low):
        sign, word = ("▲", _("higher")) if other.estimate.value > one.estimate.value else ("▼", _("lower"))
        return tag("small.cl-house-differs", tag("span", sign, aria_hidden=True), " ", word)
    return None
