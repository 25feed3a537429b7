"""The teacher's backups, and cautions about the data file."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import backups, cautions, classes, exports, own_lessons, public, scratch
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.lab.common.uploads import upload, uploaded
from cardlib.locale import _, listed, ngettext
from cardlib.paths import data_folder
from cardlib.storage import saves
from cardlib.storage.database import FOUND_EMPTY
from cardlib.widgets.controls import button, fold
from cardlib.widgets.course.part import among


class Upload(NamedTuple):
    """A backup that the teacher has chosen, and has yet to confirm."""

    read: Callable[[], bytes]  # afresh at each use, since a deletion may have reached a file of the server's
    holds: backups.Contents


def _in_words(holds: backups.Contents) -> str:
    held = [f"{name} ({ngettext('{n} pupil', '{n} pupils', n)})" for _id, name, n in holds.classes]
    if holds.is_one_class:
        return _("This file holds {classes}, from a colleague.", classes=listed(held))
    words = [
        _("This backup holds {classes}.", classes=listed(held)) if held else _("This backup holds no class."),
        _("It will replace all the classes and all the work that are here now."),
    ]
    if holds.lessons:
        words.append(ngettext("It holds {n} lesson.", "It holds {n} lessons.", holds.lessons))
    if holds.other_files:
        words.append(
            ngettext("It holds {n} other file for lessons.", "It holds {n} other files for lessons.", holds.other_files)
        )
    if holds.lessons or holds.other_files:
        words.append(_("Lessons are programs that cardlib will run, so restore only a backup that you trust."))
        aside = data_folder() / own_lessons.SET_ASIDE
        words.append(_("Your lessons stay, but any that it replaces are moved to {path}.", path=aside))
    else:
        words.append(_("It holds no lesson, and yours stay as they are."))
    if holds.lacking:
        words.append(
            ngettext(
                "It uses lesson {list} without holding it. A lesson here with that number will be taken for it.",
                "It uses lessons {list} without holding them. Lessons here with those numbers will be taken for them.",
                len(holds.lacking),
                list=listed(list(map(str, holds.lacking))),
            )
        )
    return " ".join(words)


def _read_kept(name: object) -> bytes:
    kept = {path.name: path for path in scratch.kept_copies()}
    return kept[among(name, list(kept))].read_bytes()


class BackupPanel:
    """Downloads a backup, and restores one after saying what it holds."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self._upload: Upload | None = None
        self._replaced_file = ""  # where the last restore put the old data, until the teacher has read that
        own_lessons.unpack_waiting()

    def do_hand_over(self, class_id: Any) -> None:
        public.refuse_cover()
        group = self.screen.group
        content = backups.of_one_class(among(class_id, [group.id]))
        self.screen.download(exports.file_name("cardlib", group.name, "sqlite"), content, backups.MIME)

    def do_backup(self, _value: Any) -> None:
        public.refuse_cover()
        self.screen.download(f"cardlib-{date.today()}.sqlite", backups.make(), backups.MIME)

    def _offer(self, read: Callable[[], bytes]) -> None:
        public.refuse_cover()
        self._upload = None  # so that an earlier file cannot be confirmed if this one is refused
        self._upload = Upload(read, backups.contents(read()))

    def do_offer(self, file: Any) -> None:
        self._offer(lambda: uploaded(file))

    def do_offer_kept(self, name: Any) -> None:
        self._offer(lambda: _read_kept(name))

    def do_restore(self, confirmed: Any) -> None:
        chosen, self._upload = self._upload, None
        if chosen and confirmed is True and not chosen.holds.is_one_class:
            self._replaced_file = str(backups.restore(chosen.read()))
            self.screen.turn_to(classes.in_use() or next(iter(classes.every()), None))

    def do_add_class(self, class_id: Any) -> None:
        if chosen := self._upload:
            added = backups.add_class(chosen.read(), among(class_id, [id for id, *_rest in chosen.holds.classes]))
            self._upload = None
            self.screen.turn_to(classes.find(added))

    def do_noted(self, _value: Any) -> None:
        self._replaced_file = ""
        saves.keep(saves.EVERYONE, FOUND_EMPTY, False)

    def cautions(self) -> Markup:
        """Notices that a backup was restored, and all that is amiss with the data file or its folder."""
        news: str | None
        if self._replaced_file and public.address():
            news = _("The backup is restored. What was here before is under “The server’s own backups” for a week.")
        elif self._replaced_file:
            news = _(
                "The backup is restored. What was here before is kept in {path}, until you delete that file.",
                path=self._replaced_file,
            )
        else:
            news = cautions.found_empty()
        return join(
            news and tag("div.cl-note.cl-row.cl-caution", tag("p", news), button(_("Got it"), "noted"), role="status"),
            [tag("p.cl-note.cl-caution", caution) for caution in cautions.standing()],
        )

    def draw(self) -> Markup:
        if public.is_cover():
            return tag("p.cl-soft", _("Backups are for the class’s own teacher."))
        return tag("section.cl-panel.cl-stack", _choice(self._upload.holds) if self._upload else _ways())


def _ways() -> list[Markup | None]:
    words = _("A backup is one file with your classes, their work and your own lessons. Keep it private.")
    restore = upload(_("Restore a backup"), "offer", ".sqlite", backups.MOST_BYTES)
    buttons = tag("div.cl-row", button(_("Download a backup"), "backup"), restore, data_key="ways")
    return [tag("p", words, role="status"), buttons, _kept() if public.address() else None]


def _choice(holds: backups.Contents) -> list[Markup]:
    words = tag("p", _in_words(holds), role="status")
    cancel = button(_("Cancel"), "restore", False, data_focus="now")
    if holds.is_one_class:
        return [words, _adding(holds), tag("div.cl-row", cancel, data_key="choice")]
    replace = button(_("Replace everything"), "restore", True, class_="cl-danger")
    return [words, tag("div.cl-row", cancel, replace, data_key="choice"), _adding(holds)]


def _adding(holds: backups.Contents) -> Markup:
    buttons = [button(_("Add {name} to my classes", name=name), "add_class", id) for id, name, _size in holds.classes]
    words = _("Adding a class replaces nothing. It brings its work and marks, but no lesson, pass or unfinished game.")
    return join(bool(buttons) and [tag("p", words), tag("div.cl-row", buttons, data_key="adding")])


def _kept() -> Markup:
    labels = {path: str(day) for day, path in scratch.dailies().items()}
    for path in reversed(scratch.before_restores()):
        labels[path] = _("Before the restore of {time}", time=f"{scratch.restored_at(path):%Y-%m-%d %H:%M:%S}")
    buttons = [button(label, "offer_kept", path.name) for path, label in labels.items()]
    body = tag("p", _("One is made each day. Choose one to see what it holds.")), tag("div.cl-row", buttons)
    return fold(_("The server’s own backups"), body, data_key="kept")
