from dataclasses import replace
from fractions import Fraction

import pytest

import cardlib
from cardlib import ColourCard, Refusal, Unreadable
from cardlib.exercises import Kind, Number, Order, Pick, Probability, maths, mistakes, text
from cardlib.exercises.writing import plain


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (Fraction(45, 109), ["45/109", "90/218", "0.413", "41,3 %", "41.28%"], ["45/110", "0.412", "413/1000", "45"]),
        (Fraction(1, 10**9), ["1e-9", "1 in 1,000,000,000"], ["0", "0.0", "0%", "2e-9"]),
        (1 - Fraction(1, 10**5), ["0.99999", "99.999%"], ["1", "100%", "1.0001"]),
        (Fraction(0), ["0", "0%"], ["1e-30"]),
        (Fraction(1), ["1", "100%"], ["0.999"]),
    ],
)
def test_rounding_is_accepted_but_never_to_0_or_1(answer, right, wrong):
    question = Probability(prompt="?", answer=answer)
    assert all(question.mark(entry).right for entry in right + plain(question.shown_answer()).split("≈")[1:])
    assert not any(question.mark(entry).right for entry in wrong)


def test_a_probability_can_ask_for_just_a_fraction():
    question = Probability(prompt="?", answer=Fraction(2, 3), as_fraction=True)
    assert (question.instruction, plain(question.shown_answer())) == ("Give a fraction.", "2/3")
    assert question.mark("4/6").right and question.mark("66.7%").right and not question.mark("1/3").right
    with pytest.raises(Unreadable, match=r"^Give a fraction\.$"):
        question.mark("0.7")


def test_a_count_is_exact_and_the_entry_is_shown_as_read():
    question = Number(prompt="?", answer=2598960)
    assert question.mark("C(52,5)").right and not question.mark("2.6e6").right
    assert plain(question.mark("1,250").read) == "I read that as 1250."
    assert "8.06582 × 10^(67)" in plain(question.mark("52!").read)


def test_numbers_are_redrawn_until_a_mistake_can_be_told_from_the_answer():
    def near(rng, _deck, gaps=(Fraction(1, 10**4), Fraction(1, 10))):
        wrong = mistakes.with_replacement(Fraction(1, 5) + rng.choice(gaps))
        return Probability(prompt="?", answer=Fraction(1, 5), mistakes=[wrong])

    assert {Kind("near", near).draw(seed).mistakes[0].value for seed in range(20)} == {Fraction(3, 10)}
    with pytest.raises(Refusal):
        Kind("never", lambda rng, deck: near(rng, deck, [0])).draw(1)


def test_picking_ignores_order_and_ordering_needs_everything():
    pick = Pick(prompt="?", options=["a", "b", "c"], answer=["a", "b"])
    assert pick.mark(["b", "a"]).right and "more to find" in pick.mark(["a"]).feedback
    assert "does not belong" in pick.mark(["a", "b", "c"]).feedback
    order = Order(prompt="?", options=["b", "a"], answer=["a", "b"])
    assert order.mark(["a", "b"]).right and not order.mark(["b", "a"]).right
    with pytest.raises(Unreadable):
        order.mark(["a"])


def test_maths_stacks_fractions_and_raises_powers():
    assert "<mfrac><mrow><mn>1</mn><mo>+</mo><mn>2</mn></mrow><msup><mn>6</mn><mn>2</mn></msup></mfrac>" in maths(
        "(1 + 2)/6^2"
    )
    assert '<mfrac><mrow><mi mathvariant="normal">C</mi>' in maths("C(4,2)/C(52,2)")
    cardlib.set_language("fr")
    assert plain(maths("77799/8361535 ≈ 0.93%")) == "77\u202f799/8\u202f361\u202f535 ≈ 0,93\u00a0%"


def test_text_stays_text():
    words = text("**{card}** <i> {name}", card=ColourCard("red/blue"), name="<b>**x**")
    assert words == "<b><b>RED in blue ink</b></b> &lt;i&gt; &lt;b&gt;**x**"


