"""The teacher's backups, and cautions about the data file."""

from datetime import date
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import backups, cautions, classes
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.locale import _, listed, ngettext
from cardlib.storage import saves
from cardlib.storage.database import FOUND_EMPTY
from cardlib.widgets.controls import button
from cardlib.widgets.uploads import upload, uploaded


class Upload(NamedTuple):
    """A backup that the teacher has chosen, and has yet to confirm."""

    content: bytes
    classes: list[tuple[str, int]]  # each one's name, and how many pupils it has


class BackupPanel:
    """Downloads a backup, and restores one after saying what it holds."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self._upload: Upload | None = None
        self._replaced_file = ""  # where the last restore put the old data, until the teacher has read that

    def do_backup(self, _value: Any) -> None:
        self.screen.download(f"cardlib-{date.today()}.sqlite", backups.make(), backups.MIME)

    def do_offer(self, file: Any) -> None:
        self._upload = None  # so that an earlier file cannot be confirmed if this one is refused
        content = uploaded(file)
        self._upload = Upload(content, backups.contents(content))

    def do_restore(self, confirmed: Any) -> None:
        chosen, self._upload = self._upload, None
        if chosen and confirmed is True:
            self._replaced_file = str(backups.restore(chosen.content))
            self.screen.turn_to(classes.in_use() or next(iter(classes.every()), None))

    def do_noted(self, _value: Any) -> None:
        self._replaced_file = ""
        saves.keep(saves.EVERYONE, FOUND_EMPTY, False)

    def cautions(self) -> Markup:
        """Notices that a backup was restored, that the data file was found empty, or that its folder is unsafe."""
        if self._replaced_file:
            news: str | None = _(
                "The backup is restored. What was here before is kept in {path}, until you delete that file.",
                path=self._replaced_file,
            )
        else:
            news = cautions.found_empty()
        unsafe = cautions.unsafe_folder()
        return join(
            news and tag("div.cl-note.cl-row.cl-caution", tag("p", news), button(_("Got it"), "noted"), role="status"),
            unsafe and tag("p.cl-note.cl-caution", unsafe),
        )

    def draw(self) -> Markup:
        if self._upload:
            held = [f"{name} ({ngettext('{n} pupil', '{n} pupils', n)})" for name, n in self._upload.classes]
            words = (
                _("This backup holds {classes}.", classes=listed(held)) if held else _("This backup holds no class.")
            )
            words += " " + _("It will replace all the classes and all the work that are here now.")
            buttons = [
                button(_("Cancel"), "restore", False, data_focus="now"),
                button(_("Replace everything"), "restore", True, class_="cl-danger"),
            ]
        else:
            words = _("A backup is one file with all your classes and their work. Keep it somewhere private.")
            buttons = [
                button(_("Download a backup"), "backup"),
                upload(_("Restore a backup"), "offer", ".sqlite", backups.MOST_BYTES),
            ]
        return tag(
            "section.cl-panel.cl-stack",
            tag("p", words, role="status"),
            tag("div.cl-row", buttons, data_key=f"backup-{bool(self._upload)}"),
        )
