import asyncio
import csv
import html
import json
import random
import re
from fractions import Fraction
from math import comb

import pytest

import cardlib
from cardlib import Deck, odds
from cardlib.art import charts
from cardlib.exercises import Asked
from cardlib.exercises.measures import MOST_BARS, binned
from cardlib.lab.named import NAMED
from cardlib.lab.screens import lab
from cardlib.lab.sentences import counting
from cardlib.lab.sentences.examples import examples
from cardlib.simulation.tally import Tally
from cardlib.storage.decks import set_house_deck
from cardlib.widgets import Lab
from tests.driving import press, show

STEPS = 12
STARTS = list(dict.fromkeys([*examples(Deck.standard()), *NAMED]))


@pytest.fixture(autouse=True)
def a_short_check(monkeypatch):
    monkeypatch.setattr(lab, "QUICK_CHECK", 20)


def opened(**query):
    screen = Lab(seed=1)
    screen.sent = []
    screen.send = lambda message, buffers=(): screen.sent.append((message, buffers))
    return show(screen, **query)


def address(screen):
    query = [message["query"] for message, _ in screen.sent if "query" in message][-1]
    return {name: value for name, value in query.items() if value is not None}


def test_it_opens_on_a_question_with_its_cards_lit_and_a_first_estimate():
    page = opened().html
    assert page.count("data-lit") == 45 and "41.3%" in page and "about 1 in 2.4" in page
    assert re.search(r"Yes in \d+ of 20 goes", page)


def tap(screen, *labels):
    """Press, one after another, the first button on screen whose words or label start so."""
    for label in labels:
        buttons = re.findall(r"<(button|g) ([^>]*data-do=[^>]*)>(?=(.*?)</\1>)", screen.html)
        for _name, attributes, inside in buttons:
            named = re.search(r'aria-label="([^"]*)"', attributes)
            words = re.sub(r"<svg.*?</svg>|<[^>]*>", "", inside)
            if html.unescape(named[1] if named else words).strip() == label:
                press(screen, *next(offers(attributes)))
                break
        else:
            raise AssertionError(f"no button says {label!r}: {screen.question.text}")
        assert not screen.notice
    return screen.answer


FITS, ADDICT = "a card that fits ORANGE in blue ink", "the Color Addict deck"


def test_two_sevens_and_no_ace_by_tapping():
    screen = opened()
    tap(screen, ADDICT, "Playing cards", "an ace", "7", "exactly", "one card", "10", "exactly one seven")
    press(screen, "edit", ["k", 2])  # a rank has the same label
    assert tap(screen, "+ and", "none") == Fraction(86469, 1286390)
    assert address(screen) == {"pile": "pack", "deal": "10", "event": "exactly 2 rank:7 and none rank:A"}


def test_the_wait_for_an_ace_by_tapping():
    screen = opened()
    assert tap(screen, ADDICT, "Playing cards", "one card", "Deal until something happens").mean() == Fraction(53, 5)
    assert tap(screen, "without putting any back", "Put it back and shuffle").mean() == 13
    assert tap(screen, "How many draws", "What is the chance?") == 1 - Fraction(12, 13) ** 5


def test_two_jokers_given_a_fit_by_tapping():
    screen = opened()
    tap(screen, FITS, "Jokers", "2", "one card", "3", "+ given", "Fits a card")
    assert tap(screen, "RED in blue ink") == Fraction(305, 11218)


def test_all_one_suit_by_tapping():
    steps = [ADDICT, "Playing cards", "an ace", "A pattern", "cards all of one suit", "one card", "5"]
    assert tap(opened(), *steps) == Fraction(33, 16660)


def test_independence_by_tapping():
    screen = opened()
    assert tap(screen, FITS, "A word", "What is the chance", "Are they independent?") is False
    assert "“a card with the word RED” and “a card in red ink”" in screen.question.text
    assert tap(screen, ADDICT, "No jokers") is True


def test_a_pile_of_ones_own_less_the_cards_seen():
    screen = opened()
    assert tap(screen, ADDICT, "My own pile", "green") == Fraction(3, 6)
    assert tap(screen, "Take out cards that you have seen", "red") == Fraction(2, 5)
    assert tap(screen, "Undo", "Undo") == Fraction(3, 5)
    assert tap(screen, "a pile of three red cards and two blue cards", "Empty the pile") is None
    assert "Too few cards" in screen.html and "Deal ×1" not in screen.html


