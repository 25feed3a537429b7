"""Lesson 18: measure a tail, and trade one kind of error against the other."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths
from cardlib.games.cards import whole
from cardlib.locale import _
from cardlib.widgets.controls import choices, slider
from cardlib.widgets.course.part import Interactive, among, panel

from parts.distributions import lit_bars, rough_binomial, slid
from parts.lesson18.questions import LEVEL, SUPPOSED, critical

TIMES = (1, 2, 5, 10)  # the lesson's number of games
RAREST = Fraction(1, 10**6)  # nearer than this to 0 or 1, a percentage has too many digits to read


def _percent(p: Fraction | float) -> str:
    if 0 < p < RAREST:
        return f"<\u00a0{chance.percent(RAREST)}"
    if 0 < 1 - p < RAREST:
        return f">\u00a0{chance.percent(1 - RAREST)}"
    return chance.percent(p)


class _Games(Interactive):
    def __init__(self, lesson: Lesson | None = None, players: int = 4, games: int = 40, **options: Any) -> None:
        self.p, self.games = Fraction(1, whole(players, "players", 2, 6)), whole(games, "games", 1, 100)
        super().__init__(lesson, **options)


class Tail(_Games):
    """Choose a number of wins, and see how often luck alone does as well."""

    kept = ("wins",)

    def reset(self) -> None:
        self.wins = round(self.games * self.p)

    def do_wins(self, wins: object) -> None:
        self.wins = slid(wins, range(self.games + 1))

    def draw(self) -> Markup:
        fair = odds.binomial(self.games, self.p)
        tail, top = fair.at_least(self.wins), max(self.wins, critical(self.games, self.p, Fraction(1, 10**4)))
        verdict = (
            _("Luck alone does this well quite often.") if tail > LEVEL else _("Luck alone seldom does this well.")
        )
        too_long = 0 < min(tail, 1 - tail) < RAREST
        remark = verdict if too_long else f"{chance.one_in(tail).capitalize()}. {verdict}"
        return panel(
            _("How surprising is it?"),
            tag(
                "div.cl-columns",
                lit_bars(fair, self.wins.__le__, _("Dealer’s wins"), span=(0, min(top, self.games))),
                tag(
                    "div.cl-stack",
                    slider(_("The dealer won {n}", n=self.wins), "wins", self.wins, 0, self.games),
                    tag("p", maths(f"P(X ≥ {self.wins})")),
                    tag("p.cl-figure", _percent(tail)),
                    tag("p.cl-note", remark, role="status"),
                ),
            ),
        )


class Errors(_Games):
    """One rule, in a fair game and in an unfair one. The solid bars are where it goes wrong."""

    kept = ("times", "least")

    def reset(self) -> None:
        self.times, self.least = TIMES[0], critical(self.games, self.p)

    @property
    def true(self) -> Fraction:
        """The same advantage as in the lesson's text, whatever the number of players."""
        return self.p + SUPPOSED - Fraction(1, 4)

    @property
    def _span(self) -> range:
        n = self.games * self.times
        return range(max(0, round(n * self.p - 1.6 * n**0.5)), min(n, round(n * self.true + 1.7 * n**0.5)) + 2)

    def do_times(self, times: object) -> None:
        before, self.times = self.times, among(times, TIMES)
        self.least = min(max(round(self.least * self.times / before), self._span[0]), self._span[-1])

    def do_least(self, least: object) -> None:
        self.least = slid(least, self._span)

    def _world(self, p: Fraction, heading: str, error: str, wrong: range) -> tuple[Markup, float]:
        chances = rough_binomial(self.games * self.times, p)
        risk = 1.0 if len(wrong) == len(chances) else min(1.0, sum(chances[wins] for wins in wrong))
        span = self._span[0], self._span[-1]
        chart = lit_bars(
            chances, wrong.__contains__, _("Dealer’s wins"), span=span, line=(self.least - 0.5, _("Your rule"))
        )
        said = tag("p", error, " ", tag("b.cl-l18-risk", _percent(risk)))
        return tag("div.cl-stack.cl-l18-world", tag("h4", heading), said, chart), risk

    def draw(self) -> Markup:
        n, unfair = self.games * self.times, _("If the dealer’s chance is {p}", p=chance.percent(self.true))
        first, alarm = self._world(
            self.p, _("If the game is fair"), _("False alarm (Type I)"), range(self.least, n + 1)
        )
        second, miss = self._world(self.true, unfair, _("Advantage missed (Type II)"), range(self.least))
        met, level = max(alarm, miss) <= LEVEL, chance.percent(LEVEL)
        if met:
            remark = _("Both risks are within {level}. It took more games to pull the two piles apart.", level=level)
        else:
            remark = _("Can you bring both risks down to {level}?", level=level)
        return panel(
            _("Draw the line"),
            choices(_("Games played"), "times", {times: self.games * times for times in TIMES}, self.times),
            slider(_("Reject at {n} wins or more", n=self.least), "least", self.least, self._span[0], self._span[-1]),
            tag("div.cl-columns", first, second),
            tag("p", remark, class_="cl-good" if met else "cl-note", role="status"),
        )
