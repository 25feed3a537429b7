"""Sentences to start from, and those that a short link such as `q=blocked` stands for."""

from collections import Counter

from cardlib.games.books import HAND
from cardlib.games.cards import JOKER, Deck
from cardlib.lab.sentences.devices import Label
from cardlib.lab.sentences.model import DECK_NAMES, CardKind, Sentence
from cardlib.lab.settings import MOST_DEALT, LabSettings
from cardlib.locale import _
from cardlib.odds.color_addict import read_top

SHORT = ("fits", "blocked", "joker", "follow", "dealt")
_STARTS = {
    "coin": {"pile": "own", "own": "heads,tails", "deal": "3", "back": "1", "event": "exactly 2 cards:heads"},
    "dice": {"pile": "own", "own": "1,2,3,4,5,6", "deal": "2", "back": "1", "event": "total atleast 10"},
    "spinner": {"pile": "own", "own": "red*0.5,blue*0.3,green*0.2", "deal": "2", "back": "1", "event": "same label"},
    "bag": {"pile": "own", "own": "red*5,blue*3", "deal": "2", "event": "exactly 1 cards:red"},
}


def from_short(name: str, settings: LabSettings) -> Sentence:
    """The sentence for one of `SHORT` with its settings."""
    pile = "pack" if name == "dealt" else "addict"
    texts = {"pile": pile, **{key: settings.texts[key] for key in DECK_NAMES[pile] if key in settings.texts}}
    if name == "dealt":
        texts |= {"deal": str(settings.number("size", HAND, 1, MOST_DEALT)), "event": "book"}
    elif name == "follow":
        hand = ",".join(settings.colour_hand("mine"))
        texts |= {"seen": ",".join(settings.colour_hand("seen")), "event": f"atleast 1 fits:{hand}"}
    else:
        seen, top = settings.colour_hand("mine") + settings.colour_hand("seen"), settings.top
        if name == "joker":
            seen += [JOKER] * (settings.deck.counts() - Counter([read_top(top)[0], *seen]))[JOKER]
        texts |= {"seen": ",".join(seen), "deal": str(settings.number("size", 3, 1, MOST_DEALT))}
        texts["event"] = ("atleast 1" if name == "fits" else "none") + " fits:" + top.replace(" ", "-")
    return Sentence.read(LabSettings(texts, settings.house_deck))


def examples(deck: Deck) -> dict[str, tuple[str, dict[str, str]]]:
    """Each has a title and its settings. The first is the one that the Lab opens on."""
    fits = f"fits:{LabSettings({}, deck).top}"
    hand = ",".join([card for card in deck if not card.is_joker][1::11][:3]) or fits[5:]
    addict, pack, bag = {"pile": "addict"}, {"pile": "pack"}, {"pile": "colours", "own": "red*3,blue*2"}
    word, ink = "atleast 1 word:red", "atleast 1 ink:red"
    return {
        "fits": (_("Will a card fit?"), addict | {"event": f"atleast 1 {fits}"}),
        "blocked": (_("Blocked?"), addict | {"deal": "3", "event": f"none {fits}"}),
        "follow": (_("Can my hand play?"), addict | {"event": f"atleast 1 fits:{hand}"}),
        "joker": (_("A joker's worth"), from_short("joker", LabSettings({}, deck)).settings),
        "jokers": (
            _("Two jokers, if one card fits?"),
            addict | {"deal": "3", "event": "atleast 2 joker", "given": f"atleast 1 {fits}"},
        ),
        "ink": (_("Does the ink tell you the word?"), addict | {"ask": "independent", "event": word, "given": ink}),
        "either": (_("A king or a heart?"), pack | {"event": "atleast 1 rank:K or atleast 1 suit:H"}),
        "flush": (_("All one suit?"), pack | {"deal": "5", "event": "same suit"}),
        "wait": (_("How long until an ace?"), pack | {"until": "atleast 1 rank:A"}),
        "hearts": (_("How many hearts?"), pack | {"deal": "13", "count": "suit:H"}),
        "dealt": (_("Dealt a book?"), pack | {"deal": "10", "event": "book"}),
        "bag": (_("Two reds from a small pile?"), bag | {"deal": "2", "event": "exactly 2 colour:red"}),
    } | _beyond_cards()


def _beyond_cards() -> dict[str, tuple[str, dict[str, str]]]:
    """Their labels are in the reader's language."""
    rain, dry, late, on_time = _("rain"), _("dry"), _("late"), _("on time")
    ill, well, positive, negative = _("ill"), _("well"), _("positive"), _("negative")
    bus = {"own": f"{rain}*0.3,{dry}*0.7", "then": f"{rain}:{late}*0.4,{on_time}*0.6;{dry}:{late}*0.1,{on_time}*0.9"}
    test = {"own": f"{ill}*0.02,{well}*0.98"}
    test["then"] = f"{ill}:{positive}*0.9,{negative}*0.1;{well}:{positive}*0.05,{negative}*0.95"
    twice = {"pile": "own", "deal": "2", "back": "1"}
    return {
        "dice": (_("Two dice: 10 or more?"), _STARTS["dice"]),
        "coins": (_("60 heads in 100?"), _STARTS["coin"] | {"deal": "100", "event": "atleast 60 cards:heads"}),
        "spinner": (_("Spin twice"), _STARTS["spinner"]),
        "bus": (_("Rain, then a late bus?"), twice | bus | {"event": f"second {_named(late)}"}),
        "test": (
            _("Ill, if the test says so?"),
            twice | test | {"event": f"first {_named(ill)}", "given": f"second {_named(positive)}"},
        ),
        "stake": (
            _("Is this game fair?"),
            {"pile": "own", "own": "-1*5,4", "device": "dice", "deal": "1", "back": "1", "count": "total"},
        ),
    }


def _named(label: str) -> CardKind:
    return CardKind("cards", (Label(label),))


def starting(name: str, deck: Deck) -> Sentence:
    """The first question for a sort of device, or for a pile of cards."""
    link = _STARTS.get(name) or {"pile": name, "deal": "2", "event": "pair"}
    if name == "table":
        walk, bus, bike = _("walk"), _("bus"), _("bike")
        link = {"pile": "own", "own": f"{walk}*12,{bus}*10,{bike}*8", "device": name}
        link["event"] = f"atleast 1 {_named(bus)}"
    return Sentence.read(LabSettings(link, deck))
