"""Charts, deck pictures, written chances and CSV files."""

import csv
import io
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardlib
from cardlib import Deck
from cardlib.art import axes, chance, charts, grid
from cardlib.games.cards import PACK
from cardlib.lab.common.spreadsheet import to_csv

NAMES = {"x_label": "books", "y_label": "chance"}


def parts(picture, name):
    return list(ElementTree.fromstring(picture).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def label(picture):
    return ElementTree.fromstring(picture).get("aria-label")


@pytest.mark.parametrize(
    ("p", "written"),
    [
        ("45/109", "45/109 ≈ 41.3% (about 1 in 2.4)"),
        ("1/4", "1/4 = 25% (1 in 4)"),
        ("5/16", "5/16 ≈ 31.3% (about 1 in 3.2)"),
        ("1/649740", "1/649740 ≈ 0.00015% (1 in 649,740)"),
        ("19/20", "19/20 = 95% (all but 1 in 20)"),
        ("0", "0 = 0% (impossible)"),
        ("1", "1 = 100% (certain)"),
    ],
)
def test_a_chance_in_three_ways(p, written):
    assert chance.describe(Fraction(p)) == written


@given(st.integers(1, 999), st.integers(3, 30), st.sampled_from([None, 0, 1]), st.booleans())
def test_only_the_impossible_reads_0_and_only_the_certain_100(top, power, places, likely):
    p = abs(likely - Fraction(top, 10**power))
    shown = chance.percent(p, places).rstrip("%")
    assert 0 < Fraction(shown) < 100
    assert abs(Fraction(shown) - 100 * p) <= Fraction(1, 2 * 10 ** len(shown.partition(".")[2]))


def test_what_is_nearer_still_is_written_with_a_power_of_ten():
    assert chance.describe(Fraction(1, 2**1000)) == "≈ 9.3 × 10^−300% (about 1 in 1.1 × 10^301)"
    assert chance.percent(1 - Fraction(1, 10**40)) == "100% − 1.0 × 10^−38%"


def test_french_numbers():
    cardlib.set_language("fr")
    assert chance.describe(Fraction(1, 1600)) == "1/1600 ≈ 0,063\u00a0% (1 chance sur 1\u202f600)"
    assert chance.describe(Fraction(1, 8)) == "1/8 = 12,5\u00a0% (1 chance sur 8)"


@given(st.floats(-1e6, 1e6).map(lambda x: round(x, 6)), st.floats(1e-3, 1e6))
def test_ticks_span_the_range(low, width):
    ticks = axes.round_ticks(low, low + width)
    assert 2 <= len(ticks) <= 6 and ticks[0] <= low + width / 1e6 and ticks[-1] >= low + width - width / 1e6


def test_bars_are_to_scale_and_read_aloud():
    picture = charts.bars(["<a>", "b"], [Fraction(1, 2), 0.125], percent=True, exact=[0.4, None], **NAMES)
    tall, short = (float(bar.get("height")) for bar in parts(picture, "rect"))
    assert tall / short == pytest.approx(4, rel=0.01)
    assert label(picture) == "Bar chart: chance, by books. <a>: 50%; b: 12.5%. exact. <a>: 40%."
    assert {"books", "chance", "<a>", "50%"} <= {text.text for text in parts(picture, "text")}


def test_crowded_numbers_are_thinned_but_names_are_all_kept():
    for labels, kept in ((list(map(str, range(100, 130))), False), ([f"{n}-2-1-1-1" for n in range(14)], True)):
        written = {text.text for text in parts(charts.bars(labels, [1] * len(labels), **NAMES), "text")}
        assert labels[0] in written and (set(labels) <= written) == kept


def test_series_differ_without_colour():
    drawn = {re.sub(r'style="[^"]*"', "", charts._bar(n, 0, 0, 20, 20)) for n in range(6)}
    assert len(drawn) == len(set(charts._DASHES)) == 6


def test_a_log_axis_spaces_tens_evenly_and_the_reference_is_at_its_level():
    picture = charts.lines([(1, 1), (10, 0), (100, 0.25)], log_x=True, reference=0.25, percent=True, **NAMES)
    (line,) = (path.get("d") for path in parts(picture, "path") if "L" in path.get("d"))
    x1, _, x2, _, x3, y3 = map(float, re.findall(r"[\d.]+", line))
    assert x2 - x1 == pytest.approx(x3 - x2, abs=0.2)
    level = next(path.get("d") for path in parts(picture, "path") if path.get("stroke-dasharray"))
    assert float(re.findall(r"[\d.]+", level)[1]) == y3
    assert "100: 25%" in label(picture)


def test_dots_and_their_intervals():
    picture = charts.dots("abc", [1, 2, 4], intervals=[(0, 2), None, (3, 5)], **NAMES)
    a, b, c = (float(dot.get("cx")) for dot in parts(picture, "circle"))
    assert c - b == pytest.approx(2 * (b - a), abs=0.3)
    assert "a: 1 (from 0 to 2); b: 2; c: 4 (from 3 to 5)" in label(picture)


@pytest.mark.parametrize("values", [[], [0], [5, 5], [-2, 3]])
def test_awkward_data_still_draws(values):
    labels = range(len(values))
    for picture in (
        charts.bars(labels, values, **NAMES),
        charts.dots(labels, values, **NAMES),
        charts.lines(list(enumerate(values)), **NAMES),
    ):
        assert "books" in label(picture) and not re.search(r'nan|height="-', picture)


def cells(picture):
    return re.findall(r'data-cell="([^"]+)"', picture), re.findall(r'data-cell="([^"]+)" data-lit', picture)


def test_the_deck_lights_only_cards_that_are_still_there():
    picture = grid.deck_grid(Deck.standard(2, 3), ["red/red", "red/blue", "joker"], gone=["red/red", "joker"])
    drawn, lit = cells(picture)
    assert drawn == list(Deck.standard(2, 3)) and lit == ["red/blue", "joker", "joker"]
    assert label(picture) == "5 cards. Lit: 3. RED in blue ink, joker"


def test_packs_and_colour_cards():
    picture = grid.pack_grid(PACK * 3, ["7C"], gone=["7C"])
    assert cells(picture)[1] == ["7C"] and picture.count("×2") == 1 and picture.count("×3") == 51
    assert cells(grid.colour_grid({"red": 12, "blue": 1}, ["red"], gone=["red"]))[1] == ["red"] * 11


def test_a_deck_to_press_takes_the_tab_key_once():
    picture = grid.deck_grid(Deck.standard(), press=lambda card: {"data_do": "pick"})
    assert picture.count('tabindex="0"') == 1 and picture.count('role="button"') == 110


@pytest.mark.parametrize(("language", "delimiter", "quarter"), [("en", ",", "0.25"), ("fr", ";", "0,25")])
def test_csv(language, delimiter, quarter):
    cardlib.set_language(language)
    kept, guarded = ["Zoé", 'a,b;"c"\nd', "12"], ["=1+1", " @x", "-2", "1/4", "007", "3-2", "1e5"]
    content = to_csv([[Fraction(1, 4), -3, None, True], kept, guarded])
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))
    assert rows == [[quarter, "-3", "", "1"], kept, [f"'{text}" for text in guarded]]
