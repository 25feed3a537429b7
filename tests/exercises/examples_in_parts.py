"""Questions of the types that exams use, with fixed numbers."""

from fractions import Fraction as F

from cardlib.art import devices
from cardlib.exercises import Choice, Expression, Number, Parts, Probability, Tree, Venn, Written, maths, mistakes


def late_bus(_rng=None):
    branches = [F(3, 10), F(7, 10), F(4, 10), F(6, 10), F(1, 10), F(9, 10)]
    names = {"first": ["rain", "dry"], "second": ["late", "on time"]}
    return Parts(
        prompt="It rains with probability 0.3. The bus is late with probability 0.4 in rain, and 0.1 otherwise.",
        parts=[
            Tree(prompt="Complete the tree.", answer=branches, given=[0], as_decimal=True, **names),
            Probability(
                prompt="Find the probability that it is late.",
                answer=F(19, 100),
                as_decimal=True,
                mistakes=[mistakes.case_left_out(F(12, 100)), mistakes.added_for_and(F(1, 2))],
                slips=[mistakes.complement(F(81, 100))],
                solution=[maths("0.3 × 0.4 + 0.7 × 0.1 = 0.19")],
            ),
            Number(prompt="How often in 200 days?", answer=38),
            Choice(prompt="Is that more than 30?", options={"y": "Yes", "n": "No"}, answer="y"),
        ],
        follows={"ii": "0.3 × b + a × d", "iii": "200 × ii", "iv": "iii > 30"},
    )


def red_counters(_rng=None):
    return Parts(
        prompt="A bag has n red counters and 3 blue.",
        pictures={"": [devices.bag({"red": 5, "blue": 3}), devices.spinner({"red": 2, "win": 1, 3: 1})]},
        parts=[
            Expression(prompt="Find the probability of red.", answer="n/(n+3)"),
            Probability(prompt="What is it when n = 5?", answer=F(5, 8)),
            why_not(),
        ],
        follows={"ii": "i(5)"},
    )


def why_not(_rng=None):
    return Written(prompt="Why is it not a half?", answer="The two colours are not equally likely.")


def pets(_rng=None):
    return Venn(
        prompt="Of 30 pupils, 12 have a cat, 15 a dog and 5 both.",
        pictures={"": [devices.die(5), devices.die(12), devices.coin("heads"), devices.counter("green")]},
        sets=("has a cat", "has a dog"),
        answer=[7, 5, 10, 8],
        solution=[maths("12 - 5 = 7"), maths("30 - 22 = 8")],
    )
