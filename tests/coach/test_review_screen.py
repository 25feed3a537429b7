import asyncio
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

import ipywidgets
import pytest

from cardlib import Books, ColorAddict, Deck, odds, replay
from cardlib.coach import review
from cardlib.coach.books import next_draw, next_steal
from cardlib.coach.saved import Saved
from cardlib.coach.screens.findings import _verdict
from cardlib.coach.screens.position import lab_links, question
from cardlib.coach.screens.review import Review
from cardlib.games.bots.memory import unseen_colour_cards, whereabouts
from cardlib.lab.named import ask
from cardlib.lab.settings import LabSettings
from cardlib.locale import speaking
from cardlib.play.screens.color_addict import ColorAddictTable
from cardlib.storage import saves
from tests.coach.playing import TABLES, finished, stacked, turns
from tests.driving import TOKEN, press, show
from tests.play.acting import act


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    for stage in ("GLANCE", "SURVEY", "SIFTING", "VERDICT"):
        monkeypatch.setattr(review, stage, 4)


def analysed(screen):
    async def session():
        show(screen)
        while screen.running("analysis"):
            await asyncio.sleep(0)

    asyncio.run(session())
    return screen.html


def small_game():
    return finished(ColorAddict(2, seed=1, colours=4, jokers=1))


def blocked():
    deck = ["red/red", "blue/blue", "green/green", "pink/pink", "grey/grey", "black/black", "brown/brown", "red/red"]
    return finished(ColorAddict(2, deck=deck, shuffle=lambda cards: None))


def unfinished():
    game = Books(3, seed=1)
    game.play("take")
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "ending", "words"),
    [
        (small_game, "out", "Your share of the win"),
        (blocked, "blocked", "never had a choice"),
        (lambda: finished(ColorAddict(3, "experienced", seed=1, colours=4)), "out", "This was a race"),
        (lambda: finished(Books(4, packs=1, seed=1)), "dry", "Go to move"),
        (lambda: finished(Books(2, seed=1), lambda view, moves, rng: moves[-1]), "stalled", "A tie"),
        (unfinished, None, "not finished"),
        (lambda: ColorAddict(2, seed=1), None, "The record stops here"),
    ],
)
def test_a_game_is_reviewed_however_it_ended(game, ending, words):
    game = game()
    screen = Review(game)
    html = analysed(screen)
    assert game.ending == ending
    assert words in html
    assert "Luck or choice?" in html
    assert "cl-notice" not in html + press(screen, "step", len(game.history))


def test_the_rounded_figures_add_up():
    html = analysed(Review(small_game().record(), seat=1))
    table = html[html.index("cl-review-sum") :].partition("</table>")[0]
    start, choice, luck, result = (int(n.replace("−", "-")) for n in re.findall(r"<b>([+−]?\d+)", table))
    assert start + choice + luck == result == 100 * (1 in small_game().winners)


def test_it_opens_what_the_table_kept_and_a_reload_keeps_the_place():
    assert "Open a saved game" in show(Review()).html
    game = small_game()
    saves.keep(TOKEN, "review", {"record": {**game.record(), "seed": None}, "seat": 0, "names": ["You", "<i>Fox"]})
    html = press(show(Review()), "step", "1")
    assert "Move 2 of" in html
    assert "&lt;i&gt;Fox" in html
    assert "<i>" not in html
    screen = show(Review())
    assert screen.step == 1
    assert "Player 1" in press(screen, "seat", 1)
    assert screen.view.seat == 1


def test_only_the_seats_own_hand_is_drawn():
    deal = ["red/blue", "pink/grey", "red/red", "pink/pink", "joker", "grey/grey", "black/black", "red/green"]
    html = show(Review(finished(ColorAddict(2, shuffle=stacked(*deal))))).html
    assert "RED in blue" in html
    assert "pink" not in html.lower().partition("Send to the Lab".lower())[0].partition("href")[0]


def test_a_download_opens_again_and_a_damaged_one_loses_nothing():
    screen, files = show(Review(small_game(), seat=1)), []
    screen.download = lambda name, content, mime: files.append(content)
    press(screen, "download")
    other = show(Review())
    press(other, "open", {"name": "game.json"}, files[0])
    assert (other.saved.game.history, other.saved.seat) == (small_game().history, 1)
    assert "is damaged" in press(other, "open", {"name": "game.json"}, files[0][:-9])
    assert Saved.read(files[0]).write() == other.saved.write() == show(Review()).saved.write()


@pytest.mark.parametrize("action", ["step", "visit", "seat", "open"])
@pytest.mark.parametrize("value", [-1, "x", None, 10**6])
def test_nonsense_gets_a_notice(action, value):
    for screen in (Review(), Review(small_game())):
        assert "cl-notice" in press(show(screen), action, value)


def test_a_position_becomes_a_question_that_is_marked():
    with speaking("fr"):
        screen = show(Review(ColorAddict(2, seed=1)))
    answer = question(screen.view).answer
    assert "Quelle est la probabilité" in press(screen, "ask")
    assert 'data-verdict="false"' in press(screen, "type", {"entry": str(1 - answer)})
    assert screen.verdict.mistake == "complement"
    assert 'data-verdict="true"' in press(screen, "type", {"entry": str(answer)})
    assert "data-verdict" not in press(screen, "close")


