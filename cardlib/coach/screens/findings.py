"""What the review found, in pictures and words: the chart, luck and choice, and the decisions that mattered."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from markupsafe import Markup

from cardlib.art import charts
from cardlib.art.chance import decimal, percent
from cardlib.art.markup import tag
from cardlib.coach.hints import in_words
from cardlib.coach.review import Analysis, Decision, View
from cardlib.coach.screens.position import move_picture
from cardlib.games.game import Move
from cardlib.locale import _, number
from cardlib.widgets.controls import button, fold


def _points(chance: float) -> int:
    """The one rounding, so that a chance reads the same wherever it stands."""
    return round(100 * chance)


def about(chance: float) -> str:
    """Playouts never prove that something is certain or impossible."""
    if 0.01 <= chance <= 0.99:
        return _("about {chance}", chance=percent(_points(chance) / 100, 0))
    return _("under {chance}", chance=percent(0.01)) if chance < 0.5 else _("over {chance}", chance=percent(0.99))


def chart(analysis: Analysis, step: int) -> Markup:
    chances, last = analysis.chances(), len(analysis.game.history)
    line = [(at, _points(chance.value) / 100) for at, chance in chances.items()]
    band = [(at, chance.low, chance.high) for at, chance in chances.items()]
    if analysis.result is not None and analysis.positions[-1:] and analysis.positions[-1].step in chances:
        line.append((last, analysis.result))
        band.append((last, analysis.result, analysis.result))
    return charts.lines(
        {"": line, _("the position shown"): [(step, 0), (step, 1)]},
        x_label=_("Moves made"),
        y_label=_("Estimated chance of winning"),
        percent=True,
        band=band,
        band_label=_("95% interval"),
        limits=(0, 1),
        x_limits=(0, max(last, 1)),
    )


def _signed(points: int) -> str:
    return ("+" if points > 0 else "−" if points < 0 else "") + number(abs(points))


def in_a_sentence(analysis: Analysis) -> str:
    choices, luck = analysis.choices(), analysis.luck()
    if choices.clear and choices.value > 0:
        verdict = _("Your choices raised your chance of winning.")
    elif analysis.played_as_the_expert:
        verdict = _("You made the expert’s choice every time.")
    elif choices.clear:
        verdict = _("Your choices lowered your chance of winning.")
    else:
        verdict = _("One game is too short to tell how much your choices helped.")
    larger = luck is not None and abs(luck.value) - luck.margin > abs(choices.value) + choices.margin
    return verdict + " " + _("Luck counted for more than choice.") if larger else verdict


def luck_and_choice(analysis: Analysis) -> Markup:
    start, choices, luck = analysis.deal.chance, analysis.choices(), analysis.luck()

    def row(label: str, value: str, margin: float | None = None) -> Markup:
        spread = "" if margin is None else f"± {ceil(100 * margin)}"
        return tag("tr", tag("th", label, scope="row"), tag("td", tag("b", value)), tag("td.cl-soft", spread))

    first, chosen = _points(start.value), _points(choices.value)
    rows = [
        row(_("Your chance after the deal"), percent(first / 100, 0), start.margin),
        row(_("Choice: your moves, compared with a plain bot’s"), _signed(chosen), choices.margin),
    ]
    if luck is not None and analysis.result is not None:
        rest = round(100 * analysis.result) - first - chosen  # so that the rounded column adds up
        rows.append(row(_("Luck: the cards that came, and what the others did"), _signed(rest), luck.margin))
        rows.append(row(_("Your share of the win"), percent(analysis.result, 0)))
    no_blame = _("Moves that the expert would also make never add up to a loss.")
    return tag(
        "section.cl-panel.cl-stack",
        tag("h3", _("Luck or choice?")),
        tag("table.cl-table.cl-review-sum", rows),
        tag("p.cl-soft", _("Changes and margins are in percentage points."), " ", no_blame),
    )


def _verdict(decision: Decision) -> tuple[str, str, str]:
    """A class for its colour, a headline, and a sentence."""
    gain = decision.gain
    sizes = {"gap": decimal(100 * abs(gain.value), 1), "margin": decimal(100 * gain.margin, 1)}
    if not gain.clear:
        sentence = _("The gap is {gap} ± {margin} points, which could be only noise.")
        return "cl-note", _("Too close to call"), sentence.format(**sizes)
    if gain.value > 0:
        return "cl-good", "✓ " + _("Well played"), _("Your move was better by {gap} ± {margin} points.", **sizes)
    if decision.expert_agrees:
        sentence = _("The expert would have made your move. The other suits a plain bot, which does not plan ahead.")
        return "cl-note", _("A matter of plan"), sentence
    sentence = _("The other move was better by {gap} ± {margin} points.", **sizes)
    return "cl-bad", "✗ " + _("There was a better move"), sentence


def _option(view: View, names: Sequence[str], title: str, move: Move) -> Markup:
    words = tag("div", tag("div.cl-soft", title), tag("b", in_words(move, names)))
    return tag("div.cl-review-option", tag("span", move_picture(view, move), aria_hidden=True), words)


def _decision(decision: Decision, view: View, names: Sequence[str], settled: bool) -> Markup:
    look, headline, sentence = _verdict(decision)
    yours, other = map(about, decision.chances) if settled else ("", "")
    chances = _("Chance of winning after your move: {yours}. After the other: {other}.", yours=yours, other=other)
    return tag(
        "li.cl-panel.cl-stack",
        settled and tag("div", tag("b", headline), class_=look),
        _option(view, names, _("Your move"), decision.played),
        _option(view, names, _("The other move"), decision.other),
        settled and fold(_("The figures"), tag("p", chances), tag("p", sentence)),
        tag("div", button(_("Go to move {n}", n=decision.step + 1), "visit", decision.step)),
        data_key=f"decision:{decision.step}",
    )


def decisions(analysis: Analysis, names: Sequence[str]) -> list[Any]:
    """While the work goes on they get no figure and no verdict, since the largest of many rough gaps is too large."""
    views = {position.step: position.view for position in analysis.positions}
    chosen = analysis.decisions if analysis.done else analysis.candidates
    found = tag("ol.cl-review-decisions", (_decision(one, views[one.step], names, analysis.done) for one in chosen))
    if analysis.done:
        none = tag("p", _("You never had a choice in this game."))
        return [tag("h3", _("The decisions that mattered most")), found if chosen else none]
    asked = tag("p", _("Which move would you choose now? They are still being tested, so this list may change."))
    return [tag("h3", _("Decisions worth a look")), asked, found] if chosen else []
