"""The working for a sentence that deals until something happens."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import NamedTuple

from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.sentences import steps, words
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.heaps import heaps
from cardlib.lab.sentences.model import SET_SIZES, Sentence
from cardlib.locale import _, ngettext
from cardlib.odds import working
from cardlib.odds.results import Average, Chance, Distribution
from cardlib.odds.working import Step, choose, ratio, result


class _Pile(NamedTuple):
    """For a wait for some cards of one kind."""

    wanted: int
    total: int
    needed: int
    back: bool

    @property
    def others(self) -> int:
        return self.total - self.wanted

    def chance(self, draws: int, hits: int) -> Fraction:
        """That so many draws bring exactly so many of the wanted cards."""
        if self.back:
            return Fraction(comb(draws, hits) * self.wanted**hits * self.others ** (draws - hits), self.total**draws)
        return Fraction(comb(self.wanted, hits) * comb(self.others, draws - hits), comb(self.total, draws))

    def written(self, draws: int, hits: int) -> str:
        """The arithmetic of `chance`."""
        misses = draws - hits
        if not self.back and not hits:
            return working.product(self.others, self.total, draws)
        if not self.back:
            product = f"{choose(self.wanted, hits)} × {choose(self.others, misses)} / {choose(self.total, draws)}"
        elif hits:
            powers = f"({self.wanted}/{self.total})^{hits} × ({self.others}/{self.total})^{misses}"
            product = f"{choose(draws, hits)} × {powers}"
        else:
            product = f"({self.others}/{self.total})^{draws}"
        return f"{product} = {result(self.chance(draws, hits))}"


def _successes(pile: _Pile, draws: int, hits: int) -> Step:
    if hits:
        text = ngettext("{n} success by draw {draw}:", "{n} successes by draw {draw}:", hits, draw=draws)
    else:
        text = _("No success by draw {draw}:", draw=draws)
    return Step(text, pile.written(draws, hits))


def _last_card_at(pile: _Pile, draw: int) -> Iterator[Step]:
    if draw == 1:
        yield Step(_("The very first draw must succeed."), ratio(pile.wanted, pile.total))
        return
    yield Step(_("To stop at draw {n}, you must still need just one success before it.", n=draw))
    yield _successes(pile, draw - 1, pile.needed - 1)
    wanted = pile.wanted if pile.back else pile.wanted - (pile.needed - 1)
    total = pile.total if pile.back else pile.total - (draw - 1)
    before = pile.chance(draw - 1, pile.needed - 1)
    product = f"{before} × {wanted}/{total} = {result(before * Fraction(wanted, total))}"
    yield Step(_("Then draw {n} must succeed. Multiply by its chance.", n=draw), product)


def _too_few_after(pile: _Pile, draws: int) -> Iterator[Step]:
    if pile.needed == 1:
        text = ngettext(
            "You are still waiting after {n} draw only if it misses.",
            "You are still waiting after {n} draws only if they all miss.",
            draws,
        )
        yield Step(text, pile.written(draws, 0))
        return
    yield Step(_("You are still waiting after draw {n} only with fewer than {k} successes.", n=draws, k=pile.needed))
    chances = {hits: p for hits in range(min(pile.needed, draws + 1)) if (p := pile.chance(draws, hits))}
    yield from (_successes(pile, draws, hits) for hits in chances)
    if len(chances) > 1:
        total = sum(chances.values(), Fraction(0))
        yield Step(_("Add the cases."), " + ".join(map(str, chances.values())) + f" = {result(total)}")


def _mean_wait(pile: _Pile, mean: Average) -> Iterator[Step]:
    if pile.back:
        text = _(
            "The chance never changes, so {wanted} draws in every {total} succeed, on average. Divide to find the "
            "draws for one success, and multiply by the number that you need.",
            wanted=pile.wanted,
            total=pile.total,
        )
        yield Step(text, f"{pile.needed} × {pile.total}/{pile.wanted} = {mean!r}")
        return
    gaps = pile.wanted + 1
    text = _(
        "Lay them all out in a random order. Those that you want cut the other {others} into {gaps} gaps. "
        "No gap is special, so on average they are equally long.",
        others=pile.others,
        gaps=gaps,
    )
    yield Step(text, f"{pile.others} ÷ {gaps} = {Average(pile.others, gaps)!r}")
    text = _("For each success that you need, you draw one gap and then that success.")
    yield Step(text, f"{pile.needed} × ({Fraction(pile.others, gaps)} + 1) = {mean!r}")


def still_waiting(sentence: Sentence, draws: int) -> Sentence:
    """The question whether a hand of so many cards lacks what is waited for."""
    assert sentence.until
    return replace(sentence, until=None, size=draws, ask="chance", event=(sentence.until.opposite(),))


def _stated(waits: Distribution, draws: int) -> Step:
    return Step(_("The chance that you are still waiting after draw {n}:", n=draws), result(1 - waits.at_most(draws)))


def _no_pattern_after(counted: Counted, waits: Distribution, draws: int) -> Iterator[Step]:
    sentence = counted.sentence
    assert sentence.until
    if not SET_SIZES[sentence.until.how] <= draws <= MOST_DEALT or waits.at_most(draws) in (0, 1):
        yield _stated(waits, draws)
        return
    hand = Counted(still_waiting(sentence, draws))
    lacking = words.said(hand.sentence, hand.sentence.event)
    yield Step(_("You are still waiting after draw {n} only if you have had {what}.", n=draws, what=lacking))
    yield from steps.counting(hand)


def _fall_at(waits: Distribution, draw: int) -> Step:
    text = _("The wait ends at a draw as often as that chance falls there. For draw {n}:", n=draw)
    return Step(text, f"{1 - waits.at_most(draw - 1)} − {1 - waits.at_most(draw)} = {result(waits[draw])}")


def _mean_wait_for_pattern(counted: Counted, waits: Distribution) -> Iterator[Step]:
    first, *later = list(waits)[: steps.MOST_LISTED]
    yield from _no_pattern_after(counted, waits, first)
    yield _fall_at(waits, first)
    for draw in later:
        yield _stated(waits, draw)
        yield _fall_at(waits, draw)
    if len(waits) > steps.MOST_LISTED:
        yield Step(_("The other outcomes go the same way."))
    yield steps.weighed(waits)


def _chance_of_length(counted: Counted, waits: Distribution, pile: _Pile | None) -> Iterator[Step]:
    how, draws = counted.sentence.takes
    assert isinstance(counted.answer, Chance)
    if counted.answer in (0, 1):
        text = _("The wait always takes {draws}.") if counted.answer else _("The wait never takes {draws}.")
        yield Step(text.format(draws=words.draws(counted.sentence)), result(counted.answer))
    elif how == "exactly" and pile:
        yield from _last_card_at(pile, draws)
    elif how == "exactly":
        yield from _no_pattern_after(counted, waits, draws - 1)
        yield from _no_pattern_after(counted, waits, draws)
        yield _fall_at(waits, draws)
    else:
        after = draws - 1 if how == "atleast" else draws
        if how == "atleast":
            yield Step(_("To need draw {n}, you must still be waiting after draw {before}.", n=draws, before=after))
        yield from _too_few_after(pile, after) if pile else _no_pattern_after(counted, waits, after)
        if how == "atmost":
            yield working.opposite(_("Otherwise the wait is over by then."), 1 - counted.answer)


def explain(counted: Counted, waits: Distribution) -> Iterator[Step]:
    """The steps to the chance that the wait takes so long, or to its mean."""
    sentence, until, pile = counted.sentence, counted.sentence.until, None
    assert until
    if kind := until.kind:
        wanted = sum(copies for card, copies in sentence.left.items() if kind.holds(card))
        pile = _Pile(wanted, sentence.left.total(), until.k, sentence.back)
        if sentence.device:
            yield Step(
                _("A success is {thing}. At the start, its chance is:", thing=words.noun(kind)),
                ratio(wanted, pile.total),
            )
        else:
            yield steps.sorted_into(heaps(sentence.left, [kind]))
    if sentence.ask == "chance":
        yield from _chance_of_length(counted, waits, pile)
    elif pile:
        yield from _mean_wait(pile, waits.mean())
    else:
        yield from _mean_wait_for_pattern(counted, waits)
