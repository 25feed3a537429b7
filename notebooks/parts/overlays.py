"""A pupil's own result, drawn over the goes of the lesson's experiment."""

from collections.abc import Mapping
from fractions import Fraction

from cardlib.art.axes import Picture
from cardlib.art.chance import Number, percent
from cardlib.art.charts import bars
from cardlib.locale import _, ngettext
from cardlib.widgets.course.coding import Checker


def over_the_goes(check: Checker, claimed: Number | Mapping[int, Number]) -> Picture:
    """`claimed` is the chance of the experiment's event, or else that of each number which a go can give."""
    trial = check.lesson.experiment()
    assert trial
    whose, tally = check.goes()
    chances = claimed if isinstance(claimed, Mapping) else {1: claimed}
    shares = [Fraction(tally[value], tally.goes or 1) for value in chances]
    real, yours = ngettext("{whose}: {n} go", "{whose}: {n} goes", tally.goes, whose=whose), _("your code")
    if trial.is_share:
        real, yours = f"{real} ({percent(shares[0])})", f"{yours} ({percent(float(chances[1]))})"
    return bars(
        [trial.event] if trial.is_share else chances,
        {real if tally else _("no goes yet: have some under “Try it”"): shares},
        x_label="" if trial.is_share else trial.event,
        y_label=_("Share of the goes"),
        percent=True,
        exact=[float(p) for p in chances.values()],
        exact_label=yours,
    )
