"""Reading the files that pupils hand in, one by one or in a zip."""

import io
import json
import re
import zipfile
from collections.abc import Iterator

from cardlib.errors import Refusal, Unreadable
from cardlib.locale import _
from cardlib.storage.hand_in import FORMAT, MOST_BYTES, Damaged, HandIn, check_format, check_size
from cardlib.storage.names import read_name

MOST_ZIPPED, MOST_FILES = 8_000_000, 300
FIELDS = ("name", "set", "lesson", "guess", "questions", "pieces")


def read(content: bytes) -> HandIn:
    check_size(content)
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if b'"hand-in"' in content[:80] or not content:
            raise Damaged from None
        data = None
    if not isinstance(data, dict) or data.get("cardlib") != "hand-in":
        raise Unreadable(_("It is not a file saved by “Hand in”."))
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Unreadable(_("It comes from a newer cardlib. Update cardlib to open it."))
    check_format(data)
    return {name: data[name] for name in FIELDS} | {"name": read_name(data["name"])}


def unpack(name: str, content: bytes) -> Iterator[tuple[str, HandIn | Refusal]]:
    """A file, or each file of a zip, with what it holds or what is wrong with it."""
    if not content.startswith(b"PK"):
        yield name, _tried(content)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if len(content) <= MOST_ZIPPED else None
    except Exception:  # zipfile has no one error for bad input
        yield name, Unreadable(_("It is damaged, or locked by a password."))
        return
    litter = r"/$|(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)"
    members = [one for one in archive.infolist() if not re.search(litter, one.filename)] if archive else []
    if not archive or len(members) > MOST_FILES:
        yield name, Unreadable(_("A zip may have {mb} MB and {n} files.", mb=MOST_ZIPPED // 10**6, n=MOST_FILES))
    elif not members or "[Content_Types].xml" in archive.namelist():  # an Office document is a zip too
        yield name, _tried(b"PK")
    else:
        for member in members:
            try:
                with archive.open(member) as file:
                    inside = file.read(MOST_BYTES + 1)
            except Exception:
                yield member.filename, Unreadable(_("It is damaged, or locked by a password."))
            else:
                yield member.filename, _tried(inside)


def _tried(content: bytes) -> HandIn | Refusal:
    try:
        return read(content)
    except Refusal as refusal:
        return refusal
