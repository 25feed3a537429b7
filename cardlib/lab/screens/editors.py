"""The sentence as buttons, and the panel that opens to change each of its parts."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.inks import chip
from cardlib.art.markup import join, tag
from cardlib.games.books import MOST_PACKS
from cardlib.games.card_text import card_picture
from cardlib.games.cards import COLOURS, JOKER, PACK, RANKS, SUITS, Deck
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.screens import device_editors
from cardlib.lab.screens.device_editors import row, typed_number
from cardlib.lab.screens.setup import from_a_list
from cardlib.lab.sentences import device_pictures, edits, words
from cardlib.lab.sentences.devices import TAKEN_FROM
from cardlib.lab.sentences.model import (
    AMOUNTS,
    KINDS,
    MOST_AWAITED,
    MOST_DRAWS,
    MOST_REPEATS,
    CardKind,
    Condition,
    Sentence,
    card_name,
)
from cardlib.lab.sentences.phrases import Phrase
from cardlib.lab.settings import LabSettings
from cardlib.locale import _, number, pgettext
from cardlib.widgets.controls import button, card_button, checkbox, fold, sends, slider

MOST_BUTTONS = 13  # numbers; a slider reaches the others


def _line(phrases: list[Phrase], part: str) -> list[Any]:
    """Punctuation stays on the line of the button that it touches."""
    runs = groupby(phrases, lambda phrase: phrase.part)  # plain phrases that follow one another become one
    phrases = [Phrase(words.plain(run), name) for name, run in runs]
    texts, drawn = [phrase.text for phrase in phrases] + [""], []
    for place, phrase in enumerate(phrases):
        if not phrase.part:
            drawn.append(texts[place])
            continue
        before = after = ""
        if drawn and type(drawn[-1]) is str:
            drawn[-1], before = re.split(r"(?=(?:d’)$|(?<![(“«\u00a0])[(“«\u00a0]*$)", drawn[-1], maxsplit=1)
        if place + 1 < len(phrases) and not phrases[place + 1].part:
            after, texts[place + 1] = re.split(r"(?![)”»\u00a0,.?])", texts[place + 1], maxsplit=1)
        word = tag(
            "button",
            phrase.text,
            type="button",
            class_="cl-lab-word",
            data_part=phrase.part.rstrip("0123"),
            aria_expanded=phrase.part == part,
            **sends("open", phrase.part),
        )
        drawn.append(tag("span.cl-lab-tied", before and tag("span", before), word, after and tag("span", after)))
    return drawn


def _join_words() -> dict[str, str]:
    return {"and": pgettext("joining", "and"), "or": pgettext("joining", "or"), "given": _("given")}


def _on_the_felt(sentence: Sentence) -> Markup:
    if device := sentence.device:
        shown = [] if device.sort == "table" else device_pictures.stage_pictures(device, device.first)[-2:]
        return tag("div.cl-lab-props", shown, aria_hidden=True)
    backs = [faces.back()] * (3 if sentence.until else min(sentence.size, MOST_BUTTONS))
    fans = (tag("div.cl-lab-fan", cards) for cards in (sentence.tops[:6], backs) if cards)
    return tag("div.cl-lab-props", fans, aria_hidden=True)


def sentence_buttons(sentence: Sentence, part: str, can_undo: bool) -> Markup:
    names = _join_words()
    adding = [button(f"+ {names[word]}", "add", word, data_key=f"add-{word}") for word in edits.joins(sentence)]
    lines = [tag("span", _line(said(sentence), part), " ") for said in (words.dealing, words.asking)]
    meanings = words.meanings(sentence)
    return tag(
        "section.cl-felt.cl-lab-say",
        tag(
            "div.cl-stack",
            tag("h2.cl-lab-sentence", lines),
            meanings and tag("p.cl-lab-tip", " ".join(meanings), data_key="meanings"),
            tag(
                "div.cl-row",
                adding,
                can_undo and button(_("Undo"), "undo", data_key="undo", data_repeats=True),
                not can_undo and tag("span.cl-lab-tip", _("Tap any white part to change it.")),
            ),
        ),
        _on_the_felt(sentence),
        data_key="say",
    )


def _slider(label: str, change: str, value: int, least: int, most: int) -> Markup:
    return tag("div", slider(label, "edit", value, least, max(most, value), name=change), data_key=f"slide-{change}")


def _numbers(legend: str, change: str, chosen: int | None, most: int) -> list[Any]:
    few = {n: str(n) for n in range(1, min(most, MOST_BUTTONS) + 1)}
    more = most > MOST_BUTTONS and _slider(_("Or slide, up to {n}", n=most), change, chosen or 1, 1, most)
    if most > MOST_DRAWS:
        more = typed_number(_("Or type, up to {n}", n=number(most)), change, str(chosen or ""))
    return [row(legend, change, few, chosen, "cl-lab-numbers"), more]


def deck_picture(sentence: Sentence, lit: Iterable[str] | None, change: str | None = None) -> Markup:
    """With a `change`, a tap on a card sends it."""
    press = None if change is None else lambda card: sends("edit", [change, card])
    whole = change == "more" or (change == "value" and "own" in sentence.deck)
    return tag("div.cl-lab-grid", sentence.picture(lit, press, whole), data_key="grid")


def _chooser(sentence: Sentence, change: str, chosen: Iterable[str] | None = None) -> list[Any]:
    """Cards to tap."""
    lit = None if chosen is None else set(chosen)
    if sentence.pile == "colours":
        buttons = [
            button(
                chip(colour),
                "edit",
                [change, colour],
                aria_pressed=None if lit is None else colour in lit,
                data_repeats=lit is None,
            )
            for colour in (COLOURS if change == "more" else sentence.cards)
        ]
        return [tag("div.cl-choices", buttons, data_arrows=True, data_key="palette")]
    every = Deck.standard(jokers=1) if sentence.pile == "addict" else PACK
    return [
        deck_picture(sentence, lit, change),
        from_a_list(every if change == "more" else sentence.cards, "edit", change),
    ]


def _heap(cards: Counter[Any], change: str, label: str, all_label: str) -> Markup | None:
    """Cards that a tap takes away again."""
    buttons = [
        card_button(
            join(card_picture(card), copies > 1 and tag("b.cl-lab-copies", f"×{copies}")),
            "edit",
            [change, card],
            aria_label=label.format(card=card_name(card)) + f" (×{copies})" * (copies > 1),
            data_key=f"heap-{card}",
            data_repeats=copies > 1,
        )
        for card, copies in cards.items()
    ]
    if not buttons:
        return None
    clear = button(all_label, "edit", [change, None])
    return tag("div.cl-felt.cl-row.cl-lab-held", buttons, clear, data_arrows=True, data_key="heap")


def _pile_names() -> dict[str, Any]:
    samples = {
        "addict": (faces.word_card("red", "blue"), "Color Addict"),
        "pack": (faces.playing_card("A", "S"), _("Playing cards")),
        "colours": (faces.colour_card("yellow"), _("Colour cards")),
        "own": (faces.back(), _("My own pile")),
    }
    return {pile: [tag("span", face, aria_hidden=True), name] for pile, (face, name) in samples.items()}


def _pile(sentence: Sentence) -> list[Any]:
    own, cards, device = "own" in sentence.deck, sentence.cards, sentence.device
    chosen = "own" if own else sentence.pile
    rows: list[Any] = [
        row(_("Which cards?"), "pile", _pile_names(), not device and chosen, "cl-lab-piles"),
        row(_("Or something else"), "device", device_editors.sort_names(), device and device.sort, "cl-lab-piles"),
    ]
    if device:
        return [*rows, *device_editors.first_stage(device)]
    if own:
        sorts = {"colours": _("Colour cards"), "pack": _("Playing cards"), "addict": "Color Addict"}
        rows += [row(_("Made of"), "of", sorts, sentence.pile), tag("b", _("Tap a card to add it."))]
        rows += _chooser(sentence, "more")
        rows += [(cards and tag("b", _("Your pile. Tap a card to take it away."))) or None]
        rows.append(_heap(cards, "fewer", _("Take away: {card}"), _("Empty the pile")))
    elif sentence.pile == "pack":
        packs = {n: str(n) for n in range(1, MOST_PACKS + 1)}
        rows.append(row(_("Packs"), "packs", packs, cards.total() // len(PACK), "cl-lab-numbers"))
    elif sentence.pile == "colours":
        copies = max(cards.values(), default=1)
        rows.append(_slider(_("Colours: {n}", n=len(cards)), "colours", len(cards), 1, len(COLOURS)))
        rows.append(_slider(_("Cards of each colour: {n}", n=copies), "copies", copies, 1, 20))
    else:
        box = LabSettings({**sentence.deck, "level": "initiate"}, sentence.house_deck).deck
        colours, jokers = len(box.colours), box.count(JOKER)
        level = "beginner" if sentence.deck.get("level") == "beginner" else "initiate"
        with_jokers = {jokers or 10: _("With jokers"), 0: _("No jokers")}
        rows.append(row(_("Jokers"), "jokers", with_jokers, jokers))
        more = [
            row(_("Level"), "level", {"beginner": _("Beginner"), "initiate": _("Initiate")}, level),
            _slider(_("Colours: {n}", n=colours), "colours", colours, 2, len(COLOURS)),
            _slider(_("Jokers: {n}", n=jokers), "jokers", jokers, 0, 20),
            box != sentence.house_deck and tag("div", button(_("Back to the usual deck"), "edit", ["usual", None])),
        ]
        rows.append(fold(_("Change the deck"), tag("div.cl-stack", more), data_key="deck"))
    return [*rows, tag("div", button(_("Take out cards that you have seen"), "open", "seen"), data_key="seen")]


def _seen(sentence: Sentence) -> list[Any]:
    heap = _heap(Counter(sentence.seen), "unsee", _("Put back: {card}"), _("Put them all back"))
    return [tag("b", _("Tap the cards that you have seen. They will not be dealt.")), _chooser(sentence, "see"), heap]


def _back(sentence: Sentence) -> list[Any]:
    if sentence.device:
        options = {False: _("Keep it out of the next"), True: _("Put it back")}
        return [sentence.device.sort in TAKEN_FROM and row(_("After each draw"), "back", options, sentence.back)]
    options = {False: _("Keep it out"), True: _("Put it back and shuffle")}
    return [row(_("After each card"), "back", options, sentence.back)]


def _deal(sentence: Sentence) -> list[Any]:
    legend = _("How many times?") if sentence.device else _("How many cards?")
    most = MOST_REPEATS if sentence.back else MOST_DEALT
    numbers = _numbers(legend, "size", None if sentence.until else sentence.size, most)
    label = _("Go on until something happens") if sentence.device else _("Deal until something happens")
    until = button(label, "edit", ["until", None], aria_pressed=bool(sentence.until))
    return [numbers, tag("div", until, data_key="until"), _back(sentence)]


def _ask(sentence: Sentence) -> list[Any]:
    asks = {"chance": _("What is the chance?"), "many": _("How many?"), "independent": _("Are they independent?")}
    if sentence.until:
        asks = {"many": _("How many draws?"), "chance": asks["chance"]}
    told = {
        "chance": _("One number: how often it happens."),
        "many": _("The chance of each number, with the mean and the spread."),
        "independent": _("Does knowing one thing change the chance of another?"),
    }
    return [row(_("What do you want to know?"), "ask", asks, sentence.ask), tag("p.cl-soft", told[sentence.ask])]


def _amounts() -> dict[str, str]:
    return {"exactly": _("exactly"), "atleast": _("at least"), "atmost": _("at most")}


def _takes(sentence: Sentence) -> list[Any]:
    how, k = sentence.takes
    return [row(_("How long?"), "within", _amounts(), how), _numbers(_("Number of draws"), "draws", k, MOST_DRAWS)]


def _join(sentence: Sentence, place: int) -> list[Any]:
    at, names = len(sentence.event), _join_words()
    chosen = "given" if place == at else sentence.conditions[place].join
    if sentence.ask != "chance":
        names = {word: name for word, name in names.items() if (word == "given") == (place == at)}
    told = {
        "and": _("Both must happen."),
        "or": _("One is enough, and both together count too."),
        "given": _("You already know that what follows has happened. Only those goes count."),
    }
    mixed = any(len({it.join for it in clause[1:]}) > 1 for clause in (sentence.event, sentence.given))
    return [
        row(_("Join them with"), "join", names, chosen),
        tag("p.cl-soft", told[chosen]),
        mixed
        and tag("div", button(_("Move the brackets"), "edit", ["first", "and" if sentence.first == "or" else "or"])),
    ]


def _values(sentence: Sentence, kind: CardKind, several: bool) -> list[Any]:
    chosen, legend = next(iter(kind.values), ""), _("Which?")
    if sentence.device:
        return device_editors.labels(sentence.device, kind)
    if kind.what == "rank":
        ranks = {
            rank: tag("span", faces.rank_index(rank), role="img", aria_label=faces.rank_name(rank)) for rank in RANKS
        }
        return [row(legend, "value", ranks, chosen, "cl-lab-numbers cl-lab-ranks")]
    if kind.what == "suit":
        suits = {
            suit: [tag("span", words.SUIT_SIGNS[suit], aria_hidden=True), words.noun(CardKind("suit", (suit,)))]
            for suit in SUITS
        }
        return [row(legend, "value", suits, chosen)]
    if kind.what == "colour" and sentence.pile == "pack":
        return [row(legend, "value", {c: words.noun(CardKind("colour", (c,))) for c in ("red", "black")}, chosen)]
    if kind.what in ("word", "ink", "colour"):
        there = [c for c in COLOURS if c == chosen or any(map(CardKind(kind.what, (c,)).holds, sentence.cards))]
        return [row(legend, "value", {colour: chip(colour) for colour in there}, chosen)]
    if kind.what == "cards":
        return [tag("b", _("Tap the cards that count.")), _chooser(sentence, "toggle", kind.values)]
    if kind.what != "fits":
        return []
    rows: list[Any] = [tag("b", _("Tap the cards to fit.") if several else _("Tap the card to fit."))]
    rows += _chooser(sentence, "toggle" if several else "value", filter(kind.holds, sentence.left))
    if chosen.startswith("joker") and not several:
        named = {"joker": _("none: it was turned up"), **{f"joker-{c}": chip(c) for c in Deck(sentence.cards).colours}}
        rows.append(row(_("The joker's colour"), "value", named, chosen.replace(" ", "-")))
    return [*rows, len(kind.values) < 2 and checkbox(_("Several cards, such as my hand"), "edit", several, "several")]


def _condition(sentence: Sentence, part: str, it: Condition, several: bool) -> list[Any]:
    names = {
        "fits": _("Fits a card"),
        "word": _("A word"),
        "ink": _("An ink"),
        "joker": _("Jokers"),
        "rank": _("A rank"),
        "suit": _("A suit"),
        "colour": _("A colour"),
        "face": _("Picture cards"),
        "cards": _("Outcomes") if sentence.device else _("Cards that I tap"),
        "total": _("Total"),
        "difference": _("Difference"),
        "product": _("Product"),
    }
    abouts = {what: names[what] for what in (*KINDS[sentence.pile], *sentence.possible_sums)}
    patterns = edits.patterns(sentence, part)
    if patterns:
        abouts["pattern"] = _("Books of four") if part == "count" else _("A pattern")
    rows: list[Any] = [row(_("Ask about"), "about", abouts, edits.topic(it), "cl-lab-tabs")]
    if it.bound and sentence.device:
        return rows if part == "count" else [*rows, *device_editors.bound(sentence.device, it, _amounts())]
    if it.kind is None:
        if part != "count":
            said = {f"{how} {by}": words.pattern(how, by) for how, by in patterns}
            rows.append(row(_("Which?"), "pattern", said, f"{it.how} {it.by}"))
        note = not sentence.device and words.meaning(it.how)
        return [*rows, note and tag("p.cl-soft", note)]
    values, amounts = _values(sentence, it.kind, several or len(it.kind.values) > 1), []
    if part == "until":
        amounts = _numbers(_("How many?"), "k", it.k, MOST_AWAITED)
    elif part != "count":
        options = {**_amounts(), "none": pgettext("amount", "none")}
        if 1 < sentence.size <= MOST_DEALT:
            options |= {"first": _("it comes first"), "second": _("it comes second")}
        amounts = [row(_("How many?"), "how", options, it.how)]
        if it.how in AMOUNTS[:3]:
            amounts += _numbers(_("Number"), "k", it.k, max(sentence.size, it.k, 4))
    return [*rows, *amounts, *values] if it.kind.what in ("fits", "cards") else [*rows, *values, *amounts]


def editor(sentence: Sentence, part: str, several: bool) -> Markup:
    """The panel for one part. Everything in it sends `edit`, with `[what to change, its value]`."""
    simple = {"pile": _pile, "seen": _seen, "back": _back, "deal": _deal, "ask": _ask, "takes": _takes}
    ending: list[Any] = []
    if part in simple:
        rows = simple[part](sentence)
    elif part == "then" and sentence.device:
        rows = device_editors.second_stage(sentence.device)
    elif part.startswith("join"):
        rows = _join(sentence, int(part[-1]))
    else:
        it = edits.subject(sentence, part)
        rows = _condition(sentence, part, it, several)
        if part.startswith("if"):
            ending.append(button(_("Not this"), "edit", ["not", not it.negated], aria_pressed=it.negated))
            ending.append(edits.can_drop(sentence, int(part[-1])) and button(_("Remove"), "edit", ["drop", None]))
    return tag(
        "section.cl-panel.cl-stack.cl-lab-editor",
        tag("h3.cl-unseen", _("Change this part"), tabindex=-1, data_focus="now"),
        rows,
        tag("div.cl-row.cl-lab-ending", ending, button(_("Done"), "open", "", main=True), data_key="ending"),
        data_key=f"editor-{part}",
    )
