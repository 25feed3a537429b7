"""Getting hand-ins out of the files, zips and folders that a teacher drops."""

import errno
import io
import json
import shutil
import tempfile
import tracemalloc
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlib.classroom import classes, handins
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.sets import dropping
from cardlib.errors import Refusal
from cardlib.storage import hand_in
from tests.driving import TOKEN, press, show
from tests.sets.files import photograph, work_of, zip_of

RELEASED = Path(__file__).with_name("hand-in-1.json").read_bytes()
SAM = work_of("Sam")


class Tray(ClassScreen):
    """A drop zone alone. `got` has each path's pupil, or what is wrong with it."""

    def __init__(self):
        self.got, self.told, self.bytes_sent = {}, [], 0
        self.zone = dropping.DropZone(self, self.take)
        super().__init__([self.zone])

    def take(self, path, work):
        self.got[path] = str(work) if isinstance(work, Refusal) else work["name"]

    def send(self, message, buffers=None):
        self.told.append(message)

    def draw(self):
        return self.zone.draw()

    def pieces(self, files):
        """Send files as uploads.js does, stopping after each piece."""
        for place, (name, content) in enumerate(files.items()):
            about = {"name": name, "size": len(content), "place": place, "files": len(files)}
            at, wanted = 0, dropping.FIRST_PIECE + 1
            while wanted is not None:
                self.told.clear()
                piece = content[at : at + wanted]
                press(self, "hand_ins", about | {"at": at, "more": place < len(files) - 1}, piece)
                at, self.bytes_sent = at + len(piece), self.bytes_sent + len(piece)
                if self.told[-1].get("refused"):
                    return
                wanted = next((one["piece"]["bytes"] for one in self.told if "piece" in one), None)
                yield

    def drop(self, files):
        list(self.pieces(files))
        return self.got


@pytest.fixture
def tray():
    classes.create("5B").use()
    return show(Tray())


def large(size=3_000_000):
    return {"all.zip": zip_of({"a.jpg": photograph(size), "Sam.json": SAM})}


def test_a_zip_of_zips_is_reported_by_paths(tray):
    inner = zip_of({"maths/Zoé.json": work_of("Zoé"), "cut.json": SAM[:60], "p.jpg": photograph()})
    essay = zip_of({"[Content_Types].xml": "", "word/document.xml": ""})
    moodle = {"Zoé_7/work.zip": inner, "Sam_8\\Sam.json": SAM, "Sam_8/essay.docx": essay, "Kim_9/": ""}
    litter = {"__MACOSX/._work.zip": "x", "Sam_8/Thumbs.db": "x"}
    assert tray.drop({"all.zip": zip_of(moodle | litter | {"empty.zip": zip_of({})}), "5B/.DS_Store": b"x"}) == {
        "all.zip/Zoé_7/work.zip/maths/Zoé.json": "Zoé",
        "all.zip/Zoé_7/work.zip/cut.json": str(hand_in.Damaged()),
        "all.zip/Sam_8/Sam.json": "Sam",
    }
    others = {"all.zip/Zoé_7/work.zip/p.jpg", "all.zip/Sam_8/essay.docx", "all.zip/empty.zip"}
    assert tray.zone.passed_over == others


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_that_a_zip_does_not_mark_as_unicode_is_read(tray, encoding):
    name = "Zoé".encode(encoding)
    content = zip_of({"X" * len(name) + "/a.json": SAM}).replace(b"X" * len(name) + b"/", name + b"/")
    assert tray.drop({"all.zip": content}) == {"all.zip/Zoé/a.json": "Sam"}


def test_photographs_get_one_line_and_are_not_uploaded_whole(tray):
    folder = {f"5B/<b>{n}.jpg": photograph(2_000_000) for n in range(3)} | {"5B/Sam/a.json": SAM}
    assert tray.drop(folder) == {"5B/Sam/a.json": "Sam"} and tray.bytes_sent < 200_000
    assert "3 photographs and other files were passed over" in tray.html and "5B/&lt;b&gt;2.jpg" in tray.html
    tray.zone.clear()
    assert "passed over" not in tray.draw()


