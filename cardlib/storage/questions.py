"""Questions as they were asked. One is kept when a pupil first works on it, and is never changed."""

import json
import zlib
from dataclasses import asdict, dataclass, field

from cardlib.storage.database import database


@dataclass(frozen=True)
class KeptQuestion:
    """Of a question from format 1 only the seed is known, and its deck was the standard one."""

    seed: str
    language: str = ""
    text: str = ""  # plain: the prompt, the cards and tables shown, and the options
    answer: str = ""  # plain
    html: str = ""  # the prompt and its pictures
    options: list[str] = field(default_factory=list)  # HTML, in the order shown
    solution: str = ""  # HTML: the working and the answer
    deck: list[str] | None = None  # None for the standard one


def keep(owner: str, lesson: int, kind: str, round: int, asked: KeptQuestion) -> None:
    """The first one kept for a round stands. One from format 1 is filled in."""
    page = asdict(asked)
    columns = [page.pop(name) for name in ("seed", "language", "text", "answer")]
    sql = (
        "INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (owner, lesson, kind, round) DO UPDATE "
        "SET (language, text, answer, page) = (excluded.language, excluded.text, excluded.answer, excluded.page) "
        "WHERE page IS NULL"
    )
    database().rows(sql, owner, lesson, kind, round, *columns, zlib.compress(json.dumps(page).encode()))


def recall(owner: str, lesson: int, kind: str, round: int) -> KeptQuestion | None:
    which = "owner = ? AND lesson = ? AND kind = ? AND round = ?"
    sql = f"SELECT seed, language, text, answer, page FROM questions WHERE {which}"
    for *columns, page in database().rows(sql, owner, lesson, kind, round):
        return KeptQuestion(*columns, **json.loads(zlib.decompress(page))) if page else KeptQuestion(columns[0])
    return None
