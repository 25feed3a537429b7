"""The teacher's backups, and cautions about the data file."""

from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import backups, cautions, classes
from cardlib.classroom.screens.desk import Desk
from cardlib.locale import _, listed, ngettext
from cardlib.storage import saves
from cardlib.storage.database import FOUND_EMPTY
from cardlib.widgets.controls import button
from cardlib.widgets.uploads import upload, uploaded


class Keeping(Desk):
    styles = ("../../widgets/uploads.css",)
    _offered: tuple[bytes, list[tuple[str, int]]] | None = None  # a backup and its classes, until it is confirmed
    _set_aside = ""  # the path of what the last restore replaced

    def do_backup(self, _value: Any) -> None:
        self.download(f"cardlib-{date.today()}.sqlite", backups.make(), backups.MIME)

    def do_offer(self, file: Any) -> None:
        self._offered = None
        self._offered = uploaded(file), backups.contents(uploaded(file))

    def do_restore(self, confirmed: Any) -> None:
        offered, self._offered = self._offered, None
        if offered and confirmed is True:
            self._set_aside = str(backups.restore(offered[0]))
            self.turn_to(classes.in_use() or next(iter(classes.every()), None))

    def do_noted(self, _value: Any) -> None:
        self._set_aside = ""
        saves.keep(saves.EVERYONE, FOUND_EMPTY, False)

    def cautions(self) -> Markup:
        restored = self._set_aside and _(
            "The backup is restored. What was here before is kept in {path}, until you delete that file.",
            path=self._set_aside,
        )
        news, unsafe = restored or cautions.found_empty(), cautions.unsafe_folder()
        return join(
            news and tag("div.cl-note.cl-row.cl-caution", tag("p", news), button(_("Got it"), "noted"), role="status"),
            unsafe and tag("p.cl-note.cl-caution", unsafe),
        )

    def backups(self) -> Markup:
        if self._offered:
            held = [f"{name} ({ngettext('{n} pupil', '{n} pupils', n)})" for name, n in self._offered[1]]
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
            tag("div.cl-row", buttons, data_key=f"backup-{bool(self._offered)}"),
        )
