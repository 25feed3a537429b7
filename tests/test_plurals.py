"""Nothing on screen says "1 cartes" or "1 cards". French counts zero as singular too."""

import json
import os
import random
import re
from html import unescape
from itertools import product

import pytest

import cardlib
from cardlib import Deck, exercises
from cardlib.lab.screens.lab import Lab
from tests.course.lessons import every_lesson
from tests.course.pressing import controls, interactives
from tests.driving import press, show

PRESSES = int(os.environ.get("CARDLIB_PRESSES", "6"))
DECKS = (Deck.standard(), Deck.standard(2, jokers=1), Deck(["red/blue"] * 7 + ["green/green", "joker"]))
NOUNS = (
    "cartes carrés joueurs parties manches donnes jokers paquets couleurs essais tours coups mains encres mots tirages "
    "issues façons victoires cards books players games rounds deals packs colours goes turns moves hands inks words "
    "draws outcomes ways wins"
)
WRONG = {
    language: re.compile(rf"(?<![\d,.#/^\u202f])\b{count}\s(?:{'|'.join(NOUNS.split())})\b")
    for language, count in (("en", "1"), ("fr", "[01]"))
}


def slips(html, language):
    said = " | ".join(re.findall(r'aria-label="(.*?)"', html))
    html = re.sub(r"<(svg|mfrac|msup)\b.*?</\1>", "#", html, flags=re.DOTALL)
    html = re.sub(r"</?(b|strong|span|math|mrow|mn|mo|mtext)\b[^>]*>", "", html)
    words = unescape(re.sub(r"<[^>]*>", "|", html) + said)
    return {words[max(found.start() - 40, 0) : found.end()] for found in WRONG[language].finditer(words)}


def test_a_slip_is_noticed():
    assert slips("<p><b>1</b> cartes</p>", "fr") and slips("0 carrés", "fr") and slips("1 cards", "en")
    assert not slips("1 carte, 21 cartes, 0,1 cartes", "fr") and not slips("0 cards", "en")


@pytest.mark.slow
@every_lesson
@pytest.mark.parametrize("language", ["en", "fr"])
def test_lessons(number, language):
    cardlib.set_language(language)
    pages, rng = [], random.Random(1)
    for kind, deck, seed in product(exercises.lesson(number).kinds, DECKS, range(PRESSES // 3)):
        question = kind.draw(seed, deck)
        pages += [question.prompt, question.hint, *question.solution]
    for kind in interactives(number):
        screen = show(kind())
        for _press in range(PRESSES):
            pages.append(screen.html)
            for action, value in rng.sample(offered := list(controls(screen.html)), min(len(offered), 1)):
                press(screen, action, json.loads(value))
    assert {slip for page in pages for slip in slips(str(page), language)} == set()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("question", ["fits", "blocked", "joker", "follow", "dealt", "pattern", "book", "ace", "steal"])
def test_the_lab_with_one_of_everything(question, language):
    cardlib.set_language(language)
    small = {} if question == "steal" else {"colours": "2", "jokers": "1"}
    lab = show(Lab(), q=question, size="1", draws="1", **small)
    assert slips(lab.html + press(lab, "deal", 1), language) == set()
