"""The words for a device and its outcomes. A label is always quoted, so that it needs no grammar."""

from cardlib.art import devices as art
from cardlib.lab.sentences.devices import TAKEN_FROM, Device, Label, Stage, said
from cardlib.lab.sentences.model import CardKind, Condition, Sentence
from cardlib.lab.sentences.phrases import Phrase, apart, either, filled, in_a_row
from cardlib.locale import _, ngettext, number


def quoted(label: str) -> str:
    return _("“{label}”", label=art.name(label))


def sum_name(name: str, size: int) -> tuple[str, str]:
    """With "a", and with "the"."""
    if size == 1:
        return _("a number"), _("the number that you get")
    return {
        "total": (_("a total"), _("the total")),
        "difference": (_("a difference"), _("the difference")),
        "product": (_("a product"), _("the product")),
    }[name]


def noun(kind: CardKind) -> str:
    if len(kind.values) == 1:
        return quoted(kind.values[0])
    return _("a result from {labels}", labels="{" + in_a_row(map(art.name, kind.values)) + "}")


def times(n: int) -> str:
    return {1: _("once"), 2: _("twice")}.get(n) or _("{n} times", n=number(n))


def _amount(it: Condition, size: int) -> str:
    assert it.kind
    thing = noun(it.kind)
    if it.how == "none" or (it.how, it.k) == ("atleast", 1):
        present = (it.how == "none") == it.negated
        if size == 1:
            return thing if present else _("anything but {thing}", thing=thing)
        return _("{thing} at least once", thing=thing) if present else _("{thing} zero times", thing=thing)
    forms = {
        "exactly": (_("{thing} exactly {times}"), _("{thing} any number of times but {n}")),
        "atleast": (_("{thing} at least {times}"), _("{thing} less often than {times}")),
        "atmost": (_("{thing} at most {times}"), _("{thing} more than {times}")),
    }
    return (
        forms[it.how][it.negated].format(thing=thing, times=times(it.k), n=number(it.k)).replace(" de une ", " d’une ")
    )


def _sum(it: Condition, size: int) -> str:
    even, odd = _("{sum} that is even"), _("{sum} that is odd")
    forms = {
        "exactly": (_("{sum} of exactly {n}"), _("{sum} other than {n}")),
        "atleast": (_("{sum} of at least {n}"), _("{sum} of less than {n}")),
        "atmost": (_("{sum} of at most {n}"), _("{sum} of more than {n}")),
        "even": (even, odd),
        "odd": (odd, even),
    }
    return forms[it.bound][it.negated].format(sum=sum_name(it.how, size)[0], n=said(it.target))


def pattern(how: str, negated: bool = False) -> str:
    repeat, no_repeat = _("some result more than once"), _("no result more than once")
    return {
        "pair": (repeat, no_repeat),
        "different": (no_repeat, repeat),
        "three": (_("some result three times or more"), _("no result more than twice")),
        "same": (_("the same result every time"), _("at least two different results")),
    }[how][negated]


def condition(it: Condition, size: int) -> str:
    if it.bound:
        return _sum(it, size)
    return _amount(it, size) if it.kind else pattern(it.how, it.negated)


def awaited(it: Condition) -> str:
    if it.kind is None:
        return _("some result for the second time") if it.how == "pair" else _("some result for the third time")
    return noun(it.kind) if it.k == 1 else _("{thing} {times} in all", thing=noun(it.kind), times=times(it.k))


def _chance(stage: Stage, label: Label) -> str:
    return _("the rest") if label == stage.missing else said(stage.chance(label), stage.in_decimals)


def _outcomes(stage: Stage) -> str:
    """With their counts, or with their chances."""
    if not stage.is_counted:
        return apart(_("{name}: {items}", name=quoted(label), items=_chance(stage, label)) for label in stage.weights)
    plain = set(stage.weights.values()) == {1}
    return apart(quoted(label) + f" ×{number(count)}" * (not plain) for label, count in stage.counts.items())


