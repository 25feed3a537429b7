"""The teacher's backups, and cautions about the data file."""

from datetime import date
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import backups, cautions, classes, own_lessons
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.lab.common.uploads import upload, uploaded
from cardlib.locale import _, listed, ngettext
from cardlib.paths import data_folder
from cardlib.storage import saves
from cardlib.storage.database import FOUND_EMPTY
from cardlib.widgets.controls import button


class Upload(NamedTuple):
    """A backup that the teacher has chosen, and has yet to confirm."""

    content: bytes
    holds: backups.Contents


def _in_words(holds: backups.Contents) -> str:
    held = [f"{name} ({ngettext('{n} pupil', '{n} pupils', n)})" for name, n in holds.classes]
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
        words.append(_("Lessons are programs that will run on this computer, so restore only a backup that you trust."))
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


class BackupPanel:
    """Downloads a backup, and restores one after saying what it holds."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self._upload: Upload | None = None
        self._replaced_file = ""  # where the last restore put the old data, until the teacher has read that
        own_lessons.unpack_waiting()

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
        """Notices that a backup was restored, and all that is amiss with the data file or its folder."""
        if self._replaced_file:
            news: str | None = _(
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
        if self._upload:
            words = _in_words(self._upload.holds)
            buttons = [
                button(_("Cancel"), "restore", False, data_focus="now"),
                button(_("Replace everything"), "restore", True, class_="cl-danger"),
            ]
        else:
            words = _("A backup is one file with your classes, their work and your own lessons. Keep it private.")
            buttons = [
                button(_("Download a backup"), "backup"),
                upload(_("Restore a backup"), "offer", ".sqlite", backups.MOST_BYTES),
            ]
        return tag(
            "section.cl-panel.cl-stack",
            tag("p", words, role="status"),
            tag("div.cl-row", buttons, data_key=f"backup-{bool(self._upload)}"),
        )
