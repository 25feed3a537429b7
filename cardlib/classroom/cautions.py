"""What a teacher should know about the data file before relying on it."""

import re
from functools import cache
from pathlib import Path, PurePath

from cardlib.classroom import moving, own_lessons
from cardlib.locale import _
from cardlib.storage import saves
from cardlib.storage.database import FOUND_EMPTY, database

_SYNCED = re.compile(
    r"(onedrive|dropbox|google ?drive|nextcloud|owncloud)( ?[-(].*)?"
    r"|my drive|mon drive|icloud ?drive|mobile documents|cloudstorage|box sync",
    re.IGNORECASE,
)
_SYNC_MARKS = (".dropbox.cache", ".stfolder", ".tmp.drivedownload")  # in the top folder of Dropbox, Syncthing, Drive
_NETWORK = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|afs|webdav|davfs|ceph|fuse\.(sshfs|rclone|gvfsd-fuse|glusterfs)")


def is_synced(folder: PurePath) -> bool:
    """Judged by the names and marks that the common services use."""
    if any(map(_SYNCED.fullmatch, folder.parts)):
        return True
    for above in map(Path, (folder, *folder.parents)):
        marks = [above / mark for mark in _SYNC_MARKS]
        if above.name in ("Desktop", "Documents"):  # which iCloud may keep, under their usual paths
            marks.append(above.parent / "Library/Mobile Documents/com~apple~CloudDocs" / above.name)
        try:
            if any(mark.exists() for mark in marks):
                return True
        except OSError:
            continue
    return False


def is_remote(folder: PurePath) -> bool:
    """Give it a resolved path: on Windows that turns a mapped drive into its share."""
    if re.match(r"\\\\(?![?.]\\(?!UNC))", folder.drive):
        return True
    import psutil

    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return bool(nearest and (_NETWORK.fullmatch(nearest.fstype) or "remote" in nearest.opts.split(",")))


@cache
def _is_unsafe(folder: Path) -> bool:
    return is_synced(folder) or is_remote(folder)


def unsafe_folder() -> str:
    folder = database().path.parent
    message = _(
        "{path} is a network or synced folder, where the data file can be damaged. Download a backup, start cardlib "
        "with --data and a folder on this computer, and restore the backup there."
    )
    return message.format(path=folder) if _is_unsafe(folder) else ""


def found_empty() -> str:
    message = _("{path} was empty, so cardlib has started afresh. If it should hold your classes, restore a backup.")
    return message.format(path=database().path) if saves.recall(saves.EVERYONE, FOUND_EMPTY) else ""


def standing() -> list[str]:
    """Those that are shown for as long as they are true."""
    return [caution for caution in (unsafe_folder(), *moving.cautions(), own_lessons.caution()) if caution]


def cautions() -> list[str]:
    return [caution for caution in (found_empty(), *standing()) if caution]
