"""A name that is fit to keep: for a pupil, a class or a group."""

import unicodedata

from cardlib.errors import Refusal
from cardlib.locale import _

LONGEST_NAME = 80
JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two invisible characters


def read_name(typed: object, longest: int = LONGEST_NAME) -> str:
    """A name in any script, tidied. It must show something, and cannot turn the text around it backwards."""
    too_long = _("A name can have {n} characters at most.", n=longest)
    text = typed if isinstance(typed, str) else ""
    if len(text) > 10 * longest:
        raise Refusal(too_long)
    words = unicodedata.normalize("NFC", " ".join(text.split()))
    kept = "".join(c for c in words if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join(kept.split())
    if len(name) > longest:
        raise Refusal(too_long)
    if not any(unicodedata.category(c)[0] in "LNS" for c in name):
        raise Refusal(_("A name needs at least one letter."))
    return name
