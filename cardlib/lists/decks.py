"""A Color Addict deck as a list: the columns word, ink and, if wanted, count."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from cardlib.art.inks import colour_name
from cardlib.errors import Unreadable
from cardlib.games.cards import COLOURS, JOKER, MOST_CARDS, Deck
from cardlib.lab.common.spreadsheet import to_csv
from cardlib.lists.report import Report
from cardlib.lists.sheets import Row, Sheet, Source, folded, quoted, read_sheets
from cardlib.locale import LANGUAGES, _, listed, number, pgettext, speaking

_OTHER_NAMES = {
    "blue": "bleue",
    "green": "verte",
    "purple": "violette mauve pourpre",
    "brown": "brun brune marron",
    "grey": "gray grise",
    "black": "noire",
    "joker": "joker wild wildcard multi multicolour multicolor multicoloured multicolored multicolore rainbow",
}
# A heading has the first of these meanings that one of its words belongs to.
_HEADINGS = {
    "ink": "ink inks encre encres font police",
    "word": "word words mot mots",
    "count": "count counts quantity qty copies amount many quantite quantites qte nombre nb nbre nbr exemplaires "
    "effectif combien compte",
    "colour": "colour color colours colors couleur couleurs",
    "text": "text texte name nom",
    "number": "number num no n numero total cards cartes",  # a count, unless it numbers the rows
    "card": "card carte",
}
_COUNT = re.compile(r"[x×+]? ?(\d{1,9})(?:[.,]0{1,2})? ?(?:[x×]|cards?|cartes?|copies|copy)?", re.IGNORECASE)
_MOST_PROBLEMS = 5


@dataclass(frozen=True)
class _Columns:
    word: int  # it holds whole cards, such as red/blue, if there is no ink column
    ink: int | None = None
    count: int | None = None


def load_deck(source: Source) -> Deck:
    """Read a deck from a CSV or xlsx file: a path, the file's bytes, or an open file.

    The cards come in the standard order, whatever the order of the rows. `Unreadable` names each row at fault.
    """
    return read_deck(source)[0]


def read_deck(source: Source) -> tuple[Deck, list[str]]:
    """The deck, and sentences that say which columns were used and which rows were left out."""
    sheets = [sheet for sheet in read_sheets(source) if sheet.rows]
    if not sheets:
        raise Unreadable(_("This file is empty."))
    headed = [sheet for sheet in sheets if any(map(_meanings, sheet.top))] or sheets[:1]
    with_cards = [sheet for sheet in headed if any(map(_names_a_colour, sheet.top))] or headed[:1]
    decks = {sheet.name: _deck(sheet) for sheet in with_cards}
    if len({deck for deck, _report in decks.values()}) > 1:
        raise Unreadable(_("The sheets {names} hold different decks. Keep only one.", names=listed(map(quoted, decks))))
    deck, report = decks[with_cards[0].name]
    report.one_of(with_cards[0], sheets)
    return deck, report.lines()


def in_order(counts: Counter[str]) -> Deck:
    """So many of each card, in the order of the standard deck."""
    return Deck(card for card in Deck.standard(jokers=1) for _copy in range(counts[card]))


def deck_file(deck: Deck) -> bytes:
    """A deck as a CSV file in the current language, which `load_deck` reads back."""
    rows = [
        [colour_name(card.word), colour_name(card.ink), count] if card.word and card.ink else [_("joker"), None, count]
        for card, count in deck.counts().items()
    ]
    return to_csv([[_("word"), _("ink"), pgettext("column", "count")], *rows])


@cache
def _spellings() -> dict[str, str]:
    """Each way to write a colour or the joker, and what it means."""
    known = {name: colour for colour, names in _OTHER_NAMES.items() for name in names.split()}
    for code in LANGUAGES:
        with speaking(code):
            known |= {folded(colour_name(colour)): colour for colour in COLOURS}
    return known


@lru_cache(maxsize=1000)
def _colour(text: str) -> str | None:
    name = re.sub(r"\b(ink|encre|word|mot|cards?|cartes?)\b| ", "", folded(text))
    return _spellings().get(name) or _spellings().get(name.removesuffix("s"))


def _names_a_colour(row: Row) -> bool:
    return any(_colour(cell.partition("/")[0]) for cell in row.cells if cell)


def _meanings(row: Row) -> dict[str, list[int]]:
    """The columns that have each meaning, if this row is the header."""
    found: dict[str, list[int]] = {}
    for column, cell in enumerate(row.cells):
        words = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)).split() if cell else []
        meant = [meaning for meaning, names in _HEADINGS.items() if set(words) & set(names.split())]
        if meant and len(words) <= 6:
            whole_card = meant[:2] == ["ink", "word"] and "/" in cell
            found.setdefault("card" if whole_card else meant[0], []).append(column)
    coloured = [at for at in found.get("word", []) if re.search("colou?r|couleur", row.at(at).lower())]
    if "ink" not in found and len(found.get("word", [])) == 2 and len(coloured) == 1:  # "word" beside "word colour"
        found["word"].remove(coloured[0])
        found["ink"] = coloured
    for spare, meaning in (("colour", "ink"), ("colour", "word"), ("text", "word")):
        if meaning not in found and spare in found:
            found[meaning] = found.pop(spare)
    paired = "word" in found and "ink" in found
    single = "card" in found and "word" not in found and "ink" not in found
    return found if (paired or single) and not _names_a_colour(row) else {}


def _numbers_in(rows: list[Row], column: int) -> list[int]:
    """The whole numbers of a column that holds nothing else."""
    found = [_COUNT.fullmatch(row.at(column)) for row in rows if row.at(column) and _names_a_colour(row)]
    return [int(match[1]) for match in found if match] if all(found) else []


def _numbers_the_rows(numbers: list[int]) -> bool:
    return len(numbers) > 3 and sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))


def _columns(header: Row, rows: list[Row]) -> _Columns:
    found = _meanings(header)
    if "count" not in found:
        found["count"] = [at for at in found.get("number", []) if not _numbers_the_rows(_numbers_in(rows, at))]
    for meaning in ("word", "ink", "count"):
        if len(found.get(meaning, [])) > 1:
            message = _("Row {row}: the columns {names} seem to mean the same. Keep only one.")
            names = listed(quoted(header.at(column)) for column in found[meaning])
            raise Unreadable(message.format(row=header.number, names=names))
    if not found["count"]:
        for column in range(max((len(row.cells) for row in rows), default=0)):
            numbers = _numbers_in(rows, column)
            if 1 < max(numbers, default=0) <= 100 and not _numbers_the_rows(numbers):
                message = _("Row {row}: is column {n} the number of copies? If so, head it “count”. If not, remove it.")
                raise Unreadable(message.format(row=header.number, n=column + 1))
    count = next(iter(found["count"]), None)
    return (
        _Columns(found["word"][0], found["ink"][0], count)
        if "ink" in found
        else _Columns(found["card"][0], None, count)
    )


def _table(sheet: Sheet) -> tuple[Row | None, _Columns, list[Row]]:
    """The last header that comes before any card, its columns, and the rows under it."""
    first = next((place for place, row in enumerate(sheet.top) if _names_a_colour(row) and not _is_title(row)), None)
    for place, row in reversed(list(enumerate(sheet.top[:first]))):
        body = sheet.rows[place + 1 :]
        if "ink" in _meanings(row) or (_meanings(row) and any("/" in "".join(row.cells) for row in body)):
            return row, _columns(row, body), body
    if first is not None and "/" in sheet.rows[first].at(0):
        return None, _Columns(0, None, 1), sheet.rows
    raise Unreadable(
        _("No header was found. Above the cards, head the columns “word”, “ink” and, if you like, “count”.")
    )


def _is_title(row: Row) -> bool:
    """A title may name one colour, as in "Class: Blue". A card names two."""
    return sum(bool(_colour(part)) for cell in row.cells for part in cell.split("/")) < 2


def _known(text: str) -> str:
    if colour := _colour(text):
        return colour
    close = difflib.get_close_matches(folded(text), _spellings(), n=1, cutoff=0.6)
    if close:
        meant = _spellings()[close[0]]
        name = _("joker") if meant == JOKER else colour_name(meant)
        raise Unreadable(
            _("{text} is not one of our colours. Did you mean {name}?", text=quoted(text), name=quoted(name))
        )
    message = _("{text} is not one of our colours. Use one of these in its place: {colours}.")
    raise Unreadable(message.format(text=quoted(text), colours=", ".join(map(colour_name, COLOURS))))


def _card(word: str, ink: str) -> str:
    if _colour(word) == JOKER or (_colour(ink) == JOKER and not folded(word)):
        return JOKER
    colours = [_known(text) for text in (word, ink) if text]
    if JOKER in colours:
        raise Unreadable(_("For a multicolour card, write “joker” as the word."))
    if len(colours) < 2:
        raise Unreadable(_("A card needs both a word and an ink. Fill in the one that is missing."))
    return "/".join(colours)


def _count(text: str, blank_is_one: bool) -> int:
    if not text and blank_is_one:
        return 1
    if not text:
        raise Unreadable(_("The count is empty. Write a whole number, such as 1, or 0 if you have no such card."))
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", text) and float(text).is_integer():  # a cell in scientific format
        return int(float(text))
    if not (match := _COUNT.fullmatch(text)):
        raise Unreadable(_("{text} is not a count. Write a whole number in digits, such as 1 or 2.", text=quoted(text)))
    return int(match[1])


def _is_remark(row: Row, word: str, ink: str) -> bool:
    """A total, a comment, a rule, or a note that is beside the list."""
    first = next(filter(None, row.cells))
    if first.startswith("#") and not _colour(word):
        return True
    if _names_a_colour(row) and (word or ink):
        return False
    total = re.match(r"(grand |sub ?|sous )?(totals?|totaux|sum|somme)\b", folded(first))
    return bool(total) or not (folded(word + ink) or _names_a_colour(row))


def _deck(sheet: Sheet) -> tuple[Deck, Report]:
    header, columns, rows = _table(sheet)
    report = Report()
    used = (columns.word, columns.ink, columns.count)
    report.use(header, [at for at in used if at is not None and any(row.at(at) for row in rows)])
    report.pass_over(sheet, header)
    # Where no row says 1, only the repeats were filled in. Otherwise a blank could mean none.
    blank_is_one = not any(re.fullmatch(r"1([.,]0+)?", row.at(columns.count)) for row in rows)
    counts: Counter[str] = Counter()
    problems = []
    for row in rows:
        word, ink = row.at(columns.word), row.at(columns.ink)
        if columns.ink is None:
            word, _slash, ink = (part.strip() for part in word.partition("/"))
        if header and list(map(folded, row.cells)) == list(map(folded, header.cells)):
            report.left_out.append((row, _("headings")))
            continue
        if _is_remark(row, word, ink):
            report.left_out.append((row, _("not a card")))
            continue
        try:
            counts[_card(word, ink)] += _count(row.at(columns.count), blank_is_one)
            if counts.total() > MOST_CARDS:
                raise Unreadable(_("A deck may hold at most {n} cards.", n=number(MOST_CARDS)))
        except Unreadable as problem:
            problems.append(_("Row {row}: {problem}", row=row.number, problem=problem))
        if len(problems) == _MOST_PROBLEMS or counts.total() > MOST_CARDS:
            break
    if problems:
        raise Unreadable("\n".join(problems))
    if not counts.total():
        raise Unreadable(_("This list has no cards in it."))
    return in_order(counts), report