def pile(device: Device) -> str:
    stage, sort = device.first, device.sort
    n = stage.counts.total()
    if sort == "coin" and stage.is_even and set(stage.weights) == {"heads", "tails"}:
        return _("a fair coin")
    if sort == "dice" and stage.is_plain_die:
        return _("a fair die (numbered 1 to {n})", n=n)
    if sort == "coin":
        stage = Stage({label: stage.chance(label) for label in stage.weights}, stage.missing)
    if not stage.is_counted:
        names = {
            "coin": _("a coin with these probabilities ({outcomes})"),
            "dice": _("a die with these probabilities ({outcomes})"),
            "spinner": _("a spinner with these probabilities ({outcomes})"),
        }
        return names[sort].format(outcomes=_outcomes(stage))
    return {
        "dice": ngettext("a fair die with {n} face", "a fair die with {n} faces", n),
        "spinner": ngettext("a fair spinner with {n} sector", "a fair spinner with {n} equal sectors", n),
        "bag": ngettext("a bag of {n} counter", "a bag of {n} counters", n),
        "table": _("a group of {n}", n=number(n)),
    }[sort] + f" ({_outcomes(stage)})"


def _one_of(stage: Stage) -> str:
    if stage.is_even and not stage.missing and len(stage.weights) > 1:
        return _("{outcomes}, equally likely", outcomes=either(map(quoted, stage.weights)))
    each = _("{label} (probability: {chance})")
    return either(each.format(label=quoted(label), chance=_chance(stage, label)) for label in stage.weights)


def _two_stages(device: Device) -> list[Phrase]:
    first = Phrase(_one_of(device.first), "pile")
    if not device.depends:
        then = Phrase(_one_of(device.stages[-1]), "then")
        return filled(_("First you get {first}. Then, independently, you get {then}."), first=first, then=then)
    phrases = filled(_("First you get {first}."), first=first)
    for label, stage in device.after.items():
        parts = {"label": Phrase(quoted(label)), "then": Phrase(_one_of(stage), "then")}
        phrases += [Phrase(" "), *filled(_("After {label}, you then get {then}."), **parts)]
    return phrases


def dealing(sentence: Sentence, device: Device) -> list[Phrase]:
    if device.after:
        return _two_stages(device)
    source, n = [Phrase(pile(device), "pile")], sentence.size
    if device.sort in TAKEN_FROM:
        if sentence.until or n > 1:
            back = _("with replacement") if sentence.back else _("without replacement")
            source += [Phrase(", "), Phrase(back, "back")]
        one_by_one = _("{n}, one after another,", n=number(n)) if n > 1 else _("one")
        many = _("one after another") if sentence.until else one_by_one
    else:
        many = _("again and again") if sentence.until else times(n)
    template = {
        "coin": _("Toss {pile} {many}{until}."),
        "dice": _("Roll {pile} {many}{until}."),
        "spinner": _("Spin {pile} {many}{until}."),
        "bag": _("Take {many} at random from {pile}{until}."),
        "table": _("Choose {many} at random from {pile}{until}."),
    }[device.sort]
    until = filled(_(", until you get {it}"), it=Phrase(awaited(sentence.until), "until")) if sentence.until else []
    return filled(template, pile=source, many=Phrase(many, "deal"), until=until)


def action(device: Device) -> str:
    """For a button, with a place for the number of goes."""
    named = {"coin": _("Toss ×{n}"), "dice": _("Roll ×{n}"), "spinner": _("Spin ×{n}")}
    return _("Try ×{n}") if device.after else named.get(device.sort, _("Draw ×{n}"))


def briefly(sentence: Sentence, device: Device) -> str:
    """For a title."""
    if device.after:
        return _("Two stages")
    n = 1 if sentence.until else sentence.size
    return {
        "coin": ngettext("{n} coin", "{n} coins", n),
        "dice": ngettext("{n} die", "{n} dice", n),
        "spinner": ngettext("{n} spin", "{n} spins", n),
        "bag": _("{n} from a bag", n=n),
        "table": _("{n} from a group", n=n),
    }[device.sort]
