"""The widgets link and observe as any others, and a browser sets nothing."""

from fractions import Fraction

import ipywidgets
import numpy as np
import pytest
import traitlets

from cardlib import Refusal, odds, widgets
from cardlib.art.markup import tag
from cardlib.exercises import Number
from cardlib.games.cards import PACK
from cardlib.widgets import CardPicker, ChanceView, DeckGrid, DistributionView, HandView, PileExperiment, Screen
from tests.driving import press, show

LESSON = dict.fromkeys(
    [
        "Experiment",
        "Explain",
        "Footer",
        "HandIn",
        "Header",
        "Prediction",
        "Questions",
        "ExamQuestions",
        "Reveal",
        "Stretch",
    ],
    (1,),
)
ARGUMENTS = {
    **LESSON,
    "OpeningGame": (5,),
    "YourGames": (5,),
    "Checker": ([],),
    "Ask": (lambda rng: Number(prompt="?", answer=1),),
    "PileExperiment": (["red"], 1, any),
}


@pytest.mark.parametrize("name", sorted(set(widgets.__all__) - {"Screen", "Interactive"}))
def test_every_widget_takes_a_layout_and_syncs_only_its_picture(name):
    widget = getattr(widgets, name)(*ARGUMENTS.get(name, ()), layout={"width": "20em"})
    own = set(widget.trait_names()) - set(Screen.class_trait_names())
    assert widget.layout.width == "20em" and not own & set(widget.get_state())
    before = {trait: getattr(widget, trait) for trait in [*own, "html"]}
    widget.set_state(dict.fromkeys(before, "red/red"))
    assert all(getattr(widget, trait) is value for trait, value in before.items())


def test_a_picker_lights_a_grid():
    picker, grid = show(CardPicker(value="red/blue")), DeckGrid()
    ipywidgets.dlink((picker, "value"), (grid, "lit"), odds.fitting)
    assert len(grid.lit) == 45 and "joker" in grid.lit
    press(picker, "pick", "red/red")
    assert picker.value.word == "red" and len(grid.lit) == 28 and "Lit: 28" in grid.html
    assert "cl-notice" in press(picker, "pick", "<b>") and picker.value == "red/red"
    with pytest.raises(ValueError, match="purpel"):
        picker.value = "purpel/red"


@pytest.mark.parametrize("value, other", [("7H", "7S"), ("red", "green"), ("joker", "red/blue")])
def test_a_picker_offers_the_cards_of_its_value(value, other):
    picker = show(CardPicker(value))
    assert f"&#34;{other}&#34;" in picker.html and press(picker, "pick", other) and picker.value == other


def test_the_views_follow_their_traits():
    hand, chance, bars = HandView(["7H", "red"]), ChanceView(label="<b>"), DistributionView(odds.binomial(2, 0.5))
    hand.lit, chance.value = np.array(["7H"]), Fraction(3, 8)
    assert (
        hand.html.count("✓") == 1
        and "37.5%" in chance.html
        and "<mfrac>" in chance.html
        and "<b><b>" not in chance.html
    )
    chance.value = np.float64(0.376)
    assert "about 37.6%" in chance.html and "<mfrac>" not in chance.html
    with pytest.raises(Refusal):
        chance.value = 2
    assert "1: 50%" in bars.html
    bars.sample = np.array([0, 0, 0, 3])
    assert "0: 75%" in bars.html and "3: 25%" in bars.html
    grid = show(DeckGrid(PACK, pressable=True))
    assert press(grid, "press", "AS") and grid.value.rank == "A"


def test_an_experiment_takes_any_pile_and_test():
    seen, pile = [], {"red": 3, "blue": 2}
    trial = show(PileExperiment(pile, 2, lambda hand: set(hand) == {"red"}, seed=1, event="Two reds"))
    trial.observe(lambda change: seen.append((change.new, trial.successes)), "goes")
    assert "Two reds" in press(trial, "run", 100) and len(trial.hand) == 2
    trial.run(1900)
    assert trial.exact == Fraction(3, 10) and abs(trial.successes - 600) < 80 and seen[-1] == (2000, trial.successes)
    trial.size = 3
    assert (trial.goes, trial.exact) == (0, Fraction(1, 10))
    with pytest.raises(traitlets.TraitError):
        trial.goes = 5


def test_a_screen_can_be_subclassed_in_a_notebook():
    source = "class Mine(HandView):\n    css = '.mine{}'\n    def draw(self): return tag('p.mine', len(self.cards))"
    exec(source, names := {"__name__": "__main__", "HandView": HandView, "tag": tag})
    mine = names["Mine"](["AS"])
    mine.cards = ["AS", "AH"]
    assert '"mine">2<' in mine.html and mine._css.endswith(".mine{}") and ".cl-hand-view" in mine._css


def test_the_views_keep_the_weights_of_a_dict():
    bag = {"red": 3, "blue": 2}
    assert HandView(bag).cards == DeckGrid(bag).deck == ["red", "red", "red", "blue", "blue"]
    assert DeckGrid(lit="red/blue").lit == ["red/blue"]
    assert "Share of 80 goes" in DistributionView(sample={0: 30, 1: 50}).html
    dealt = odds.distribution(lambda hand: hand.count("red"), odds.deal(bag, 2, times=70))
    assert "Share of 70 goes" in DistributionView(sample=dealt).html


def test_colour_cards_can_be_pressed_too():
    grid = show(DeckGrid({"red": 3, "blue": 2}, pressable=True))
    assert grid.html.count('data-do="press"') == 5 and press(grid, "press", "blue") and grid.value == "blue"
