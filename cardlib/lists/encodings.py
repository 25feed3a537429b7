"""Bytes to text, for files that do not say how they were saved."""

from typing import Any

from cardlib.locale import LANGUAGES

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = (*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949", "gb18030", "big5")
# Excel's Macintosh and MS-DOS; and Latin-5, without which chardet takes Turkish for Icelandic.
_OTHERS = ("mac_roman", "cp850", "iso8859-9")
_FAVOUR = 1.3


def _likelihood(reading: Any) -> float:
    """A few names say little, so a close call goes to what our users have. Otherwise Lefèvre may become Lefčvre."""
    likelihood: float = reading["confidence"]
    if reading["encoding"] in ("cp1252", "cp1254"):  # Western Windows, and the Turkish that differs by a few letters
        likelihood *= _FAVOUR
    if reading["language"] in LANGUAGES:
        likelihood *= _FAVOUR
    return likelihood


def decode(content: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed."""
    import chardet  # its tables take 40 MB, which a kernel that reads no file is spared

    readings = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=_UNICODE + _WINDOWS + _OTHERS,
    )
    encoding = max(readings, key=_likelihood)["encoding"] or "utf-8"  # it names none if there are control characters
    return content.decode(encoding, "replace"), encoding not in _UNICODE
