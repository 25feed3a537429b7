"""The rules, the lesson plans and the map: the same Markdown as on screen, one page each."""

from collections.abc import Iterable

from cardlib import exercises
from cardlib.classroom.plans import folder_of
from cardlib.course.course import lesson_numbers
from cardlib.games.cards import Deck, one_of
from cardlib.games.records import GAMES
from cardlib.lab.common.markdown_files import page_text
from cardlib.locale import _
from cardlib.printing.content import page_node
from cardlib.printing.document import Document
from cardlib.storage.decks import house_deck


def games(game: str | None) -> list[str]:
    """One game by name, or both."""
    return list(GAMES) if game is None else [one_of(game, "game", list(GAMES))]


def titled(title: str, game: str | None) -> str:
    return f"{title} · {GAMES[game].title}" if game else title


def _is_own(deck: Deck | None) -> Deck | None:
    deck = house_deck() if deck is None else Deck.of(deck)
    return deck if deck != Deck.standard() else None


def rules(game: str | None = None, deck: Deck | None = None) -> Document:
    """How to play "color-addict" or "books", or both."""
    parts = []
    for name in games(game):
        text = page_text(f"rules/{name}.md") or ""
        note = None
        if name == "color-addict" and (own := _is_own(deck)):
            message = _("Your class has its own deck. Cards: {n}. Jokers: {jokers}. Cards at Beginner: {beginner}.")
            note = message.format(n=len(own), jokers=own.count("joker"), beginner=len(own.at("beginner")))
        parts.append({"body": page_node(text, folder_of(f"rules/{name}.md")), "note": note})
    return Document("page", titled(_("Rules"), game), parts)


def plans(lessons: Iterable[int] | None = None) -> Document:
    """The teacher's page of each of these lessons, or of all."""
    numbers = list(lesson_numbers()) if lessons is None else list(lessons)
    note = _is_own(None) and _("The figures here are for the standard deck. The worksheets use your own.")
    parts = []
    for number in numbers:
        folder = folder_of(f"teacher/{exercises.lesson(number).name}.md")
        parts.append({"body": page_node(exercises.teacher_page(number), folder), "note": note})
    return Document("page", _("Lesson plan") + (f" · {numbers[0]}" if len(numbers) == 1 else ""), parts)


def unit_map() -> Document:
    """Routes through the lessons, and the standards that they teach."""
    name = "teacher/map.md"
    part = {"body": page_node(page_text(name) or "", folder_of(name)), "note": None, "dense": True}
    return Document("page", _("Map of the unit"), [part])