def test_or_not_and_the_brackets():
    screen = opened(q="either")
    assert (
        screen.answer == Fraction(16, 52) and "Venn diagram. Both: 1. Only A: 3. Only B: 12. Neither: 36" in screen.html
    )
    assert tap(screen, "+ and", "Not this") == Fraction(15, 52)
    assert "a king or (a heart and anything but an ace)" in screen.question.text
    assert tap(screen, "anything but an ace", "K", "or", "Move the brackets") == Fraction(12, 52)
    assert "(a king or a heart) and anything but a king" in screen.question.text


def test_a_tree_multiplies_along_its_paths():
    page = opened(q="bag").html
    assert "red cards, red cards: 6/20 ✓; red cards, the rest: 6/20;" in page and "the rest, the rest: 2/20" in page


@pytest.mark.parametrize("back", ["0", "1"])
@pytest.mark.parametrize("until", ["atleast 1 rank:A", "atleast 10 cards:7H", "book"])
def test_the_bars_of_a_wait_add_up(until, back):
    waits = opened(
        pile="pack", until=until, back=back, **{"packs": "6"} if back == "1" else {"own": "7H*20,AS*90"}
    ).answer
    bars = binned(waits, Tally([min(waits), 5000]))
    assert sum(bar.chance for bar in bars) == 1
    assert sum(bar.goes for bar in bars) == 2
    assert len(bars) <= MOST_BARS


def test_a_wait_too_long_to_list_is_charted_over_its_hump():
    waits = opened(pile="pack", until="atleast 10 cards:AS", back="1").answer
    *bars, last = binned(waits, Tally())
    assert last.chance < 0.05
    for bar in bars:
        first, final = map(int, bar.label.split("–"))
        by_formula = sum(comb(n - 1, 9) * 51 ** (n - 10) / 52**n for n in range(first, final + 1))
        assert float(bar.chance) == pytest.approx(by_formula)


def test_a_wait_for_one_card_of_the_largest_pile_has_bars():
    screen = opened(pile="pack", own="7H*1999,AS", until="atleast 10 cards:AS", back="1")
    *bars, last = binned(screen.answer, Tally())
    assert last.chance < 0.002 + bars[-1].chance
    assert f">{last.label}</text>" in screen.html
    assert "Every outcome" not in screen.html
    for bar in bars:
        first, final = map(int, bar.label.split("–"))
        by_formula = sum(comb(n - 1, 9) * 0.0005**10 * 0.9995 ** (n - 10) for n in range(first, final + 1))
        assert float(bar.chance) == pytest.approx(by_formula)


def test_a_wait_has_the_same_bars_as_in_its_lesson():
    asked = {"pile": "pack", "until": "atleast 1 rank:A"}
    screen = opened(**asked)
    press(screen, "deal", 10)
    _heading, bars = screen.question.bars(screen.trials.outcomes)
    assert bars == Asked(**asked).trial().bars(screen.trials.tallies[0])


def test_bars_that_cannot_be_cut_at_the_answer_do_not_claim_to_add_up_to_it():
    page = opened(pile="addict", until="atleast 1 cards:red/blue", back="1", takes="exactly 12").html
    assert "The last bar holds all the longer waits." in page
    assert "The answer is part of the solid bars." in page


@pytest.mark.parametrize("takes", ["atleast 2", "atleast 17", "exactly 17", "atmost 17", "atleast 100"])
@pytest.mark.parametrize("kind", ["colour:red", "cards:AS"])
def test_the_solid_bars_hold_all_of_the_answer(kind, takes, monkeypatch):
    drawn = []
    monkeypatch.setattr(charts, "bars", lambda _labels, chances, strong, **_look: drawn.append((chances, strong)))
    screen = Lab(pile="pack", until=f"atleast 1 {kind}", back=1, takes=takes)
    chances, solid = drawn[0]
    assert sum(chances[place] for place in solid) >= screen.answer


