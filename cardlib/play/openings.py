"""The short game with which a lesson opens: what it is about, and how it is dealt."""

import ast
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from cardlib.course.course import current
from cardlib.course.notebook import Notebook
from cardlib.games.bots import YARDSTICKS
from cardlib.games.cards import ColourCard, Deck, one_of, whole
from cardlib.games.records import GAMES
from cardlib.locale import _
from cardlib.play.stacking import NEAR_BOOKS
from cardlib.play.table import QUICK, Setup, Table


class Subject(NamedTuple):
    game: str
    turns: int | None = None  # for each player; Color Addict has a quick deal instead
    stacked: str | None = None


SUBJECTS = {
    "stuck": Subject("color-addict"),
    "fits": Subject("color-addict"),
    "agree": Subject("color-addict"),
    "books": Subject("books", 5),
    "aces": Subject("books", 8),
    "match": Subject("books", 6, NEAR_BOOKS),
    "primaries": Subject("books", 6, NEAR_BOOKS),
    "steals": Subject("books", 6, NEAR_BOOKS),
}
SETTINGS = {
    "color-addict": ("players", "turns", "top", "level", "colours", "jokers", "deck", "cards"),
    "books": ("players", "turns", "sequence", "packs", "colours", "copies"),
}


@dataclass(frozen=True)
class Opening:
    about: str
    options: dict[str, Any]  # the game's, with `players`
    turns: int | None
    stacked: str | None

    @staticmethod
    def of(about: str = "stuck", **chosen: Any) -> "Opening":
        """From the arguments of `OpeningGame`, which it checks."""
        game, turns, stacked = SUBJECTS[one_of(about, "about", list(SUBJECTS))]
        for name in chosen:
            one_of(name, _("A setting"), SETTINGS[game])
        one_of(chosen.get("level", "initiate"), "level", ("beginner", "initiate"))
        if "turns" in chosen:
            turns = whole(chosen.pop("turns"), "turns", 1, 50)
        if "top" in chosen:
            stacked = str(ColourCard(chosen.pop("top")))
        players = whole(chosen.get("players", 3), "players", 2, 6)
        usual = {"packs": 1 if players <= 4 else 2} if game == "books" else {"cards": QUICK}
        rules = GAMES[game](**{**usual, **chosen, "players": players})
        opening = Opening(about, rules.options, turns, stacked)
        Table(opening.setup(0))  # refuses a top card that the deck lacks
        return opening

    @staticmethod
    def read(stamp: str) -> "Opening":
        return Opening(**json.loads(stamp))

    @property
    def stamp(self) -> str:
        """Games are counted together only if they have the same one."""
        return json.dumps(asdict(self))

    @property
    def game(self) -> str:
        return SUBJECTS[self.about].game

    @property
    def deck(self) -> Deck:
        """In Color Addict."""
        return Deck.of(self.options.get("deck")).at(self.options["level"])

    def setup(self, lesson: int) -> Setup:
        """A new deal, for one person and bots."""
        options = dict(self.options)
        bots: list[str | None] = [None, *[YARDSTICKS[self.game]] * (options.pop("players") - 1)]
        return Setup(
            self.game, options, bots, stacked=self.stacked, turns=self.turns, lesson=lesson, opening=self.stamp
        )


def written_in(book: Notebook | None) -> Opening | None:
    """A notebook's opening, read without running it. None if it has none, or sets it from variables."""
    for source in book.code.values() if book else ():
        with suppress(SyntaxError, ValueError, TypeError):  # a `Refusal` too: the lesson's own page shows it
            for call in ast.walk(ast.parse(source)) if "OpeningGame(" in source else ():
                if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "OpeningGame":
                    words = [word for word in call.keywords if word.arg != "layout"]
                    chosen = {str(word.arg): ast.literal_eval(word.value) for word in words}
                    return Opening.of(*map(ast.literal_eval, call.args[1:]), **chosen)
    return None


def of_lesson(number: int) -> Opening | None:
    return written_in(current().entries().get(number))


def lesson_for(age: int, game: str) -> Notebook | None:
    """One for that age: if possible it opens with this game, and is not also for much younger pupils."""

    def merit(book: Notebook) -> tuple[bool, int]:
        opening = written_in(book)
        return bool(opening and opening.game == game), (book.ages or (0, 0))[0]

    books = current().open_entries().values()
    return max((book for book in books if book.ages and book.ages[0] <= age <= book.ages[1]), key=merit, default=None)
