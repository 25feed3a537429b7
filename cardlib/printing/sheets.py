"""Score sheets and tally sheets, to fill in at the table."""

from typing import Any

from cardlib import exercises
from cardlib.errors import Refusal
from cardlib.exercises import Trial
from cardlib.games.records import GAMES
from cardlib.locale import _, pgettext
from cardlib.printing.document import Document
from cardlib.printing.pages import games, titled
from cardlib.printing.worksheets import asked, lesson_line

PLAYERS = 6


def _table(head: list[str], rows: list[str], widths: list[float], height: float = 1) -> dict[str, Any]:
    """Headings across the top and down the side. The widths and the height are shares of the room there is."""
    return {"head": head, "rows": rows, "widths": widths, "height": height}


def _sheet(title: str, subtitle: str, advice: str, tables: list[Any], **more: Any) -> dict[str, Any]:
    return {"title": title, "subtitle": subtitle, "advice": advice, "tables": tables, **more}


def _scores(game: str) -> dict[str, Any]:
    players, widths = [""] * PLAYERS, [1.0] * (PLAYERS + 1)
    if game == "books":
        advice = _(
            "Write your names along the top. Whoever goes out scores the books in front of them. "
            "If nobody goes out, everyone scores. Keep a running total."
        )
        tables = [_table([_("Round"), *players], [str(n) for n in range(1, 26)], widths)]
        blanks = [_("Points to win"), _("Date")]
    else:
        advice = _(
            "Write your names along the top. A match is one game for each dealer. "
            "Circle the dealer's box, and tick the winner's."
        )
        tables = [
            _table([pgettext("played", "Game"), *players], [*map(str, range(1, PLAYERS + 1)), _("Wins")], widths)
        ] * 3
        blanks = [_("Level"), _("Date")]
    return _sheet(_("Score sheet"), GAMES[game].title, advice, tables, blanks=blanks)


def score_sheets(game: str | None = None) -> Document:
    """A page for "color-addict" or "books", or one for each."""
    return Document("sheet", parts=[_scores(name) for name in games(game)], title=titled(_("Score sheet"), game))


def _numbers(trial: Trial, advice: str, widths: list[float]) -> tuple[str, list[Any]]:
    """A line for each value if they are few, and otherwise a box for each go."""
    whose = [_("Mine"), _("Our table"), _("The whole class")]
    together = _table([_("Whose results"), _("All the numbers, added"), _("Goes"), _("Mean")], whose, [1] * 4)
    if trial.listed:
        return advice, [
            _table([trial.event, _("Tally"), _("Total")], list(map(str, trial.listed)), widths, 2.2),
            together,
        ]
    goes = _table([_("Goes"), *map(str, range(1, 11))], [f"+ {n}" if n else "" for n in (0, 10, 20)], [1.3, *[1] * 10])
    return f"{trial.event}. " + _("Write the number from each go in a box of its own."), [goes, together]


def tally_sheet(lesson: int | None = None) -> Document:
    """For a lesson's prediction and experiment with real cards; with no lesson, for any experiment."""
    head, widths = [_("What happened"), _("Tally"), _("Total")], [2, 4.5, 1.0]
    advice = _("Make one mark for each go. Cross each four marks with the fifth.")
    blanks = [_("Name"), _("Date")]
    if lesson is None:
        tables = [_table(head, [""] * 10, widths)]
        sheet = _sheet(_("Tally sheet"), "", advice, tables, blanks=[*blanks, _("Our question"), _("Our guess")])
    else:
        taught = exercises.lesson(lesson)
        trial, guess = taught.experiment(), taught.prediction()
        if trial is None:
            raise Refusal(_("Lesson {n} has no experiment.", n=lesson))
        together = [_("Whose results"), trial.event, trial.otherwise, _("All the goes")]
        tables = [
            _table(head, [trial.event, trial.otherwise], widths, 1.2),
            _table(together, [_("Mine"), _("Our table"), _("The whole class")], [1] * 4),
        ]
        if not trial.is_share:
            advice, tables = _numbers(trial, advice, widths)
        first = {"first": {"label": _("First, make a guess."), "question": asked(guess)}} if guess else {}
        sheet = _sheet(_("Tally sheet"), lesson_line(taught), advice, tables, blanks=blanks, **first)
    return Document("sheet", _("Tally sheet"), [sheet])
