"""Sentences to start from, and those that a short link such as `q=blocked` stands for."""

from collections import Counter

from cardlib.games.books import HAND
from cardlib.games.cards import JOKER, Deck
from cardlib.lab.sentences.model import DECK_NAMES, Sentence
from cardlib.lab.settings import MOST_DEALT, LabSettings
from cardlib.locale import _
from cardlib.odds.color_addict import read_top

SHORT = ("fits", "blocked", "joker", "follow", "dealt")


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
    }