@pytest.mark.parametrize(
    ("takes", "later_ones"), [("atleast 100", True), ("atmost 100", False), ("exactly 100", False)]
)
def test_the_bars_of_a_very_long_wait_are_solid_as_far_as_it_is_wanted(takes, later_ones, monkeypatch):
    drawn = []
    monkeypatch.setattr(charts, "bars", lambda labels, _chances, strong, **_look: drawn.append((labels, strong)))
    Lab(pile="pack", own="7H*1999,AS", until="atleast 1 cards:AS", back=1, takes=takes)
    labels, solid = drawn[0]
    assert solid == (list(range(len(labels))) if later_ones else [0])


def test_a_long_wait_names_no_false_likeliest():
    assert "The likeliest are 110 and 111." in opened(pile="addict", until="atleast 2 cards:red/blue", back="1").html
    assert "likeliest" not in opened(pile="addict", until="atleast 3 cards:red/blue", back="1").html


def test_the_hundred_square_counts_only_the_deals_with_what_is_given():
    assert "100 goes that have what is given, this happens in 2.72 " in press(opened(q="jokers"), "view", "hundred")
    assert "100 goes, this happens in 41.3 " in press(opened(), "view", "hundred")


def test_an_impossible_given_says_why_and_can_be_changed():
    screen = opened(pile="pack", deal="3", event="pair", given="exactly 4 rank:A")
    assert screen.answer is None and "“exactly four aces” can never happen" in screen.html
    assert tap(screen, "three cards", "4") == 1


def test_past_the_limit_it_offers_the_simulation():
    event = " or ".join(f"atleast 12 fits:{top}" for top in ("red/blue", "green/pink", "grey/black", "brown/orange"))
    screen = opened(pile="addict", deal="26", event=event)
    assert screen.answer is None and "too many cases" in screen.html and "of 20 goes: about" in screen.html
    assert "of 10 goes: about" in press(screen, "deal", 10)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ({"top": "red/red", "size": "1", "seen": "joker", "mine": "red/blue"}, Fraction(26, 107)),
        ({"q": "fits", "top": "joker red", "colours": "4"}, odds.fits("joker red", colours=4)),
        ({"q": "blocked"}, odds.blocked("orange/blue")),
        ({"q": "joker", "top": "joker", "colours": "4"}, 0),
        ({"q": "joker", "top": "red/blue", "seen": "joker"}, odds.joker_worth("red/blue")),
        ({"q": "follow", "mine": "red/blue,pink/pink"}, odds.can_follow("red/blue pink/pink")),
        ({"q": "follow", "mine": "joker,joker"}, 1),
        ({"q": "follow", "mine": ""}, 0),
        ({"q": "dealt", "size": "14", "packs": "3"}, odds.books_dealt(14, 3).at_least(1)),
        ({"q": "pattern", "size": "5", "pattern": "3-2"}, Fraction(6, 4165)),
    ],
)
def test_short_links_and_arguments_open_their_question(query, answer):
    screen, settings = opened(**query), dict(query)
    assert (screen.answer, screen.notice) == (answer, "")
    assert Lab(settings.pop("q", "fits"), **settings).answer == answer


def test_a_smaller_deck_drops_the_cards_it_lacks():
    screen = opened(top="pink/red", size="1", mine="red/red,joker")
    assert tap(screen, ADDICT, "Beginner") == Fraction(22, 38)


def test_colour_cards_under_both_readings():
    screen = opened(q="steal", showing="red,-,blue", seat="1", covered="red", books="2,1")
    assert screen.question.answer == Fraction(21, 45) and "29/45" in screen.html
    press(screen, "aim", "2")
    press(screen, "pick", "red")
    assert screen.question.distribution[2] == Fraction(5, 45)
    press(screen, "set", ["sequence", "time"])
    assert screen.question.distribution == odds.steal_in_time(["red"] * 3)


def test_the_house_deck_is_used():
    set_house_deck(Deck(["pink/grey"] * 3 + ["black/black", "joker"]))
    screen = opened()
    assert screen.question.answer == Fraction(3, 4)
    for kind in STARTS:
        press(screen, "ask", kind)
        assert not screen.notice and (screen.answer is not None or kind == "joker")


