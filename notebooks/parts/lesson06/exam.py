"""Lesson 6 as an exam would put it: events that a remainder makes impossible or certain."""

from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

from cardlib.art import devices
from cardlib.exercises import Choice, NamedMistake, Number, Parts, Probability, Written, maths, mistakes, shuffled, text
from cardlib.locale import _, listed


@NamedMistake
def start_ignored() -> str:
    return _("forgot where the count started")


@NamedMistake
def remainder_ignored() -> str:
    return _("took a result with the wrong remainder to be possible")


def impossible_total(rng: Random) -> Choice:
    step, rolls = rng.randint(3, 5), rng.randint(3, 5)
    left = rng.randint(1, step - 1)
    faces = [left + step * place for place in range(6)]
    ways = {sum(scores): scores for scores in combinations_with_replacement(faces, rolls)}
    possible = rng.sample(sorted(ways), 3)
    impossible = rng.choice([total for total in range(min(ways), max(ways)) if total not in ways])
    can_happen = _("That total can happen: {sum}.")
    return Choice(
        prompt=_(
            "The six faces of a fair dice are numbered {faces}. It is rolled {rolls} times and the scores are added. "
            "Which of these totals has a probability of 0?",
            faces=listed(map(str, faces)),
            rolls=rolls,
        ),
        options=sorted([*possible, impossible]),
        answer=impossible,
        mistakes=[
            mistakes.case_left_out(total, text(can_happen, sum=maths(f"{' + '.join(map(str, ways[total]))} = {total}")))
            for total in possible
        ],
        hint=_("Divide each face by {step}. What do you notice about the remainders?", step=step),
        solution=[
            _("Each score is {left} more than a multiple of {step}.", left=left, step=step),
            _(
                "So {rolls} scores add up to {extra} more than a multiple of {step}.",
                rolls=rolls,
                extra=rolls * left,
                step=step,
            ),
            text(
                _("But {difference} is not a multiple of {step}, so a total of {total} is impossible."),
                difference=maths(f"{impossible} - {rolls * left} = {impossible - rolls * left}"),
                step=step,
                total=impossible,
            ),
        ],
        facts={"faces": faces, "rolls": rolls},
    )


def odd_or_even_total(rng: Random) -> Parts:
    numbers = sorted(rng.sample(range(1, 16, 2), rng.randint(4, 5)))
    spins, wants_odd = rng.randint(3, 10), rng.choice([True, False])
    is_odd = spins % 2 == 1
    p = Fraction(is_odd == wants_odd)
    if is_odd:
        reason = _(
            "Every score is odd, and two odd scores make an even number. {spins} scores make pairs with one odd "
            "score left over, so the total is always odd.",
            spins=spins,
        )
    else:
        reason = _(
            "Every score is odd, and two odd scores make an even number. {spins} scores make pairs with none "
            "left over, so the total is always even.",
            spins=spins,
        )
    probability = Probability(
        prompt=_("Write down the probability that the total is odd.")
        if wants_odd
        else _("Write down the probability that the total is even."),
        answer=p,
        mistakes=[
            mistakes.fifty_fifty(Fraction(1, 2), _("Can the total be odd? Can it be even? Try a few examples.")),
            mistakes.complement(1 - p, _("Each odd score switches the total between even and odd. Count the spins.")),
        ],
        hint=_("What do the numbers have in common? Add two of them, then a third."),
        solution=[reason, maths(f"P = {p}")],
    )
    why = Written(prompt=_("Give a reason for your answer. It must cover every possible result."), answer=reason)
    return Parts(
        prompt=_(
            "A fair spinner has equal sectors numbered {numbers}. It is spun {spins} times and the scores are added.",
            numbers=listed(map(str, numbers)),
            spins=spins,
        ),
        pictures={"": [devices.spinner(numbers)]},
        parts=[probability, why],
        facts={"numbers": numbers, "spins": spins, "wants_odd": wants_odd},
    )


def counter_on_a_line(rng: Random) -> Parts:
    step, whole, bound = rng.randint(3, 6), rng.randint(5, 9), rng.choice([120, 180, 240])
    left = rng.randint(1, step - 1)
    start, can_land = step * whole + left, rng.choice([True, False])
    target_left = left if can_land else rng.choice([other for other in range(step) if other != left])
    target_whole = whole + rng.randint(4, 9)
    target = step * target_whole + target_left
    never_changes = _("Each move is a multiple of {step}, so the remainder never changes.", step=step)
    not_from_0 = _("The moves leave no remainder, but the counter did not start on 0.")
    remainder = Number(
        prompt=_(
            "After two throws, the number that the counter is on is divided by {step}. "
            "The remainder is the same, whatever was thrown. Work out this remainder.",
            step=step,
        ),
        answer=left,
        mistakes=[
            start_ignored(0, not_from_0),
            mistakes.other_question(whole, _("That is how many times it goes in. What is left over?")),
        ],
        hint=_("Find the remainder at the start. Then try a move each way."),
        solution=[never_changes, maths(f"{start} = {step} × {whole} + {left}")],
    )
    first_beyond = Number(
        prompt=_("Work out the smallest number greater than {bound} that the counter could land on.", bound=bound),
        answer=bound + left,
        mistakes=[start_ignored(bound + step, not_from_0)],
        slips=[mistakes.other_question(bound + 1, never_changes)],
        hint=_("{bound} is a multiple of {step}.", bound=bound, step=step),
        solution=[maths(f"{step} × {bound // step} + {left} = {bound + left}")],
    )
    if can_land:
        reason = _("{n} heads in a row would take the counter to {target}.", n=target_whole - whole, target=target)
    else:
        reason = _("{target} leaves a different remainder, so no run of throws can reach it.", target=target)
    verdict = Choice(
        prompt=_("Use your remainder to decide whether the counter could ever land on {target}.", target=target),
        options={"possible": _("Yes: the probability is more than 0"), "impossible": _("No: the probability is 0")},
        answer="possible" if can_land else "impossible",
        mistakes=[mistakes.case_left_out("impossible", reason) if can_land else remainder_ignored("possible", reason)],
        mixed=shuffled(rng, [0, 1]),
        hint=_("Divide {target} by {step}, and compare the remainders.", target=target, step=step),
        solution=[maths(f"{target} = {step} × {target_whole} + {target_left}"), reason],
    )
    return Parts(
        prompt=_(
            "A counter starts on {start} on a number line. A fair coin is thrown again and again. "
            "For heads, the counter jumps forward {forward}. For tails, it jumps back {back}.",
            start=start,
            forward=step,
            back=2 * step,
        ),
        parts=[remainder, first_beyond, verdict],
        follows={"ii": f"{bound} + i", "iii": f"i = {target_left}"},
        facts={"start": start, "forward": step, "back": 2 * step, "bound": bound, "target": target},
    )
