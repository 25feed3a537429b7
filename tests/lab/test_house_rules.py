import asyncio
import csv
import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

import cardlib
from cardlib import Books, ColorAddict, Deck, simulate
from cardlib.lab.house_rules import screen as house_rules
from cardlib.storage.decks import set_house_deck
from cardlib.widgets import HouseRules, Lab
from tests.driving import press, show


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for name, games in {"BATCH": 200, "ENOUGH": 600, "MOST": 1000}.items():
        monkeypatch.setattr(house_rules, name, games)


def opened(game="color-addict", **query):
    screen = HouseRules(game)
    screen.sent = []
    screen.send = lambda message, buffers=None: screen.sent.append((message, buffers))
    return show(screen, **query)


def last(screen, kind):
    return next((message[kind], buffers) for message, buffers in reversed(screen.sent) if kind in message)


def choose(screen, side, name, value):
    return press(screen, "set", [[side, name], value])


def row(screen, heading):
    """The text of the two cells in a row of results."""
    found = re.search(f'<th scope="row">{re.escape(heading)}</th><td>(.*?)</td><td>(.*?)</td>', screen.html)
    return [unescape(re.sub("<.*?>", "", cell)) for cell in found.groups()]


def downloaded(screen, what):
    press(screen, "download", what)
    return list(csv.DictReader(last(screen, "download")[1][0].decode("utf-8-sig").splitlines()))


def played(screen):
    return [experiment.played for experiment in screen.experiments.values()]


async def rest(screen):
    while screen.running("refine"):
        await asyncio.sleep(0.005)


def test_each_side_shows_the_simulation_of_its_own_rules():
    screen = opened()
    choose(screen, "a", "players", "4")
    choose(screen, "b", "colours", "6")
    a = simulate(ColorAddict, 200, "1a", players=4).figures
    b = simulate(ColorAddict, 200, "1b", colours=6, jokers=0).figures
    assert row(screen, "Seat 3 wins") == [f"dealer {a['wins_3'].value} {a['wins_3'].interval}", "–"]
    assert row(screen, "Moves, on average") == [
        f"{a['moves'].value} {a['moves'].interval}",
        f"{b['moves'].value} {b['moves'].interval}▼ lower",
    ]
    assert "36 cards in play" in screen.html


def test_the_page_plays_nothing_until_it_is_asked():
    async def story():
        screen = show(HouseRules(waits=True))
        press(screen, "game", "books")
        choose(screen, "b", "players", 4)
        assert played(screen) == [] and not screen.running("refine") and "Play the games" in screen.html
        assert "Who wins?" in press(screen, "compare") and "Play the games" not in screen.html
        await rest(screen)
        press(screen, "compare")
        assert played(screen) == [600, 600]
        assert "Who wins?" not in choose(screen, "b", "packs", 1) and screen.results == {}
        choose(screen, "b", "players", 5)
        assert "One pack is too few" in screen.html and "Play the games" not in screen.html
        choose(screen, "b", "packs", 2)
        assert played(screen) == [600]
        press(screen, "compare")
        assert played(screen) == [600, 200] and screen.running("refine")
        choose(screen, "a", "players", 2)
        await asyncio.sleep(0.05)
        assert played(screen) == [200]

    asyncio.run(story())


def test_a_link_to_the_lab_leads_on_to_the_same_games():
    query = {"hgame": "books", "ha": "4-1-6-8-table-out", "hb": "3-1-6-8-time-out", "hseed": "7"}
    onward = re.search(r'href="house-rules.ipynb\?(.*?)"', show(Lab(), top="red/red", **query).html)
    screen = show(HouseRules(waits=True), **dict(parse_qsl(unescape(onward[1]))))
    assert press(screen, "compare") == opened(**query).html
    assert "house-rules.ipynb" not in show(Lab(), top="red/red").html


def test_steals_under_both_readings():
    screen = opened("books")
    in_time = simulate(Books, 200, "1b", sequence="time").figures["steal_2"]
    assert row(screen, "Three in a row comes up")[1].startswith(f"{in_time.value} {in_time.interval}")
    assert f"Three in a row comes up {in_time.value}" in re.findall(r'aria-label="(Bar chart.*?)"', screen.html)[-1]


def test_the_same_rules_differ_only_by_luck():
    screen = opened()
    choose(screen, "b", "jokers", 10)
    before = row(screen, "Moves, on average")
    assert before[0] != before[1]
    assert "cl-house-differs" not in screen.html and "cl-house-changed" not in screen.html
    press(screen, "again")
    assert row(screen, "Moves, on average") != before


def test_it_refines_stops_by_itself_and_can_be_stopped():
    async def story():
        screen = opened()
        assert played(screen) == [200, 200] and ">Stop<" in screen.html
        assert ">Go on<" in press(screen, "stop")
        await asyncio.sleep(0.05)
        assert played(screen) == [200, 200]
        press(screen, "more")
        await rest(screen)
        assert played(screen) == [600, 600] and "Play 1,000 games" in screen.html
        assert "600 under rules A" in last(screen, "say")[0]
        press(screen, "more")
        await rest(screen)
        assert played(screen) == [1000, 1000]
        assert len(downloaded(screen, "a")) == 600 and "holds the first 600" in screen.html
        choose(screen, "b", "players", 3)
        assert played(screen) == [1000, 200]
        await rest(screen)
        assert played(screen) == [1000, 600]

    asyncio.run(story())