@pytest.mark.parametrize(
    "query",
    [
        {"q": "<b>"},
        {"top": "<b>"},
        {"size": "-1"},
        {"size": "9" * 5000},
        {"q": "steal", "covered": "red," * 9},
        {"pile": "pack", "event": "exactly 2 <b>"},
        {"pile": "pack", "deal": "5"},
        {"event": "pair"},
    ],
)
def test_a_bad_link_says_why_and_opens_the_usual_question(query):
    screen = opened(**query)
    assert "cannot be asked" in screen.notice and "<b>'" not in screen.html and "&#39;<b>" not in screen.html
    assert screen.question.answer == Fraction(45, 109)


def test_a_refused_change_loses_nothing():
    screen = opened(q="steal", showing="red,-", seat="1", covered="red," * 7)
    press(screen, "deal", 10)
    press(screen, "aim", "covered")
    assert "you name 9" in press(screen, "pick", "red")
    assert screen.trials.deals == 10 and len(screen.question.pool) == 40


def offers(page):
    """Everything that a pupil could do on this page."""
    for action, value in re.findall(r'data-do="(\w+)"(?: data-value="([^"]*)")?', page):
        if value != "100000":
            yield action, json.loads(html.unescape(value) or "null")
    for least, most, action, name in re.findall(
        r'min="(\d+)" max="(\d+)"[^>]*input="(\w+)" data-value="&#34;(\w+)', page
    ):
        yield from ((action, [name, str(n)]) for n in range(int(least), int(most) + 1))
    for name, options in re.findall(r'<select data-change="set" data-value="&#34;(\w+)(.*?)</select>', page):
        yield from (("set", [name, option]) for option in re.findall(r'<option value="([^"]*)"', options))


@pytest.mark.slow
@pytest.mark.parametrize("kind", STARTS)
def test_whatever_is_pressed_the_link_reopens_the_same_question(kind):
    cardlib.set_language("fr" if len(kind) % 2 else "en")
    screen, rng = opened(), random.Random(kind)
    press(screen, "ask", kind)
    for step in range(STEPS):
        possible = {}
        for action, value in offers(screen.html):
            if action != "ask" and value not in (1000, ""):
                possible.setdefault((action, value[0] if action == "edit" else None), []).append((action, value))
        press(screen, *rng.choice(rng.choice(list(possible.values()))))
        if step % 12 == 11:
            twin = opened(**screen.link)
            assert not twin.notice
            assert (twin.question.text, twin.answer) == (screen.question.text, screen.answer)
            assert sorted(twin.question.pool) == sorted(screen.question.pool)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["fits", "wait", "book", "steal"])
def test_nonsense_is_refused_without_a_fault(kind):
    screen = opened(q=kind)
    before = screen.answer
    for action in ("ask", "set", "aim", "open", "add", "edit", "view", "pick", "remove", "players", "deal"):
        for value in (None, -1, {"x": 1}, [[], {}]):
            press(screen, action, value)
            assert screen.notice, (action, value)
    for change in (
        "pile",
        "of",
        "see",
        "more",
        "size",
        "ask",
        "join",
        "about",
        "value",
        "toggle",
        "pattern",
        "k",
        "jokers",
    ):
        for part in ("if0", "until", "pile"):
            press(screen, "open", part)
            press(screen, "edit", [change, {"x": "<b>"}])
            assert screen.notice, (part, change)
    assert screen.answer == before


def test_a_long_run_goes_on_in_the_background_and_can_be_stopped():
    async def session():
        screen = opened()
        assert "<progress" in press(screen, "deal", 100_000)
        await asyncio.sleep(0.01)
        press(screen, "stop")
        stopped = screen.trials.deals
        await asyncio.sleep(0.01)
        assert 1000 < screen.trials.deals == stopped < 100_000
        press(screen, "again")
        press(screen, "deal", 100_000)
        while screen.running("deal"):
            await asyncio.sleep(0.01)
        assert "of 100,000 goes" in screen.html and "<progress" not in screen.html
        assert screen.trials.tallies[0].sum / 100_000 == pytest.approx(45 / 109, abs=0.006)
        press(screen, "deal", 100_000)
        press(screen, "ask", "blocked")
        await asyncio.sleep(0.01)
        assert screen.trials.deals == 0

    asyncio.run(session())