def test_questions_agree_with_listing():
    asked = Counter()
    for game in (ColorAddict(2, seed=2, colours=5, jokers=1), Books(2, seed=2), Books(4, seed=2)):
        for seat, _move in turns(game):
            if found := question(view := game.view(seat)):
                if game.key == "books":
                    rank = re.search(r"rank is <b>(\w+)", found.prompt)[1]
                    pool = list(whereabouts(view).unseen.elements())
                    outcomes = [card.name.startswith(rank + " ") for card in pool]
                else:
                    hands = combinations(unseen_colour_cards(view).elements(), view.hand_sizes[1 - seat])
                    outcomes = [not any(card.fits(view.to_match) for card in hand) for hand in hands]
                assert found.answer == Fraction(sum(outcomes), len(outcomes))
                assert found.is_clear()
                asked[game.key] += 1
    assert min(asked.values()) > 5


def in_the_lab(link):
    settings = dict(parse_qsl(urlsplit(link).query, keep_blank_values=True))
    return ask(settings["q"], LabSettings(settings, Deck.standard(colours=2))).answer


@pytest.mark.parametrize("table", TABLES)
def test_the_lab_reads_each_position_back(table):
    game = TABLES[table](1)
    for seat, _move in turns(game):
        view, links = game.view(seat), list(lab_links(game.view(seat)).values())
        if len(game.history) % 3:
            continue
        if game.key == "color-addict":
            size, unseen = view.hand_sizes[(seat + 1) % game.players], list(unseen_colour_cards(view).elements())
            top = f"joker {view.named}" if view.named else view.top
            assert in_the_lab(links[0]) == odds.fits(top, size, unseen=unseen)
        elif view.pile_size > 4 * view.packs:
            assert in_the_lab(links[0]) == next_draw(view).completes
            assert [in_the_lab(link) for link in links[1:]] == ([1 - steal[0]] if (steal := next_steal(view)) else [])


@pytest.mark.parametrize(
    ("gain", "agrees", "headline"),
    [
        (-0.019, False, "Too close to call"),
        (0.019, False, "Too close to call"),
        (-0.021, False, "✗ There was a better move"),
        (-0.021, True, "A matter of plan"),
        (0.021, False, "✓ Well played"),
    ],
)
def test_only_a_gap_beyond_its_margin_is_called_a_mistake(gain, agrees, headline):
    assert _verdict(review.Decision(0, "draw", "take", (0.5, 0.5), review.Amount(gain, 0.02), agrees))[1] == headline


def test_the_file_chooser_takes_a_game_and_has_its_style():
    screen = Review()
    assert 'accept=".json,application/json" data-change="open" data-limit="500000"' in screen.html
    assert ".cl-upload" in screen._css and ".cl-review-table" in screen._css


def over(table):
    rng = random.Random(1)
    while not table.table.game.over:
        act(table, rng)
    return table


def sent_from(table):
    press(over(table), "review")
    return show(Review())


def test_a_game_on_a_shared_device_names_its_winner():
    table = show(ColorAddictTable(players=2, people=2, colours=4, seed=1))
    html = sent_from(table).html
    assert f"Player {table.table.game.winners[0] + 1} wins!" in html and "You win" not in html
    assert f"from the seat of Player {table.seat + 1}" in html


def test_a_bots_win_is_not_yours_from_its_seat_and_its_name_follows_the_language():
    game = small_game()
    names = ["Fox" if seat in game.winners else "You" for seat in range(2)]
    saves.keep(TOKEN, "review", {"record": game.record(), "seat": names.index("You"), "names": names})
    assert "Fox wins!" in press(show(Review()), "seat", game.winners[0])
    with speaking("fr"):
        html = show(Review()).html
    assert "Renard" in html and "Fox" not in html


def test_back_to_the_table_goes_to_the_table_that_was_left():
    table = show(ColorAddictTable(players=2, colours=4, seed=1))
    assert 'href="color-addict.ipynb"' in sent_from(table).html
    table.sit(table.table, player=0)  # as a class's table does
    screen, back = sent_from(table), 'href="class-color-addict.ipynb"'
    assert back in press(screen, "step", 1) and back in show(Review()).html
    assert back not in press(screen, "open", {"name": "game.json"}, screen.saved.write())


def test_the_first_position_shows_one_chance():
    html = analysed(Review(small_game()))
    assert re.search(r"before move 1: about (\d+%)", html)[1] == re.search(r"after the deal.*?<b>(.*?)</b>", html)[1]


def test_there_is_something_to_read_before_the_playouts_are_done():
    screen = show(Review(finished(Books(4, seed=1))))
    assert "The expert’s advice here" in screen.html
    steps = screen.analysis.steps()
    next(steps), next(steps)
    screen.redraw()
    assert "Decisions worth a look" in screen.html and "before move 1" in screen.html
    assert "was better" not in screen.html and "after it" not in screen.html


def test_a_review_follows_a_linked_table_and_slider():
    table, screen, slider = ColorAddictTable(players=2, colours=4, seed=1), show(Review()), ipywidgets.IntSlider()
    ipywidgets.dlink((table, "record"), (screen, "game"))
    ipywidgets.link((screen, "step"), (slider, "value"))
    game = over(show(table)).table.game
    assert screen.saved.game.history == game.history and "Fox" in screen.html
    slider.value = 2
    assert "Move 3 of" in screen.html and screen.view == replay(game.record(), 2).view(0)
    press(screen, "step", 1)
    assert slider.value == 1
    with pytest.raises(ValueError, match="move"):
        screen.step = 999
    press(table, "deal")
    assert screen.view is None and "Open a saved game" in screen.html
    given = Review(game, step=3, layout={"width": "50%"})
    assert (given.view, given.layout.width) == (replay(game.record(), 3).view(0), "50%")
    assert not {"game", "step", "view"} & set(given.keys)
