"""The half of the Lab that answers: the exact answer, the experiment, and both as data."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib.art import chance, charts
from cardlib.art.markup import tag
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.question import LabQuestion
from cardlib.lab.screens.pictures import Offered
from cardlib.lab.trials import Trials
from cardlib.locale import _, listed, ngettext, number
from cardlib.odds.results import Average, Chance, Distribution
from cardlib.simulation.intervals import proportion
from cardlib.widgets.controls import button, choices, fold

DEALS = (1, 10, 1000, 100_000)
MOST_CARDS_A_TAP = max(DEALS) * MOST_DEALT  # on average, over all its deals
MOST_SHOWN = 26  # cards of one deal
LONGEST_WAIT = 900  # draws; the exact chance of a longer wait is too slow to work out for a download


def most_deals(question: LabQuestion) -> int:
    """For one tap. A long wait takes many cards, so it is dealt fewer times."""
    deals = max(DEALS)
    while deals * question.size > MOST_CARDS_A_TAP:
        deals //= 10
    return deals


def so_far(trials: Trials, gauge: int = 0) -> str:
    found, tally, name = trials.estimate(gauge), trials.tallies[gauge], trials.gauges[gauge].name
    said = [f"{name}."] if len(trials.gauges) > 1 else []
    if len(trials.gauges) == 1 and tally.goes < trials.deals:
        text = ngettext(
            "{kept} of {n} go had what is given.",
            "{kept} of {n} goes had what is given.",
            trials.deals,
            kept=number(tally.goes),
        )
        said.append(text)
    if found is None:
        return " ".join([*said, _("No go has counted yet.")])
    n = tally.goes
    if found.is_share:
        said.append(
            ngettext(
                "Yes in {yes} of {n} go: {share}.",
                "Yes in {yes} of {n} goes: {share}.",
                n,
                yes=number(tally.sum),
                share=found.percent,
            )
        )
    else:
        said.append(ngettext("Mean of {n} go: {mean}.", "Mean of {n} goes: {mean}.", n, mean=found.about))
    return " ".join([*said, _("95% interval: {interval}.", interval=found.interval)] if found.interval else said)


def _tallies(trials: Trials, style: str) -> list[Markup]:
    return [tag("p", so_far(trials, gauge), class_=style) for gauge in range(len(trials.gauges))]


def _fraction(p: Fraction) -> Markup | None:
    if chance.is_unwieldy(p):
        return None
    if p.denominator == 1:
        return tag("span.cl-figure.cl-lab-fraction", str(p))
    parts = [tag("span", p.numerator), tag("span.cl-unseen", "/"), tag("span", p.denominator)]
    return tag("span.cl-figure.cl-lab-fraction", parts, class_=p.denominator > 10**7 and "cl-lab-long")


def _rounded(mean: Average) -> str:
    """Such as "= 10.6" or "≈ 0.0093"."""
    return repr(mean).removeprefix(str(mean)).strip()


def glance(question: LabQuestion) -> Markup | None:
    """On a phone the answer is far below the controls, so a short form of it stays in sight."""
    found = question.answer
    if isinstance(found, Distribution):
        short = _("mean {mean}", mean=_rounded(found.mean()) or found.mean())
    elif isinstance(found, Chance):
        short = f"{chance.equals(found)} {found.percent}"
    else:
        short = {True: _("independent"), False: _("not independent"), None: _("no exact answer")}[found]
    return tag("p.cl-lab-glance", short, aria_hidden=True, data_key="glance")


def _beside(value: Fraction, large: str, small: str) -> Markup:
    return tag(
        "p.cl-lab-exact", _fraction(value), " ", tag("span", large and [tag("span.cl-figure", large), tag("br")], small)
    )


def _headline(question: LabQuestion) -> list[Any]:
    found = question.answer
    if isinstance(found, Chance):
        return [_beside(found, f"{chance.equals(found)} {found.percent}", found.one_in)]
    if isinstance(found, Distribution):
        spread = chance.decimal(float(found.standard_deviation()), 2)
        most = max(found.values(), key=float)
        likeliest = [found.label(outcome) for outcome, p in found.items() if p == most]
        about = _("The spread (standard deviation) is about {spread}.", spread=spread)
        if found.lists_likeliest and len(likeliest) <= 2:
            about += " " + ngettext(
                "The likeliest is {it}.", "The likeliest are {it}.", len(likeliest), it=listed(likeliest)
            )
        return [_beside(found.mean(), _rounded(found.mean()), _("on average (the mean)")), tag("p", about)]
    if found is None:
        return [tag("p.cl-note", question.problem, role="status")]
    return [tag("p.cl-lab-verdict", question.summary), tag("p", question.comparison)]


def _picture(offered: Offered, view: str) -> list[Any]:
    """The chosen picture, or else the best, under a tab for each."""
    if not offered:
        return []
    if view not in offered:
        view = next(iter(offered))
    names = {key: name for key, (name, _draw) in offered.items()}
    tabs = tag("div.cl-lab-tabs.cl-lab-views", choices(_("Picture"), "view", names, view), data_key="views")
    _name, draw = offered[view]
    return [len(names) > 1 and tabs, tag("div.cl-stack.cl-lab-picture", draw(), data_key=f"picture-{view}")]


def answer(question: LabQuestion, check: Trials, offered: Offered, view: str) -> Markup:
    estimated = question.answer is None and check.deals
    return tag(
        "section.cl-panel.cl-stack.cl-lab-answer",
        tag("h3", _("No exact answer") if question.answer is None else _("The exact answer")),
        _headline(question),
        _tallies(check, "cl-lab-verdict") if estimated else None,
        _picture(offered, view),
        [tag("p", side.text) for side in question.side_answers],
        data_key="answer",
    )


def reasons(question: LabQuestion) -> Markup | None:
    """The working, and the same question in Python."""
    if question.answer is None:
        return None
    steps, coded = question.working(), None
    for side in question.side_answers:
        steps += [step for step in side.value.working() if step not in steps]
    if lines := question.python:
        code = tag("pre.cl-lab-code", tag("code", lines), tabindex=0, role="group", aria_label="Python")
        advice = tag("p.cl-soft", _("Paste these lines into a notebook."))
        coded = fold(_("The same in Python"), advice, code, data_key="python")
    return tag(
        "section.cl-panel.cl-lab-reasons",
        fold(_("Show the working"), steps.html(), data_key="working"),
        coded,
        data_key="reasons",
    )


def _running(trials: Trials) -> Markup:
    gauge = trials.gauges[0]
    found = [
        {deals: estimate for deals, (_tally, estimate) in trials.history(place).items()}
        for place in range(len(trials.gauges))
    ]
    spans = [(deals, value.estimate) for deals, value in found[0].items() if value.estimate and value.interval]
    latest = [float(list(values.values())[-1]) for values in found if values]
    exacts = [float(each.exact) for each in trials.gauges if each.exact is not None]
    if gauge.is_share:  # a rare event would lie flat on an axis that reaches 100%
        top = min(1.0, max([20 / (trials.deals or 1), *(3 * p for p in exacts), *(2 * p for p in latest)]))
    else:
        top = 2 * max([0, *exacts, *latest]) or 1
    bottom = 2 * min([0, *exacts, *latest])
    if isinstance(answer := trials.question.answer, Distribution) and min(answer) < 0:
        spread = float(answer.standard_deviation())
        bottom, top = min(bottom, -spread), max(top, spread)
    exact = ""
    if gauge.exact is not None:
        exact = chance.percent(gauge.exact) if gauge.is_share else chance.decimal(gauge.exact, 3)
    exact_label = _("exact: {chance}", chance=exact)
    if len(trials.gauges) > 1:
        exact_label += f" ({gauge.name})"
    return charts.lines(
        {each.name: list(values.items()) for each, values in zip(trials.gauges, found, strict=True)},
        x_label=_("number of goes (each mark is ten times more)"),
        y_label=_("share of goes that say yes") if gauge.is_share else _("mean so far"),
        percent=gauge.is_share,
        log_x=True,
        band=[(deals, span.low, span.high) for deals, span in spans],
        band_label=_("95% interval"),
        reference=gauge.exact,
        reference_label=exact_label,
        limits=(bottom, top),
        x_limits=(1, max(trials.deals, 10)),
    )


def _outcomes(question: LabQuestion, exact: Distribution, trials: Trials) -> Markup:
    chart, outcomes = None, trials.outcomes
    if deals := outcomes.total():
        heading, bars = question.bars(outcomes)
        labels, times, chances = zip(*bars, strict=True)
        estimates = [proportion(count, deals) for count in times]
        chart = charts.bars(
            labels,
            {_("your goes"): [estimate.value for estimate in estimates]},
            x_label=heading,
            y_label=_("share of goes, with its 95% interval"),
            percent=True,
            intervals=[(estimate.low, estimate.high) for estimate in estimates],
            exact=chances,
        )
    elif exact is not question.answer:  # an answer has its own picture already
        chart = exact.chart()
    if not exact.lists_likeliest:  # the list of a very long wait holds next to none of its chance
        return tag("div", chart, data_key="bars")
    table = tag("div.cl-scroll", exact.table(), tabindex=0, role="group", aria_label=_("Every outcome, exactly"))
    return tag("div", chart, fold(_("Every outcome, exactly"), table, data_key="outcomes"), data_key="bars")


def _last_deal(question: LabQuestion, trials: Trials) -> Markup:
    """A new key deals a card, rolls a die or spins an arrow afresh."""
    cards = trials.last
    scene = question.scene(cards, trials.deals)
    above = bool(scene) and tag(
        "div.cl-row.cl-centred.cl-lab-scene",
        scene,
        class_=bool(cards) and "cl-lab-moves",
        data_key=f"scene-{trials.deals}",
    )
    if not trials.deals:
        return tag("div.cl-felt.cl-lab-deal", above, tag("p", _("Does it really happen that often? Try it and see.")))
    if not question.order_matters:
        cards = sorted(cards, key=lambda card: getattr(card, "order", 0))
    last = cards[-MOST_SHOWN:]
    shown = [
        tag(
            f"span.cl-from-{sort}",
            picture,
            class_=question.stands_out(card) and "cl-lab-counts",
            style=f"--place:{place}",
            data_key=f"{trials.deals}-{place}" if trials.deals < 100 or sort != "card" else None,
        )
        for place, (card, (sort, picture)) in enumerate(zip(last, question.pieces(last), strict=True))
    ]
    return tag(
        "div.cl-felt.cl-lab-deal",
        tag("b", question.verdict(question.measure(trials.last))),
        above,
        tag("div.cl-row.cl-centred", len(cards) > MOST_SHOWN and "…", shown, class_=len(cards) > 6 and "cl-lab-many"),
    )


def experiment(trials: Trials, wanted: int, link: str, check: Trials | None = None) -> Markup:
    question, share = trials.question, tag("a.cl-button", _("Link to this question"), href=link, data_here=True)
    if not question.can_deal:
        return tag("div.cl-lab-experiment", share, data_key="share")
    busy, exact = trials.deals < wanted, question.distribution
    sizes = dict.fromkeys(min(n, most_deals(question)) for n in DEALS)
    buttons = [
        button(question.action.format(n=number(n)), "deal", n, main=n == DEALS[0], data_repeats=True) for n in sizes
    ]
    quick = check and tag(
        "p.cl-soft", " ".join([_("A quick check."), *(so_far(check, n) for n in range(len(check.gauges)))])
    )
    return tag(
        "section.cl-panel.cl-stack.cl-lab-experiment",
        tag("h3", _("Try it")),
        tag(
            "div.cl-row",
            buttons,
            button(_("Stop"), "stop") if busy else button(_("Start again"), "again", disabled=not trials.deals),
            busy and tag("progress", value=trials.deals, max=wanted, aria_label=_("Goes so far")),
        ),
        tag(
            "div.cl-columns",
            tag(
                "div.cl-stack",
                _last_deal(question, trials),
                _tallies(trials, "cl-lab-tally") if trials.deals else quick,
            ),
            _running(trials),
            exact is not None and _outcomes(question, exact, trials),
            data_key="charts",
        ),
        tag("div.cl-row", share, button(_("Download the data"), "download"), data_key="share"),
        data_key="experiment",
    )


def data(trials: Trials, settings: Mapping[str, str]) -> list[list[Any]]:
    """One table: the running frequency or mean, then each outcome. Every row has the exact value beside it."""
    question = trials.question

    def row(name: str, exact: Fraction | None, deals: int, times: int | None, found: Any) -> list[Any]:
        ends = [found.low, found.high] if found and found.margin < float("inf") else [None, None]
        return [name, deals, times, found and found.value, *ends, exact, None if exact is None else str(exact)]

    heads = [_("outcome"), _("deals"), _("times seen"), _("frequency"), _("95% low"), _("95% high")]
    heads += [_("exact"), _("fraction"), _("Question"), _("settings")]
    rows = []
    for place, gauge in enumerate(trials.gauges):
        if len(trials.gauges) > 1:
            name = gauge.name
        elif gauge.is_share:
            name = _("yes")
        else:
            name = _("mean so far")
        by_goes = {tally.goes: (tally, found) for tally, found in trials.history(place).values()}
        for goes, (tally, found) in by_goes.items():
            rows.append(row(name, gauge.exact, goes, tally.sum if gauge.is_share else None, found.estimate))
        if not by_goes:
            rows.append(row(name, gauge.exact, 0, 0, None))
    if exact := question.distribution:
        seen = trials.outcomes
        for k in dict.fromkeys([*exact, *seen]):
            share = proportion(seen[k], seen.total()) if seen else None
            chance_of = exact[k] if k in exact or k < LONGEST_WAIT else None
            rows.append(row(f"{exact.heading}: {exact.label(k)}", chance_of, seen.total(), seen[k], share))
    asked = [question.text, "&".join(f"{name}={value}" for name, value in settings.items())]
    return [heads, rows[0] + asked, *([*cells, None, None] for cells in rows[1:])]
