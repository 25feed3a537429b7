"""Reading the files that pupils hand in: one by one, or in zips among photographs and other documents."""

import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from cardlib.errors import Refusal, Unreadable
from cardlib.locale import _
from cardlib.paths import data_folder
from cardlib.storage.hand_in import FORMAT, Damaged, HandIn, check_format, check_size
from cardlib.storage.names import read_name

MB = 1_000_000
MOST_ZIPPED = 500 * MB  # one zip
MOST_UNPACKED = 2000 * MB  # all that is in a zip, and in the zips inside it
MOST_FILES = 5000  # likewise; and the files that are dropped together
MOST_DEPTH = 4  # zips, each inside the last
MOST_HELD = 2 * MB  # of one file, in memory
KEPT_FREE = 50 * MB  # on the disk, so that pupils can go on saving
START = 1000  # bytes, from which a file's sort is told

FIELDS = ("name", "origin", "set", "lesson", "guess", "questions", "pieces")
ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".numbers", ".key", ".ggb", ".sb3")
OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz")
_ENCRYPTED, _UTF_8 = 0x1, 0x800  # the flags of a zip's member

Found = tuple[str, HandIn | Refusal]  # a file's path, and what it holds or what is wrong with it


class OtherFile(Refusal):
    """A photograph or a document, which nobody took for a hand-in."""


class PastLimit(Unreadable):
    """A zip that holds too much."""


class DamagedZip(Unreadable):
    def __init__(self) -> None:
        super().__init__(_("It is damaged. Download it or ask for it again."))


class OtherArchive(Unreadable):
    def __init__(self) -> None:
        super().__init__(_("It is not an ordinary zip. Unpack it, and drop its folder here."))


class TooManyFiles(PastLimit):
    def __init__(self) -> None:
        super().__init__(_("That is more than {n} files. Drop fewer at a time.", n=MOST_FILES))


class NoRoomToOpen(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no room to open it: the disk is full. Free some space and drop it again."))


class Spool(tempfile.SpooledTemporaryFile[bytes]):
    """Room for a file of this size. A large one lies in the data folder with no name, so a kill leaves nothing."""

    def __init__(self, size: int) -> None:
        super().__init__(MOST_HELD, dir=str(data_folder()))
        if size > MOST_HELD and shutil.disk_usage(data_folder()).free < size + KEPT_FREE:
            self.close()
            raise NoRoomToOpen

    def write(self, content: Any) -> int:
        try:
            written = super().write(content)
            self.flush()
        except OSError:
            raise NoRoomToOpen from None
        return written

    def read(self, size: int = -1, /) -> bytes:
        if size > MOST_HELD:  # only a zip's list of files is asked for in one piece, before they can be counted
            raise TooManyFiles
        return super().read(size)

    def close(self) -> None:
        with suppress(OSError):  # a write that failed is tried again on closing
            super().close()


def read(content: bytes) -> HandIn:
    check_size(len(content))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if _says_hand_in(content) or not content:
            raise Damaged from None
        data = None
    if not isinstance(data, dict) or data.get("cardlib") != "hand-in":
        raise Unreadable(_("It is not a file saved by “Hand in”."))
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Unreadable(_("It comes from a newer cardlib. Update cardlib to open it."))
    check_format(data)
    return {name: data[name] for name in FIELDS if name in data} | {"name": read_name(data["name"])}


def is_litter(path: str) -> bool:
    """Whether a file is one that macOS or Windows leaves in folders, unseen."""
    return bool(re.search(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)", path))


def check_start(path: str, start: bytes, size: int) -> None:
    """Refuse a file whose name, first bytes and size show that the rest is not worth reading."""
    name = path.rpartition("/")[2].lower()
    if _is_zip(name, start):
        if size > MOST_ZIPPED:
            raise Unreadable(_("A zip may have {mb} MB. Unpack it, and drop its folder here.", mb=MOST_ZIPPED // MB))
    elif name.endswith(OTHER_ARCHIVES):
        raise OtherArchive
    elif ".json" in name or _says_hand_in(start):
        check_size(size)
    elif name.endswith(".zip"):
        raise DamagedZip
    else:
        raise OtherFile


def unpack(path: str, file: Spool) -> Iterator[Found]:
    """A file that has passed `check_start`, or each file in it and in its zips, as `all.zip/Sam/work.zip/a.json`."""
    try:
        yield from _Unpacking().file(path, file, depth=0)
    except Refusal as refusal:
        yield path, refusal


def _is_zip(path: str, start: bytes) -> bool:
    return start.startswith((b"PK\3\4", b"PK\5\6")) and not path.lower().endswith(ZIPPED_DOCUMENTS)


def _says_hand_in(content: bytes) -> bool:
    return b'"hand-in"' in content[:START].replace(b"\0", b"")  # an editor may have saved it as UTF-16


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF_8:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # zipfile has no one error for bad input
        raise DamagedZip from None


class _Unpacking:
    """One dropped file. The limits hold for it and all the zips inside it together."""

    def __init__(self) -> None:
        self.files = 0
        self.size = 0

    def file(self, path: str, file: Spool, depth: int) -> Iterator[Found]:
        """`depth` is the number of zips around it."""
        file.seek(0)
        start = file.read(START)
        if _is_zip(path, start):
            yield from self._zip(path, file, depth + 1)
        else:
            yield path, read(start + file.read())

    def _zip(self, path: str, file: Spool, depth: int) -> Iterator[Found]:
        if depth > MOST_DEPTH:
            raise PastLimit(_("It has zips inside zips, more than {n} deep.", n=MOST_DEPTH))
        with _reading_zip():
            archive = zipfile.ZipFile(file)
        for name, member in self._members(archive):
            try:
                yield from self._member(f"{path}/{name}", archive, member, depth)
            except Refusal as refusal:
                if isinstance(refusal, PastLimit) and depth > 1:  # one pupil's zip is named once, and the rest load
                    raise
                yield f"{path}/{name}", refusal

    def _members(self, archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
        """Its files and their names. The sizes that it states can be trusted, as zipfile gives no more than those."""
        named = ((_name_of(member), member) for member in archive.infolist())
        members = [(name, member) for name, member in named if not (name.endswith("/") or is_litter(name))]
        files, size = self.files + len(members), self.size + sum(member.file_size for _name, member in members)
        if not members:
            raise OtherFile
        if files > MOST_FILES:
            raise TooManyFiles
        if size > MOST_UNPACKED:
            raise PastLimit(_("Unpacked, that would be more than {mb} MB.", mb=MOST_UNPACKED // MB))
        if all(member.flag_bits & _ENCRYPTED for _name, member in members):
            raise Unreadable(_("It is locked by a password. Unpack it, and drop its folder here."))
        self.files, self.size = files, size
        return members

    def _member(self, path: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int) -> Iterator[Found]:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OtherArchive  # zipfile unpacks the other kinds with no bound on memory
        with _reading_zip(), archive.open(member) as packed:
            check_start(path, packed.read(START), member.file_size)
        with closing(Spool(member.file_size)) as copy:
            with _reading_zip(), archive.open(member) as packed:
                shutil.copyfileobj(packed, copy)
            yield from self.file(path, copy, depth)
