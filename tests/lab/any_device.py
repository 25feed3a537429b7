"""Random questions about devices, and their answers by listing every order. Nothing here uses the Lab's code."""

from fractions import Fraction
from itertools import permutations, product
from math import prod

WORDS = ["win", "lose", "on time", "red", "<b>{x}", "né"]
NUMBERS = ["1", "2", "3", "6", "-1", "10", "0"]


def any_stage(rng, labels, counted):
    labels = rng.sample(labels, rng.randint(2, 4))
    if counted:
        return {label: rng.randint(1, 3) for label in labels}
    cuts = [0, *sorted(rng.sample(range(1, 20), len(labels) - 1)), 20]
    return {label: Fraction(cuts[n + 1] - cuts[n], 20) for n, label in enumerate(labels)}


def as_text(stage):
    return ",".join(f"{label}*{weight if type(weight) is int else float(weight)}" for label, weight in stage.items())


def any_condition(rng, labels, size, numbered):
    """Its text, and its test of the outcomes in order."""
    chosen = rng.sample(labels, rng.choice([1, 1, 2]))
    kind, k = "cards:" + ",".join(chosen).replace(" ", "_"), rng.randint(1, size)

    def hits(way):
        return sum(label in chosen for label in way)

    options = [
        (f"exactly {k} {kind}", lambda way: hits(way) == k),
        (f"atleast {k} {kind}", lambda way: hits(way) >= k),
        (f"atmost {k} {kind}", lambda way: hits(way) <= k),
        (f"none {kind}", lambda way: not hits(way)),
    ]
    if size > 1:
        options += [
            (f"first {kind}", lambda way: way[0] in chosen),
            (f"second {kind}", lambda way: way[1] in chosen),
            ("same", lambda way: len(set(way)) == 1),
            ("different", lambda way: len(set(way)) == len(way)),
            ("pair", lambda way: len(set(way)) < len(way)),
            ("three", lambda way: max(map(way.count, way)) > 2),
        ]
    if numbered:
        name = rng.choice(["total", "product"] + ["difference"] * (size == 2))
        value = SUMS[name]
        n = value(rng.choices(labels, k=size))
        options += 2 * [
            (f"{name} atleast {n}", lambda way: value(way) >= n),
            (f"{name} atmost {n}", lambda way: value(way) <= n),
            (f"{name} exactly {n}", lambda way: value(way) == n),
            (f"{name} even", lambda way: value(way) % 2 == 0),
            (f"{name} odd", lambda way: value(way) % 2 == 1),
        ]
    text, test = rng.choice(options)
    return (f"not {text}", lambda way: not test(way)) if rng.random() < 0.2 else (text, test)


SUMS = {
    "total": lambda way: sum(map(int, way)),
    "product": lambda way: prod(map(int, way)),
    "difference": lambda way: max(map(int, way)) - min(map(int, way)),
}


def share(stage, label):
    return Fraction(stage[label]) / sum(stage.values())


def any_device(rng, longest):
    """Its settings, its labels, and a function that gives the chance of every order of outcomes."""
    names, counted = rng.choice([WORDS, NUMBERS]), rng.random() < 0.6
    first, size = any_stage(rng, names, counted), rng.randint(1, longest)
    settings = {"pile": "own", "own": as_text(first), "deal": str(size), "back": "1"}
    if rng.random() < 0.25:
        depends, same = rng.random() < 0.6, any_stage(rng, names, counted)
        after = {label: any_stage(rng, names, counted) if depends else same for label in first}
        then = ";".join(f"{label}:{as_text(stage)}" for label, stage in after.items()) if depends else as_text(same)
        ways = {(a, b): share(first, a) * share(after[a], b) for a in first for b in after[a]}
        labels = list(dict.fromkeys(label for way in ways for label in way))
        return settings | {"then": then, "deal": "2"}, labels, lambda: ways
    bag = [label for label, count in first.items() for _copy in range(count)] if counted else []
    if size <= len(bag) and rng.random() < 0.4:

        def taken():
            orders = list(permutations(bag, size))
            return {way: Fraction(orders.count(way), len(orders)) for way in set(orders)}

        return settings | {"back": "0", "device": rng.choice(["bag", "table"])}, list(first), taken

    def repeated():
        return {way: prod(share(first, label) for label in way) for way in product(first, repeat=size)}

    return settings | {"device": rng.choice(["dice", "spinner"] + ["bag"] * counted)}, list(first), repeated


def any_question(rng, longest=3):
    """Its settings, and a function that gives its answer: a chance, a dict of chances, True, False or None."""
    settings, labels, ways = any_device(rng, longest)
    size, numbered = int(settings["deal"]), labels[0] in NUMBERS
    (a, in_a), (b, in_b), (c, in_c) = (any_condition(rng, labels, size, numbered) for _condition in range(3))
    event, happens = rng.choice(
        [
            (a, in_a),
            (a, in_a),
            (f"{a} and {b}", lambda way: in_a(way) and in_b(way)),
            (f"{a} or {b}", lambda way: in_a(way) or in_b(way)),
        ]
    )
    ask = rng.choice(["chance", "chance", "many", "independent"])
    has_given = ask == "independent" or rng.random() < 0.3
    count = rng.choice(["total", "product"]) if numbered else "cards:" + labels[0].replace(" ", "_")
    measure = SUMS.get(count, lambda way: way.count(labels[0]))
    settings |= {"count": count} if ask == "many" else {"ask": ask, "event": event}
    settings |= {"given": c} if has_given else {}

    def answer():
        every = ways()
        kept = {way: p for way, p in every.items() if in_c(way) or not has_given}
        both, given = sum(p for way, p in kept.items() if happens(way)), sum(kept.values())
        if ask == "independent":
            return both == given * sum(p for way, p in every.items() if happens(way))
        if not given:
            return None
        if ask == "chance":
            return both / given
        values = set(map(measure, kept))
        return {value: sum(p for way, p in kept.items() if measure(way) == value) / given for value in values}

    return settings, answer
