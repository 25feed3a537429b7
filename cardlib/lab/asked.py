"""A question of the Lab as the parts of a lesson: a guess, an experiment, and more questions of its shape."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count, pairwise
from math import inf
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import chance
from cardlib.art.markup import join, tag
from cardlib.errors import Refusal
from cardlib.exercises import mistakes
from cardlib.exercises.measures import MOST_SHOWN, Measure
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.number_questions import Number, Probability
from cardlib.exercises.options import Choice
from cardlib.exercises.questions import Pictures, Question
from cardlib.exercises.trials import Outcome, Trial
from cardlib.games.card_text import card_picture
from cardlib.games.cards import Deck, one_of, whole
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.sentences import device_pictures, path_steps, practice, spaces, variety, words
from cardlib.lab.sentences.model import NAMES, Sentence, written
from cardlib.lab.sentences.phrases import apart
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from cardlib.locale import _, ngettext
from cardlib.odds.results import Chance, Distribution, Endless

RAREST_GIVEN = Fraction(1, 500)  # a class must be able to deal it
LONGEST_WAIT = 60  # draws, on average
TRIES = 25
_BANDS = [Fraction(percent, 100) for percent in (1, 10, 25, 50, 75)]


def _table(sentence: Sentence) -> dict[str, list[Any]]:
    return {_("On the table"): sentence.tops} if sentence.tops else {}


def _pictures(sentence: Sentence) -> Pictures:
    """Whatever the words leave out."""
    if sentence.device:
        return device_pictures.pictures(sentence.device)
    found = _table(sentence)
    chosen = [kind for kind in sentence.kinds if kind.what == "cards"]
    if sentence.left.total() <= MOST_SHOWN + 2:
        found[_("The cards to deal from")] = list(map(card_picture, sentence.left.elements()))
    elif not chosen and (sentence.seen or sentence.pile != "pack" or "own" in sentence.deck):
        found[_("The cards to deal from")] = [sentence.picture()]
    for place, kind in enumerate(chosen, 1):
        found[f"({place}) " * (len(chosen) > 1) + _("Lit: {cards}.", cards=words.noun(kind))] = [
            sentence.picture(kind.values)
        ]
    return found


def _working(solved: Solved) -> list[Markup]:
    """It ends with the grid or the tree, for a device."""
    steps = [join(step.text, step.sum and [" ", tag("b", step.sum)]) for step in solved.working_without_spread()]
    method = path_steps.method_for(solved) if solved.sentence.device and not solved.waits else None
    if isinstance(method, path_steps.OnAGrid):
        steps.append(spaces.table(solved, method.grid))
    elif isinstance(method, path_steps.OnATree):
        key = apart(f"{sign} = {name}" for name, sign in spaces.letters(method.paths).items())
        steps.append(join(key, spaces.tree(solved, method.paths)))
    return steps


def _value(solved: Solved) -> Fraction | bool | None:
    found = solved.answer
    if isinstance(found, Distribution):
        return Fraction(found.mean())
    return Fraction(found) if isinstance(found, Chance) else found


def _bands(
    value: Fraction, edges: list[Fraction], written: Callable[[Fraction], str], name: str = "from"
) -> dict[str, Any]:
    labels = [_("Less than {high}", high=written(edges[0]))]
    labels += [_("{low} to under {high}", low=written(a), high=written(b)) for a, b in pairwise(edges)]
    labels.append(_("{low} or more", low=written(edges[-1])))
    options = {f"{name} {low}": label for low, label in zip([0, *edges], labels, strict=True)}
    return {"options": options, "answer": list(options)[sum(value >= edge for edge in edges)]}


def _mean_bands(found: Distribution, place: int) -> dict[str, Any]:
    """Ranges for a guess at the mean, which is near the one at `place`. Each holds numbers that a go can give."""
    mean, least, most = Fraction(found.mean()), min(found), inf if isinstance(found, Endless) else max(found)
    steps = (Fraction(digit, 10**4) * 10**power for power in count() for digit in (1, 2, 3, 5))
    width = next(step for step in steps if step * (place + 1) > mean)
    edges = [width, 2 * width, 3 * width]
    bands = _bands(mean, edges, _decimal)
    if least == most:
        return bands
    spans = zip(bands["options"].items(), pairwise([0, *edges, inf]), strict=True)
    possible = {value: label for (value, label), (low, high) in spans if low < most and high > least}
    if len(possible) > 1 and least >= 0:
        return bands | {"options": possible}
    quarter = Fraction(max(found) - least, 4)
    # Guesses are stored by their values, so these may not share any with the ranges above.
    return _bands(mean, [least + n * quarter for n in (1, 2, 3)], _decimal, "quarter from")


def _decimal(edge: Fraction) -> str:
    return chance.decimal(edge, 4)


def _independent(solved: Solved) -> dict[str, Any]:
    options = {"yes": _("Yes, they are independent."), "no": _("No, they are not independent.")}
    return {"options": options, "answer": "yes" if solved.answer else "no"}


def _prompt(solved: Solved) -> str:
    mean = " " + _("Find the mean: the average over very many goes.") if solved.distribution else ""
    return solved.text + mean


def _misreadings(sentence: Sentence) -> Iterator[tuple[Sentence, Callable[[Any], Mistake]]]:
    """Other questions that a pupil may answer by mistake."""
    if not sentence.back:
        kept_out = _("Nothing is put back, so each draw leaves one fewer.") if sentence.device else None
        yield replace(sentence, back=True), lambda value: mistakes.with_replacement(value, kept_out)
    if sentence.given:
        if sentence.event:
            yield replace(sentence, event=sentence.given, given=sentence.event), mistakes.conditional_reversed
        unheeded = _("That leaves out what is given. Count only the goes that have it.")
        kept = replace(sentence, given=())  # a card to fit stays out of the pile, even if only the given names it
        kept = replace(kept, seen=(*kept.seen, *(sentence.on_table - kept.on_table).elements()))
        yield kept, lambda value: mistakes.wrong_total(value, unheeded)
    for place, it in enumerate(sentence.event):
        if other := {"exactly": "atleast", "atleast": "exactly"}.get(it.how):
            event = (*sentence.event[:place], replace(it, how=other), *sentence.event[place + 1 :])
            yield replace(sentence, event=event), mistakes.exactly_for_at_least
    if len(sentence.event) == 2 and sentence.event[1].join == "or":
        both = sentence.event[0], replace(sentence.event[1], join="and")
        yield replace(sentence, event=both), lambda value: mistakes.and_for_or(value, _("For “or”, one is enough."))


def _question(solved: Solved) -> Question:
    sentence, value = solved.sentence, _value(solved)
    shared: dict[str, Any] = {"prompt": _prompt(solved), "pictures": _pictures(sentence), "solution": _working(solved)}
    shared |= {"facts": sentence.settings, "note": " ".join(words.meanings(sentence))}
    if not isinstance(value, Fraction):
        hint = _("Find the chance of the first event. Then find it again, among the goes with the second.")
        return Choice(**shared, **_independent(solved), hint=hint)
    hint = _("Count the cards of each kind first. Then try the question with fewer cards, and look for the method.")
    if sentence.device:
        hint = _("Draw a grid or a tree of what can happen. For many tries, think what they have in common.")
    question = (Number if solved.distribution else Probability)(**shared, answer=value, hint=hint)
    wrong = [(_value(Solved(other)), mistake) for other, mistake in _misreadings(sentence)]
    if not solved.distribution:
        wrong.append((1 - value, mistakes.complement))
    for found, mistake in wrong:
        if isinstance(found, Fraction):
            fuller = replace(question, mistakes=[*question.mistakes, mistake(found)])
            question = fuller if fuller.is_clear() else question
    return question


class Asked:
    """A question with the settings of the Lab's link: `Asked(pile="pack", deal=5, event="same suit")`.

    It uses the standard deck, whatever the class's own is. One that a class could not try is refused.
    """

    def __init__(self, **settings: str | int) -> None:
        texts = {one_of(name, "setting", NAMES): v if isinstance(v, str) else f"{v:d}" for name, v in settings.items()}
        self.sentence = Sentence.read(LabSettings(texts, Deck.standard()))
        self.solved = solved = Solved(self.sentence)
        if solved.answer is None:
            raise Refusal(_("A lesson needs an exact answer. {why}", why=solved.problem))
        if solved.cases and solved.hands(self.sentence.allows) < RAREST_GIVEN * solved.hands():
            raise Refusal(_("The condition comes up in fewer than 1 go in 500, so a class could not try this."))
        if solved.distribution and any(value.denominator != 1 for value in solved.distribution):
            raise Refusal(_("A class can pool only whole numbers. Use a smaller unit, such as pence."))
        if solved.waits and solved.size > LONGEST_WAIT:
            raise Refusal(_("That wait is over {n} draws on average, which is too long for a class.", n=LONGEST_WAIT))

    def guess(self) -> Choice:
        """The lesson's prediction. Its solution is the working."""
        solved, value = self.solved, _value(self.solved)
        if not isinstance(value, Fraction):
            choices = _independent(solved)
        elif solved.distribution:
            place = zlib.crc32(str(self.sentence.settings).encode()) % 4  # so that no one option is usually right
            choices = _mean_bands(solved.distribution, place)
        else:
            choices = _bands(value, _BANDS, chance.percent)
        prompt = " ".join([solved.text, *words.meanings(self.sentence)])
        if solved.distribution:
            prompt += " " + _("Guess the average over many goes.")
        return Choice(prompt=prompt, pictures=_pictures(self.sentence), solution=_working(solved), **choices)

    def trial(self) -> Trial:
        """The lesson's experiment. A deal that lacks what is given is dealt again."""
        sentence, solved = self.sentence, self.solved
        gauge, label = solved.gauges[0], _("What you got") if sentence.device else _("The cards drawn")
        table = _table(sentence)

        def run(rng: Random) -> Outcome:
            deals, value = 0, None
            while value is None:
                deals, cards = deals + 1, solved.deal(rng)
                value = gauge.read(solved.measure(cards))
            cut = len(cards) > (MOST_SHOWN if sentence.until else MOST_DEALT)
            caption, shown = (_("The last {n}", n=MOST_SHOWN), cards[-MOST_SHOWN:]) if cut else (label, cards)
            return Outcome(
                bool(value),
                lambda: {**table, caption: [picture for _sort, picture in solved.pieces(shown)]},
                (lambda: ngettext("It took {n} try.", "It took {n} tries.", deals)) if sentence.given else str,
                tuple(cards),
                None if gauge.is_share else int(value),
            )

        prompt = [words.plain(words.dealing(sentence)), *words.meanings(sentence)]
        if sentence.given:
            given = words.plain(words.clause(sentence, sentence.given))
            prompt.append(_("Only a go with “{given}” counts: otherwise, start again.", given=given))
        event = words.plain(words.clause(sentence, sentence.event)) if sentence.event else ""
        if sentence.ask == "independent":
            usual = chance.percent(Fraction(solved.hands(sentence.happens), solved.hands()))
            prompt.append(
                _("Over all goes, “{event}” comes up {usual} of the time. Does that change?", event=event, usual=usual)
            )
        backs = [faces.back()] * (1 if sentence.until else min(sentence.size, MOST_DEALT))
        shared: dict[str, Any] = {"prompt": " ".join(prompt), "action": _("Have a go"), "run": run}
        shared["pictures"] = _pictures(sentence) if sentence.device else {**table, label: backs}
        if found := solved.distribution:
            return Measure(**shared, event=_capital(found.heading), chances=found)
        event = event or words.draws(sentence)
        return Trial(
            **shared, event=_capital(event), otherwise=_("Anything else"), exact=gauge.exact and Fraction(gauge.exact)
        )

    def by_hand(self, rng: Random, level: int = 1) -> Question:
        """A question of the same shape for a pencil and a calculator. Levels 1, 2 and 3 have ever larger piles."""
        return _question(practice.smaller(self.solved, rng, whole(level, "level", 1, max(practice.PILES))))

    def similar(self, rng: Random, cards: int | None = None) -> Question:
        """A question of the same shape with other numbers, and another answer. It deals `cards` cards if it can."""
        if self.sentence.device:
            return self.by_hand(rng, 2)
        best, best_score, taught = self.solved, -1, _value(self.solved)
        independent = rng.random() < 0.5
        for attempt in range(TRIES):
            with suppress(Refusal):
                solved = Solved(variety.varied(self.sentence, rng, cards and cards + attempt // 4))
                if (value := _value(solved)) is None:
                    continue
                if isinstance(value, bool):
                    sides = (solved.hands(test) for test in (solved.sentence.happens, solved.sentence.allows))
                    score = 2 * all(0 < hands < solved.hands() for hands in sides) + (value == independent)
                else:
                    score = 2 * (value != taught) + (value > Fraction(1, 10**4) and value != 1)
                if score > best_score:
                    best, best_score = solved, score
                if score == 3:
                    break
        return _question(best)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fixed(sentence: Sentence) -> dict[str, str]:
    """Settings that ask the same on any computer. The class's own deck is written out, less the cards on the table."""
    standard = replace(sentence, house_deck=Deck.standard())
    with suppress(Refusal):
        if standard.cards == sentence.cards:
            return sentence.settings
    cards: Counter[str] = sentence.cards - sentence.on_table
    return replace(sentence, deck={"own": written(cards)}).settings