def test_each_bad_file_is_named_and_the_rest_load(tray):
    def edited(**changes):
        return json.dumps(json.loads(SAM) | changes).encode()

    locked = bytearray(zip_of({"a.json": SAM}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    bad = {
        "cut.json": (SAM[:80], "damaged"),
        "cut.txt": (SAM[:80].decode().encode("utf-16"), "damaged"),
        "empty.json.txt": (b"", "damaged"),
        "half.json": (edited(name="\ud800"), "damaged"),
        "origin.json": (edited(origin=[]), "damaged"),
        "paper.json": (b"%PDF-1.7\xff", "not a file saved"),
        "deep.json": (b"[" * 10**5, "not a file saved"),
        "notebook.JSON": (b'{"cells": []}', "not a file saved"),
        "newer.json": (edited(format=2), "newer cardlib"),
        "big.json": (b" " * 20_000_000, "too big"),
        "cut.zip": (zip_of({"a.json": SAM})[:90], "damaged"),
        "page.zip": (b"<html>Please sign in", "damaged"),
        "locked.zip": (bytes(locked), "password"),
        "all.7z": (b"7z", "not an ordinary zip"),
    }
    files = {name: content for name, (content, _why) in bad.items()} | {"Sam.json": SAM}
    got = tray.drop(files | {"all.zip": zip_of(files)})
    for folder in ("", "all.zip/"):
        assert [name for name, (_content, why) in bad.items() if why not in got[folder + name]] == []
        assert got[folder + "Sam.json"] == "Sam"


def test_a_file_that_is_damaged_inside_its_zip_is_named(tray):
    content = zip_of({"a.json": work_of("Kim"), "b.json": SAM}, zipfile.ZIP_STORED).replace(b"Kim", b"Tim")
    assert tray.drop({"all.zip": content}) == {"all.zip/a.json": str(handins.DamagedZip()), "all.zip/b.json": "Sam"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_is_the_same_file(tray, encoding):
    again = json.dumps(json.loads(RELEASED), indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert handins.read(again) == handins.read(RELEASED)
    assert tray.drop({"a.json.txt": again}) == {"a.json.txt": "Zoé"}


def test_format_1_of_the_file_is_read():
    work = handins.read(RELEASED)
    assert (work["name"], work["lesson"], work["questions"][0]["steps"][0][:2]) == ("Zoé", 4, ["answer", "=1+1"])
    assert list(work) == ["name", "set", "lesson", "guess", "questions", "pieces"]


def test_a_file_says_which_browser_it_came_from_and_keeps_the_token_secret():
    files = [hand_in.write("Emma", "work", browser=token, lesson=4)[1] for token in (TOKEN, TOKEN, "cd" * 16)]
    first, again, other = (handins.read(content)["origin"] for content in files)
    assert first == again != other and first not in TOKEN and TOKEN.encode() not in files[0]


def nested(depth, width=1):
    content = zip_of({"a.json": SAM})
    for _level in range(depth - 1):
        content = zip_of({f"{n}.zip": content for n in range(width)})
    return content


def test_a_zip_past_a_limit_is_named_once_and_the_rest_load(tray):
    bomb = bytearray(zip_of({"a.json": SAM}))
    size = bomb.index(b"PK\1\2") + 24
    bomb[size : size + 4] = (handins.MOST_UNPACKED + 1).to_bytes(4, "little")
    inside = {
        "deep.zip": nested(6, width=4),
        "bomb.zip": bytes(bomb),
        "many.zip": zip_of({str(n): "" for n in range(handins.MOST_FILES)}),
        "bzip2.zip": zip_of({"a.json": SAM}, zipfile.ZIP_BZIP2),
        "fits.zip": nested(handins.MOST_DEPTH - 1),
    }
    deep, unpacked, many, method, fits = tray.drop({"all.zip": zip_of(inside)}).values()
    assert "more than 4 deep" in deep and "more than 2000 MB" in unpacked and "more than 5000 files" in many
    assert "not an ordinary zip" in method and fits == "Sam"


def test_the_limits_hold_for_all_the_zips_in_a_zip_together(tray, monkeypatch):
    monkeypatch.setattr(handins, "MOST_FILES", 20)
    got = list(tray.drop({"all.zip": nested(3, width=5)}).values())
    assert got.count("Sam") < 10 and "more than 20 files" in got[-1]


def test_a_vast_list_of_files_is_not_read(tray, monkeypatch):
    content = zip_of({f"{n:0500}": "" for n in range(4500)})
    monkeypatch.setattr(zipfile, "ZipInfo", None)
    assert "more than 5000 files" in tray.drop({"all.zip": content})["all.zip"]


def test_too_much_is_refused_at_its_first_piece(tray):
    press(tray, "hand_ins", {"name": "a.zip", "at": 0, "size": handins.MOST_ZIPPED + 1}, zip_of({}))
    assert "may have 500 MB" in tray.got["a.zip"]
    assert "more than 5000 files" in press(tray, "hand_ins", {"name": "a", "at": 0, "files": 5001}, SAM)
    assert not any("piece" in message for message in tray.told)


def test_a_large_zip_is_not_held_in_memory_nor_under_a_name(tray, data_folder):
    files = {"outer.zip": zip_of(large(30_000_000), zipfile.ZIP_STORED)}
    tray.drop({"first.json": SAM})
    before = set(data_folder.iterdir())
    tracemalloc.start()
    for _piece in tray.pieces(files):
        assert set(data_folder.iterdir()) == before
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert tray.got["outer.zip/all.zip/Sam.json"] == "Sam" and peak < 10_000_000


def test_progress_is_shown_until_the_end(tray):
    pieces = tray.pieces({"a.json": SAM} | large())
    next(pieces), next(pieces), next(pieces)
    assert "Reading file 2 of 2: all.zip" in tray.draw() and '<progress max="2" value="1.35' in tray.draw()
    list(pieces)
    assert "Reading" not in tray.html


def test_a_long_zip_is_read_in_turns_unless_it_came_whole(tray, monkeypatch):
    monkeypatch.setattr(dropping, "TURN", -1)
    content = zip_of({f"{n}.json": SAM for n in range(3)})
    assert [len(tray.got) for _piece in tray.pieces({"all.zip": content})] == [1, 2, 3, 3]
    press(tray, "hand_ins", {"name": "whole.zip"}, content)
    assert len(tray.got) == 6


def test_a_whole_file_with_more_to_come_puts_off_the_redraw(tray):
    assert "passed over" not in press(tray, "hand_ins", {"name": "a.jpg", "more": True}, photograph())
    assert "2 photographs" in press(tray, "hand_ins", {"name": "b.jpg"}, photograph())


@pytest.mark.parametrize("cause", ["stop", "another class"])
@pytest.mark.parametrize("files", [large(), {"a.jpg": b"", "b.json": SAM}], ids=["in a file", "between files"])
def test_nothing_more_is_taken_after_a_stop_or_a_change_of_class(tray, cause, files):
    next(pieces := tray.pieces(files))
    if cause == "stop":
        press(tray, "stop_hand_ins")
    else:
        tray.turn_to(classes.create("6A"))
    list(pieces)
    assert not tray.got and "Stopped before all" in tray.html and "Reading" not in tray.html
    assert list(tray.drop(files).values()) == ["Sam"]


@pytest.mark.parametrize(("at", "content"), [(100, b""), (200, b"lost one"), (100, b"x" * 10**7)], ids=range(3))
def test_a_piece_that_does_not_fit_names_its_file(tray, at, content):
    about = {"name": "all.zip", "size": 3_000_000}
    press(tray, "hand_ins", about | {"at": 0}, large()["all.zip"][:100])
    press(tray, "hand_ins", about | {"at": at}, content)
    assert "could not read all of it" in tray.got["all.zip"] and "Reading" not in tray.html


@pytest.mark.parametrize("value", [None, "all.zip", {"name": [], "at": "x", "size": -1, "files": None}])
def test_nonsense_is_no_fault(tray, value):
    assert "passed over" in press(tray, "hand_ins", value)


def test_a_disk_with_no_room_says_so_at_once(tray, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=handins.KEPT_FREE))
    got = tray.drop(large() | {"a.json": SAM})
    assert "disk is full" in got["all.zip"] and got["a.json"] == "Sam" and tray.bytes_sent < 100_000


def test_a_disk_that_fills_up_says_so(tray, monkeypatch):
    class Full(io.BytesIO):
        def write(self, _content):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_options: Full())
    small = zip_of({"inner.zip": zip_of({"a.bmp": bytes(3_000_000)}, zipfile.ZIP_STORED), "a.json": SAM})
    outer, inner, rest = tray.drop(large() | {"small.zip": small}).values()
    assert "disk is full" in outer and "disk is full" in inner and rest == "Sam"
