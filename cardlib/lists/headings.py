"""Finding a class list's header, and the columns that make up a name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cardlib.lists.non_pupils import PUPILS, is_role
from cardlib.lists.sheets import Row, Sheet, folded, vocabulary

_JOINING = vocabulary("s de d l la du des of the et and required obligatoire")
_GIVEN = vocabulary("first given fore christian prenom prenoms")
_FAMILY = vocabulary("last family sur famille naissance patronymique")
_NAME = vocabulary("name names nom noms")
_PREFERRED = vocabulary("preferred chosen known as nick usuel usage prefere")
_WHOLE = vocabulary("full complet display sortable affiche")
_LEGAL = vocabulary("legal official officiel naissance patronymique")
_ALL = PUPILS | _GIVEN | _FAMILY | _NAME | _PREFERRED | _WHOLE | _LEGAL | vocabulary("premier 1er 1")
_ALSO_SURNAMES = vocabulary("child children enfant first last given member")

_ROLE = re.compile(r"((user|member|participant|account|enrol+ment|course) )?(roles?|type) ?1?|profils?|statut|fonction")
_ADDRESS = re.compile(r"\b(e ?mail|courriel|upn|ine|username|login)\b")
_LOG = re.compile(
    r"user action|first join|premiere participation|(join|leave) time|action de l utilisateur|heure d arrivee"
)
_OTHER = re.compile(
    r"\b(id|no|number|numero|class|classe|group|groupe|form|year|reg|section|niveau|gender|sex|sexe|age|date|dob|ne|"
    r"grade|score|marks?|notes?|total|moyenne|name|nom|house|comments?)\b"
)


@dataclass(frozen=True)
class Columns:
    """Where several columns could give one part of a name, the best comes first."""

    given: list[int]
    family: list[int]
    whole: list[int]
    role: list[int]
    address: list[int]  # what tells namesakes from one pupil who is listed twice
    log: bool  # whether a pupil has a row for each time that they joined or left

    @property
    def named(self) -> list[int]:
        return [*self.given, *self.family, *self.whole]


def _plain(cell: str) -> str:
    """Pronote heads its names with their number, as in "28 élèves"."""
    return re.sub(r"^\d+ (?=eleves$)", "", folded(cell))


def _meaning(cell: str) -> tuple[str, int] | None:
    """The part of a name that a heading stands for, and its rank among those that stand for the same."""
    spaced = re.sub(r"(?<=\w)(names?\b|1)", r" \1", _plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))
    words = set(spaced.split()) - _JOINING
    if not words or not words <= _ALL or ("christian" in words and not words & _NAME):
        return None
    rank = 0 if words & _PREFERRED else 2 if words & _LEGAL else 1
    if (words & _GIVEN and words & (_FAMILY | {"nom", "noms"})) or (words & _WHOLE and words & _NAME):
        return "whole", 0
    if words & _GIVEN:
        return "given", rank
    if words & _FAMILY or (words & _PREFERRED and words & {"nom", "noms"}):
        return ("family", rank) if words & (_NAME | {"last"}) else None
    if words & _PREFERRED and words & (_NAME | {"known"}):
        return "nickname", 0
    if words & _NAME:
        return "name", rank
    return ("who", 3) if words <= PUPILS else None


def columns_of(header: Row) -> Columns:
    meanings = {at: meaning for at, cell in enumerate(header.cells) if cell and (meaning := _meaning(cell))}

    def having(*parts: str) -> list[int]:
        return sorted((at for at in meanings if meanings[at][0] in parts), key=lambda at: meanings[at][1])

    def matching(test: "re.Pattern[str]", whole: bool = False) -> list[int]:
        find = test.fullmatch if whole else test.search
        return [at for at, cell in enumerate(header.cells) if find(folded(cell))]

    given, family, whole = having("given", "nickname"), having("family"), having("whole", "who")
    french = any(folded(header.at(at)).startswith("nom") for at in having("name"))
    if having("given") and (french or not family):  # beside "Prénom", "Nom" is the family name
        family = having("family", "name")
    elif family and not having("given"):  # beside "Surname", "Name" is the given name
        given = having("nickname", "name")
    else:
        whole = having("whole", "name", "who")
    return Columns(given, family, whole, matching(_ROLE, True), matching(_ADDRESS), bool(matching(_LOG)))


def count_headings(cells: Iterable[str]) -> int:
    """How many of these cells are headings that class lists often have."""

    def known(text: str) -> bool:
        return bool(_ROLE.fullmatch(text) or _ADDRESS.search(text) or _OTHER.search(text))

    return sum(bool(_meaning(cell)) or known(folded(cell)) for cell in cells if cell)


def _could_head(place: int, sheet: Sheet) -> bool:
    """Since "Student" may be a role, and "Child" or "Last" a surname, the rows around must bear such words out."""
    row, others = sheet.rows[place], sheet.rows[:place] + sheet.rows[place + 1 : place + 30]
    named = columns_of(row).named
    if not named:
        return False
    words = {_plain(row.at(at)) for at in named}
    width = _width(row)
    if len(named) > 1 or (width == 1 and not words <= PUPILS | _ALSO_SURNAMES):
        return True
    if width > 1 and sum(is_role(other.at(named[0])) for other in others if other.cells != row.cells) > len(others) / 2:
        return False
    if count_headings(row.cells) > 1:
        return True
    if words <= _ALSO_SURNAMES and width > 1:
        return not any(other.at(1)[:1].isalpha() for other in others) and bool(others)
    alike = sum(_width(other) >= width for other in sheet.rows[:place])
    return alike < len(sheet.rows) - place - 1 or not place


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def header_of(sheet: Sheet) -> Row | None:
    """A title such as "Pupils" may come before the header, so a row of several headings goes before a lone one."""
    found = [row for place, row in enumerate(sheet.top) if _could_head(place, sheet)]
    sure = (row for row in found if count_headings(cell for cell in row.cells if not cell.endswith(":")) > 1)
    lone = max(found, key=lambda row: (_width(row), folded(" ".join(row.cells)) not in PUPILS), default=None)
    return next(sure, lone)


def heads_again(row: Row, header: Row, columns: Columns) -> bool:
    """Whether a row below the header starts another page or another table."""
    if all(folded(row.at(at)) == folded(header.at(at)) for at in columns.named):
        return True
    return len(columns_of(row).named) > 1 and count_headings(row.at(at) for at in columns.named) > 1
