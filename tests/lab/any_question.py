"""Random questions for the Lab."""

from cardlib.lab.sentences.model import PATTERNS
from tests.lab.judging import CARDS, KINDS

AMOUNTS = ("exactly", "atleast", "atmost")


def any_question(rng):
    """Settings for a deal or a wait, on a whole pile or on a small one."""
    pile = rng.choice(list(CARDS))
    patterns = [f"{how} {by}" for how, bys in PATTERNS[pile].items() for by in bys]
    asked = {"pile": pile, "back": rng.randint(0, 1)}
    if rng.random() < 0.4:
        asked["own"] = ",".join(rng.choices(CARDS[pile], k=rng.randint(6, 14)))

    def condition():
        amount = rng.choice(["none", *(f"{how} {rng.randint(1, 3)}" for how in AMOUNTS)])
        it = rng.choice(patterns) if rng.random() < 0.3 else f"{amount} {rng.choice(KINDS[pile])}"
        return f"not {it}" if rng.random() < 0.2 else it

    def clause():
        return condition() if rng.random() < 0.6 else f"{condition()} {rng.choice(['and', 'or'])} {condition()}"

    shape = rng.choice(["chance", "given", "independent", "count", "wait", "takes"])
    if shape in ("wait", "takes"):
        sets = [it for it in patterns if it.split()[0] in ("pair", "three", "book")]
        asked["until"] = rng.choice([rng.choice(sets), f"atleast {rng.randint(1, 3)} {rng.choice(KINDS[pile])}"])
        return asked | ({"takes": f"{rng.choice(AMOUNTS)} {rng.randint(1, 12)}"} if shape == "takes" else {})
    asked["deal"] = rng.randint(1, 6)
    if shape == "count":
        return asked | {"count": rng.choice(KINDS[pile]), "given": rng.choice(["", clause()])}
    if shape == "chance":
        return asked | {"event": clause()}
    return asked | {"event": clause(), "given": clause(), "ask": "chance" if shape == "given" else shape}
