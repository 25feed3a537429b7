"""The half of the Lab that answers: the exact answer, the experiment, and both as data."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib.art import chance, charts
from cardlib.art.markup import tag
from cardlib.exercises.writing import card_picture
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.questions import Asked
from cardlib.lab.screens import pictures
from cardlib.lab.sentences import python
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.trials import Trials
from cardlib.locale import _, listed, ngettext, number
from cardlib.odds.results import Average, Chance, Distribution
from cardlib.simulation.intervals import proportion
from cardlib.widgets.controls import button, choices, fold

DEALS = (1, 10, 1000, 100_000)
MOST_CARDS_A_TAP = max(DEALS) * MOST_DEALT  # on average, over all its deals
MOST_SHOWN = 26  # cards of one deal


def most_deals(question: Asked) -> int:
    """For one tap. A long wait takes many cards, so it is dealt fewer times."""
    deals = max(DEALS)
    while deals * question.size > MOST_CARDS_A_TAP:
        deals //= 10
    return deals


def so_far(trials: Trials, gauge: int = 0) -> str:
    found, tally, name = trials.estimate(gauge), trials.tallies[gauge], trials.gauges[gauge].name
    said = [f"{name}."] * (len(trials.gauges) > 1)
    if len(trials.gauges) == 1 and tally.total() < trials.deals:
        text = ngettext(
            "{kept} of {n} deal had what is given.",
            "{kept} of {n} deals had what is given.",
            trials.deals,
            kept=number(tally.total()),
        )
        said.append(text)
    if found is None:
        return " ".join([*said, _("No deal has counted yet.")])
    n, yes = tally.total(), number(tally[True])
    if found.is_share:
        said.append(
            ngettext(
                "Yes in {yes} of {n} deal: {share}.",
                "Yes in {yes} of {n} deals: {share}.",
                n,
                yes=yes,
                share=found.percent,
            )
        )
    else:
        said.append(ngettext("Mean of {n} deal: {mean}.", "Mean of {n} deals: {mean}.", n, mean=found.about))
    return " ".join([*said, _("95% interval: {interval}.", interval=found.interval)] if found.interval else said)


def _tallies(trials: Trials, style: str) -> list[Markup]:
    return [tag("p", so_far(trials, gauge), class_=style) for gauge in range(len(trials.gauges))]


def _fraction(p: Fraction) -> Markup:
    if p.denominator == 1:
        return tag("span.cl-figure.cl-lab-fraction", str(p))
    parts = [tag("span", p.numerator), tag("span.cl-unseen", "/"), tag("span", p.denominator)]
    return tag("span.cl-figure.cl-lab-fraction", parts, class_=p.denominator > 10**7 and "cl-lab-long")


def _rounded(mean: Average) -> str:
    """Such as "= 10.6" or "≈ 0.0093"."""
    return repr(mean).removeprefix(str(mean)).strip()


def glance(question: Asked) -> Markup | None:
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


def _headline(question: Asked) -> list[Any]:
    found = question.answer
    if isinstance(found, Chance):
        return [_beside(found, f"{chance.equals(found)} {found.percent}", found.one_in)]
    assert isinstance(question, Solved)
    if isinstance(found, Distribution):
        spread = chance.decimal(float(found.standard_deviation()), 2)
        most = max(found.values(), key=float)
        likeliest = [str(outcome) for outcome, p in found.items() if p == most]
        about = _("The spread (standard deviation) is about {spread}.", spread=spread)
        if found.lists_likeliest and len(likeliest) <= 2:
            about += " " + ngettext(
                "The likeliest is {it}.", "The likeliest are {it}.", len(likeliest), it=listed(likeliest)
            )
        return [_beside(found.mean(), _rounded(found.mean()), _("on average (the mean)")), tag("p", about)]
    if found is None:
        return [tag("p.cl-note", question.problem, role="status")]
    sentence, hands = question.sentence, question.hands
    chances = [
        _("The chance of A is {chance}.", chance=repr(Chance(hands(sentence.happens), hands())).partition(" (")[0])
    ]
    if (known := question.gauges[0].exact) is not None:
        chances.append(_("If you know B, it is {chance}.", chance=repr(Chance(known)).partition(" (")[0]))
    return [tag("p.cl-lab-verdict", question.summary), tag("p", " ".join(chances))]


def answer(question: Asked, check: Trials, view: str = "") -> Markup:
    more: list[Any] = []
    if isinstance(question, Solved):
        offered = pictures.offered(question)
        view = view if view in offered else next(iter(offered), "")
        names = {key: name for key, (name, _draw) in offered.items()}
        more.append(
            len(names) > 1
            and tag("div.cl-lab-tabs.cl-lab-views", choices(_("Picture"), "view", names, view), data_key="views")
        )
        more.append(view and tag("div.cl-stack.cl-lab-picture", offered[view][1](), data_key=f"picture-{view}"))
    elif question.stolen is not None:
        more.append(tag("p", _("Books stolen on average: {mean}.", mean=repr(question.stolen))))
    estimated = question.answer is None and check.deals
    return tag(
        "section.cl-panel.cl-stack.cl-lab-answer",
        tag("h3", _("No exact answer") if question.answer is None else _("The exact answer")),
        _headline(question),
        _tallies(check, "cl-lab-verdict") if estimated else None,
        more,
        data_key="answer",
    )


def reasons(question: Asked) -> Markup | None:
    """The working, and the same question in Python."""
    if question.answer is None:
        return None
    steps, coded = question.working(), None
    if isinstance(question, Solved):
        code = tag(
            "pre.cl-lab-code",
            tag("code", python.lines(question.sentence)),
            tabindex=0,
            role="group",
            aria_label="Python",
        )
        coded = fold(
            _("The same in Python"), tag("p.cl-soft", _("Paste these lines into a notebook.")), code, data_key="python"
        )
    elif question.stolen is not None:
        steps += [step for step in question.stolen.working() if step not in steps]
    return tag(
        "section.cl-panel.cl-lab-reasons",
        fold(_("Show the working"), steps.html(), data_key="working"),
        coded,
        data_key="reasons",
    )


def _running(trials: Trials) -> Markup:
    gauge = trials.gauges[0]
    found = [
        {
            deals: value
            for deals, tally in trials.history(place).items()
            if (value := trials.estimate(place, tally)) is not None
        }
        for place in range(len(trials.gauges))
    ]
    spans = [(deals, value.estimate) for deals, value in found[0].items() if value.estimate and value.interval]
    latest = [float(list(values.values())[-1]) for values in found if values]
    exacts = [float(each.exact) for each in trials.gauges if each.exact is not None]
    if gauge.is_share:  # a rare event would lie flat on an axis that reaches 100%
        top = min(1.0, max([20 / (trials.deals or 1), *(3 * p for p in exacts), *(2 * p for p in latest)]))
    else:
        top = 2 * max([*exacts, *latest], default=0) or 1
    exact = (
        "" if gauge.exact is None else chance.percent(gauge.exact) if gauge.is_share else chance.decimal(gauge.exact, 3)
    )
    return charts.lines(
        {each.name: list(values.items()) for each, values in zip(trials.gauges, found, strict=True)},
        x_label=_("number of deals (each mark is ten times more)"),
        y_label=_("share of deals that say yes") if gauge.is_share else _("mean so far"),
        percent=gauge.is_share,
        log_x=True,
        band=[(deals, span.low, span.high) for deals, span in spans],
        band_label=_("95% interval"),
        reference=gauge.exact,
        reference_label=_("exact: {chance}", chance=exact) + f" ({gauge.name})" * (len(found) > 1),
        limits=(0, top),
        x_limits=(1, max(trials.deals, 10)),
    )


def _outcomes(question: Asked, exact: Distribution, trials: Trials) -> Markup:
    heading, deals = exact.heading, trials.tallies[0].total()
    if isinstance(question, Solved):
        labels, times, chances = pictures.dealt_bars(exact, trials.tallies[0])
    else:
        shown = exact.charted()
        labels, times = [exact.label(k) for k in shown], [trials.outcomes[k] for k in shown]
        chances, heading = [exact[k] for k in shown], exact.chart_heading
    chart = None if isinstance(question, Solved) else exact.chart()
    if deals:
        estimates = [proportion(count, deals) for count in times]
        chart = charts.bars(
            labels,
            {_("your deals"): [estimate.value for estimate in estimates]},
            x_label=heading,
            y_label=_("share of deals, with its 95% interval"),
            percent=True,
            intervals=[(estimate.low, estimate.high) for estimate in estimates],
            exact=chances,
        )
    table = tag("div.cl-scroll", exact.table(), tabindex=0, role="group", aria_label=_("Every outcome, exactly"))
    return tag("div", chart, fold(_("Every outcome, exactly"), table, data_key="outcomes"), data_key="bars")


def _verdict(question: Asked, trials: Trials) -> str:
    outcome, gauge = question.measure(trials.last), trials.gauges[0]
    if isinstance(question, Solved) and question.sentence.ask == "independent":
        a, b = (
            _("yes") if test(outcome) else _("no") for test in (question.sentence.happens, question.sentence.allows)
        )
        return _("Last deal. A: {a}. B: {b}.", a=a, b=b)
    if (value := gauge.read(outcome)) is None:
        return _("The last deal lacks what is given, so it does not count.")
    if not gauge.is_share:
        return _("Last deal: {n}", n=value)
    return _("Last deal: yes ✓") if value else _("Last deal: no ✗")


def _last_deal(question: Asked, trials: Trials) -> Markup:
    if not trials.deals:
        return tag("div.cl-felt.cl-lab-deal", tag("p", _("Does it really happen that often? Deal and see.")))
    kinds = replace(question.sentence, given=()).kinds if isinstance(question, Solved) else []
    in_order = question.sentence.until if isinstance(question, Solved) else question.spare_aces
    cards = trials.last if in_order else sorted(trials.last, key=lambda card: getattr(card, "order", 0))
    shown = [
        tag(
            "span",
            card_picture(card),
            class_=any(kind.holds(card) for kind in kinds) and "cl-lab-counts",
            style=f"--place:{place}",
            data_key=f"{trials.deals}-{place}" if trials.deals < 100 else None,  # a new key deals the card afresh
        )
        for place, card in enumerate(cards[-MOST_SHOWN:])
    ]
    return tag(
        "div.cl-felt.cl-lab-deal",
        tag("b", _verdict(question, trials)),
        tag("div.cl-row.cl-centred", len(cards) > MOST_SHOWN and "…", shown, class_=len(cards) > 6 and "cl-lab-many"),
    )


def experiment(trials: Trials, wanted: int, link: str, check: Trials | None = None) -> Markup:
    question, share = trials.question, tag("a.cl-button", _("Link to this question"), href=link, data_here=True)
    if not question.can_deal:
        return tag("div.cl-lab-experiment", share, data_key="share")
    busy, exact = trials.deals < wanted, question.distribution
    sizes = dict.fromkeys(min(n, most_deals(question)) for n in DEALS)
    buttons = [button(_("Deal ×{n}", n=number(n)), "deal", n, main=n == DEALS[0], data_repeats=True) for n in sizes]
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
            busy and tag("progress", value=trials.deals, max=wanted, aria_label=_("Deals made")),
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
        name = gauge.name if len(trials.gauges) > 1 else _("yes") if gauge.is_share else _("mean so far")
        for tally in {tally.total(): tally for tally in trials.history(place).values()}.values():
            found = trials.estimate(place, tally)
            times = tally[True] if gauge.is_share else None
            rows.append(row(name, gauge.exact, tally.total(), times, found is not None and found.estimate))
        rows += [row(name, gauge.exact, 0, 0, None)] * (not trials.tallies[place])
    if exact := question.distribution:
        seen = trials.tallies[0] if isinstance(question, Solved) else trials.outcomes
        for k in dict.fromkeys([*exact, *seen]):
            share = proportion(seen[k], seen.total()) if seen else None
            chance_of = exact[k] if k in exact or k < pictures.LONGEST_WAIT else None
            rows.append(row(f"{exact.heading}: {exact.label(k)}", chance_of, seen.total(), seen[k], share))
    asked = [question.text, "&".join(f"{name}={value}" for name, value in settings.items())]
    return [heads, rows[0] + asked, *([*cells, None, None] for cells in rows[1:])]
