"""How well calls of the odds matched what happened."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from cardlib.art import charts
from cardlib.art.chance import decimal, percent
from cardlib.art.markup import join, tag
from cardlib.coach.calls import points
from cardlib.locale import _, ngettext

BANDS = ((0, 10), (20, 30), (40, 60), (70, 80), (90, 100))
FEW = 30  # calls

Called = Sequence[tuple[int, bool]]  # each belief, and whether the thing happened


def score(called: Called) -> str:
    mean = Fraction(sum(points(*call) for call in called), len(called))
    return ngettext(
        "{n} call, worth {mean} points out of 100.",
        "{n} calls, worth {mean} points out of 100 on average.",
        len(called),
        mean=decimal(mean, 0),
    )


def _label(calls: Called) -> str:
    """Such as "70% (4)" or "70–80% (5)"."""
    low, high = min(calls)[0], max(calls)[0]
    return f"{low}–" * (low < high) + f"{percent(Fraction(high, 100))} ({len(calls)})"


def calibration(called: Called) -> Markup:
    if not called:
        return tag("p", _("No calls yet. Tick “Call the odds” at a table."))
    bands = [calls for low, high in BANDS if (calls := [call for call in called if low <= call[0] <= high])]
    chart = charts.bars(
        list(map(_label, bands)),
        {_("what happened"): [Fraction(sum(hit for _said, hit in calls), len(calls)) for calls in bands]},
        exact=[Fraction(sum(said for said, _hit in calls), 100 * len(calls)) for calls in bands],
        exact_label=_("what was called"),
        x_label=_("The call (and how many)"),
        y_label=_("How often it happened"),
        percent=True,
        limits=(0, 1),
    )
    advice = _("With good calls, each bar ends near its diamond.")
    caution = len(called) < FEW and _("With so few calls, luck can put a bar anywhere.")
    return join(tag("p", score(called)), tag("div.cl-calibration", chart), tag("p.cl-soft", advice, " ", caution))
