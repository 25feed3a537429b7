"""Whether this is a school's server, at a public address, where everyone but a stranger is known by name.

The server tells its kernels through these variables.
"""

import os
import re
from urllib.parse import urlsplit

from cardlib.errors import Refusal
from cardlib.locale import _

URL = "CARDLIB_URL"
ACCOUNT = "CARDLIB_ACCOUNT"  # of a teacher's page on a hub: OWNER or COVER
OWNER, COVER = "owner", "cover"
_ADDRESS = re.compile(r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d{1,5})?(/[\w@%~-][\w.@%~-]*)*/?", re.ASCII)


def address() -> str:
    """Of the home page. Empty on a laptop."""
    return os.environ.get(URL, "")


def path() -> str:
    """With which every page's path starts, on a laptop too."""
    return urlsplit(address()).path or "/"


def read_address(typed: str) -> str:
    if not _ADDRESS.fullmatch(typed):
        raise Refusal(_("The address must be HTTPS, with a plain path, such as https://maths.example.org/lee/."))
    return typed.removesuffix("/") + "/"


def account() -> str:
    return os.environ.get(ACCOUNT, "")


def is_cover() -> bool:
    return account() == COVER


def refuse_cover() -> None:
    if is_cover():
        raise Refusal(_("Only the class’s own teacher can do that."))