LONG_WAITS = [
    {"pile": "colours", "own": "red,blue*1999", "until": "atleast 10 colour:red", "back": "1"},
    {"pile": "addict", "until": "atleast 10 cards:red/blue", "back": "1", "takes": "atmost 50"},
    {"pile": "pack", "own": "AS*1900,7H*4", "until": "book"},
    {"pile": "addict", "until": "atleast 1 cards:red/blue"},
]


@pytest.mark.parametrize("asked", LONG_WAITS)
def test_no_button_deals_more_cards_than_100_000_of_the_largest_hand(asked):
    screen = opened(**asked)
    largest = max(map(int, re.findall(r'data-do="deal" data-value="(\d+)"', screen.html)))
    press(screen, "deal", largest)
    assert screen.wanted == largest >= 100
    assert largest * screen.question.waits.mean() <= 100_000 * 26


@pytest.mark.parametrize("asked", LONG_WAITS)
def test_too_many_long_waits_are_refused_before_any_is_dealt(asked):
    screen = opened(**asked)
    press(screen, "deal", 100_000)
    assert (screen.wanted, screen.trials.deals) == (0, 0)
    assert "at most" in screen.notice


def test_the_largest_hand_can_be_dealt_100_000_times():
    screen = opened(pile="pack", deal="26", event="book")
    press(screen, "deal", 100_000)
    assert screen.wanted == 100_000


def test_a_wait_is_counted_once(monkeypatch):
    counted = []
    monkeypatch.setattr(counting, "wait", lambda *asked: counted.append(asked) or odds.wait(*asked))
    Lab(pile="pack", until="book")
    assert len(counted) == 1


def test_the_card_shown_is_the_card_counted():
    screen = opened()
    for _ in range(8):
        before = screen.trials.tallies[0].sum
        page = press(screen, "deal", 1)
        (card,) = screen.trials.last
        assert card.picture() in page
        assert ("Last go: yes" in page) == card.fits("orange/blue") == (screen.trials.tallies[0].sum > before)


def test_the_data_downloads():
    screen = opened(pile="addict", deal="3", event="none fits:red/red")
    press(screen, "deal", 1000)
    press(screen, "download")
    (content,) = next(buffers for message, buffers in screen.sent if "download" in message)
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    last = [row for row in rows if row["outcome"] == "yes"][-1]
    assert (int(last["deals"]), int(last["times seen"])) == (1000, screen.trials.tallies[0].sum)
    assert float(last["exact"]) == pytest.approx(81 * 80 * 79 / (109 * 108 * 107))
    press(screen, "ask", "wait")
    press(screen, "deal", 10)
    press(screen, "download")
    rows = list(csv.DictReader(screen.sent[-2][1][0].decode("utf-8-sig").splitlines()))
    assert sum(int(row["times seen"]) for row in rows if row["outcome"].startswith("draws")) == 10


def test_its_link_keeps_the_house_rules():
    assert "hgame=books" in opened(hgame="books").html


def test_it_composes_like_any_widget():
    screen, seen = Lab(layout={"width": "50%"}), []
    screen.observe(lambda change: seen.append(change.new), "answer")
    press(screen, "open", "if0")
    press(screen, "edit", ["value", "red/red"])
    assert screen.layout.width == "50%" and seen == [Fraction(28, 109)] and "answer" not in screen.keys
    screen.link = {"pile": "pack", "deal": 5, "event": "same suit"}
    assert seen[-1] == Fraction(33, 16660) and "all of one suit" in screen.html
    with pytest.raises(cardlib.Refusal):
        screen.link = {"pile": "dice"}
    assert Lab(link=screen.link).answer == Lab(pile="pack", deal=5, event="same suit").answer == seen[-1]


@pytest.mark.parametrize("back", [0, 1])
@pytest.mark.parametrize("how", ["atmost", "exactly", "atleast"])
@pytest.mark.parametrize("draws", [2, 3, 11, 12, 29, 45])
def test_the_bars_of_a_wait_are_cut_where_the_answer_ends(how, draws, back):
    screen = show(Lab(pile="pack", until="atleast 1 rank:A", takes=f"{how} {draws}", back=back))
    assert "The solid bars add up to the answer." in screen.html


def test_a_short_links_settings_are_arguments_too():
    assert Lab(q="book", mine="7C,7D,7H", draws=3).answer == Lab("book", mine="7C,7D,7H", draws=3).answer