def outcome(question, entry):
    """True, the id of the mistake, None if there is none, or "free" if it costs no attempt."""
    try:
        verdict = question.mark(entry)
    except Unreadable:
        return "free"
    return verdict.right or verdict.mistake


def test_a_rounded_mistake_is_named_unless_it_could_be_the_answer():
    wrong = [mistakes.overlap_twice(Fraction(29, 52)), mistakes.complement(Fraction(211, 500))]
    question = Probability(prompt="?", answer=Fraction(21, 50) - Fraction(1, 700), mistakes=wrong)
    assert {outcome(question, entry) for entry in ("0.558", "56%", "0.56", "0.55...", "29/52 = 56%")} == {
        "overlap-twice"
    }
    assert [outcome(question, entry) for entry in ("42%", "0.4", "0.6", "60%", "54%")] == ["free"] * 2 + [None] * 3


def test_digits_that_trail_off_are_not_held_to_be_rounded():
    assert Probability(prompt="?", answer=Fraction(45, 109)).mark("0.412...").right
    assert Probability(prompt="?", answer=Fraction(2, 3)).mark("0.666…").right


def test_a_slip_never_takes_a_right_answer_and_causes_no_redraw():
    slips = [mistakes.due(Fraction(3, 7)), mistakes.complement(Fraction(2, 5)), mistakes.fifty_fifty(Fraction(1, 2))]
    slips += [mistakes.overlap_twice(Fraction(1, 2)), mistakes.and_for_or(Fraction(1, 7))]
    question = Probability(prompt="?", answer=Fraction(3, 7), slips=slips)
    assert question.is_clear()
    entries = ["3/7", "2/5", "0.4", "14%", "1/2"]
    assert [outcome(question, entry) for entry in entries] == [True, "complement", "free", "and-for-or", None]
    assert all(slip.feedback in question.mark("1/2").feedback for slip in slips[2:4])


def test_hundredths_are_enough_for_the_young():
    question = Probability(prompt="?", answer=Fraction(11, 26)).for_the_young()
    assert question.instruction == "Give a fraction, or a percentage to the nearest whole number."
    assert all(question.mark(entry).right for entry in ("42%", "0.42", "42.3%", "22/52"))
    assert [outcome(question, entry) for entry in ("43%", "0.4", "42", "42/100")] == [None, "free", "free", None]
    close = replace(question, mistakes=[mistakes.overlap_twice(Fraction(5, 12))])
    assert [outcome(close, entry) for entry in ("42%", "42.3%", "41.7%")] == ["free", True, "overlap-twice"]
    assert replace(close, places=None).for_the_young().instruction.endswith("to 1 decimal place.")
    for answer, entry in ((Fraction(1, 300), "0%"), (Fraction(299, 300), "100%")):
        assert outcome(replace(question, answer=answer), entry) == "free"
    assert Number(prompt="?", answer=Fraction(2, 7)).for_the_young().mark("0.29").right


def test_what_may_have_been_meant_otherwise_costs_nothing():
    assert outcome(Probability(prompt="?", answer=Fraction(1, 2)), "50/50") == "free"
    assert outcome(Number(prompt="?", answer=Fraction(5, 4)), "1,250") == "free"
    cardlib.set_language("fr")
    assert outcome(Number(prompt="?", answer=17296), "17,296") == "free"


def test_any_probability_and_any_order_know_their_usual_slips():
    chance = Probability(prompt="?", answer=Fraction(2, 7))
    assert [outcome(chance, entry) for entry in ("5/7", "71%", "7/2")] == ["complement", "complement", "upside-down"]
    order = Order(prompt="?", options=list("bac"), answer=list("abc"))
    assert outcome(order, list("cba")) == "order-reversed"
    assert (
        "first one is right" in order.mark(list("acb")).feedback and "comes first" in order.mark(list("bac")).feedback
    )


def test_a_named_mistake_may_give_one_text_for_both_readers(monkeypatch):
    monkeypatch.setattr(mistakes, "NAMED", {})

    @mistakes.NamedMistake
    def forgot_jokers():
        return "Forgot the jokers"

    assert (forgot_jokers.label, forgot_jokers(1).feedback) == ("Forgot the jokers", "Forgot the jokers")