def test_slow_work_waits_to_be_asked_again(monkeypatch):
    async def story():
        await rest(screen := opened())
        return screen

    monkeypatch.setattr(house_rules, "PATIENCE", 0.005)
    screen = asyncio.run(story())
    assert sum(played(screen)) < 1200 and ">Go on<" in screen.html


@pytest.mark.parametrize("game", ["color-addict", "books"])
@pytest.mark.parametrize("idea", range(3))
def test_a_link_reopens_the_same_comparison(game, idea):
    screen = opened()
    press(screen, "game", game)
    press(screen, "idea", idea)
    assert screen.variants["a"] != screen.variants["b"]
    press(screen, "again")
    query = last(screen, "query")[0]
    assert all(name.startswith("h") for name in query)
    assert opened(**query).html == screen.html


@pytest.mark.parametrize(
    "damage", [{"hgame": "<b>"}, {"ha": "9-1-6-8-table-out"}, {"hb": "3"}, {"hb": ""}, {"hseed": "soon"}]
)
def test_a_damaged_link_gives_the_usual_rules(damage):
    screen = opened(**{"hgame": "books", "ha": "3-1-6-8-table-out", "hb": "3-1-6-8-time-out"} | damage)
    assert "could not be read" in screen.notice
    assert screen.variants == opened().variants and "Who wins?" in screen.html


def test_packs_follow_the_players_until_they_are_chosen():
    screen = opened("books")
    choose(screen, "a", "players", 6)
    assert screen.experiments["a"].rules.packs == 3
    choose(screen, "a", "packs", 5)
    choose(screen, "a", "players", 2)
    assert screen.experiments["a"].rules.packs == 5


def test_rules_that_cannot_be_played_say_why_and_show_no_old_figures():
    screen = opened("books")
    choose(screen, "b", "players", 5)
    html = choose(screen, "b", "packs", 1)
    assert "One pack is too few" in html and "Who wins?" not in html
    assert "no results to download" in press(screen, "download", "estimates")
    press(screen, "more")
    assert "Who wins?" in choose(screen, "b", "packs", 2)


def test_the_race_has_a_pace_and_a_time():
    screen = opened()
    assert "Seat 0 reacts" not in screen.html
    choose(screen, "b", "level", "experienced")
    choose(screen, "b", "pace", "quick")
    assert screen.experiments["b"].paces == ["quick", "steady"]
    assert row(screen, "Seconds, on average")[0] == "–"
    assert "higher" in row(screen, "Seat 0 wins")[1]


def test_a_teachers_deck_is_the_one_that_is_changed():
    cards = ["red/pink"] * 6 + ["pink/red"] * 4 + ["black/red"] * 3
    set_house_deck(Deck(cards))
    screen = opened()
    assert list(screen.experiments["a"].rules.deck) == cards
    choose(screen, "b", "colours", 2)
    assert list(screen.experiments["b"].rules.deck) == cards[:10] + ["joker"] * 10


def test_the_downloads_hold_what_is_shown():
    screen = opened("books")
    games, estimates = downloaded(screen, "b"), downloaded(screen, "estimates")
    line = next(line for line in estimates if (line["Rules"], line["What was measured"]) == ("B", "Moves, on average"))
    assert (line["Games"], line["“In a row” means"], len(games)) == ("200", "One after another", 200)
    assert float(line["Estimate"]) == pytest.approx(sum(int(game["Moves"]) for game in games) / 200)
    assert float(line["95% interval, from"]) < float(line["Estimate"]) < float(line["95% interval, to"])


@pytest.mark.parametrize("action", ["set", "game", "idea", "download"])
def test_odd_values_change_nothing(action):
    screen = opened()
    before = dict(screen.variants)
    for value in (None, 7, "x", {}, [[], 1], [["a", []], 1], [["c", "players"], 3], [["a", "packs"], 2]):
        press(screen, action, value)
        assert screen.notice and screen.variants == before


def test_french():
    cardlib.set_language("fr")
    screen = opened("books")
    assert "Règles maison" in screen.html
    assert re.match(r"\d,\d+ \d,\d+ à \d,\d+", row(screen, "Carrés formés, en moyenne")[0])


def test_it_composes_like_any_widget():
    screen, seen = show(HouseRules(layout={"width": "50%"})), []
    screen.observe(lambda change: seen.append(change.new), "results")
    screen.game = "books"
    assert screen.layout.width == "50%" and seen[-1]["a"].title == "Books" and "Who scores" in screen.html
    press(screen, "game", "color-addict")
    assert screen.game == "color-addict" and not {"game", "results"} & set(screen.keys)
