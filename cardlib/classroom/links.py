"""The pictures and other files to which a notebook or a Markdown page links."""

import html
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup

from cardlib.locale import LANGUAGES

PAGES = (".ipynb", ".md")  # a link to one of these leads to its page, and never to the file
_LINK = re.compile(
    r"""<(?P<tag>a|img|audio|video|source|iframe|embed)\b[^<>]*?\s(?:src|href)\s*=\s*"""
    r"""(?P<address>"[^"]*"|'[^']*'|[^\s>]+)""",
    re.IGNORECASE,
)


class Link(NamedTuple):
    tag: str
    address: str

    @property
    def name(self) -> str:
        """The path from the page's own folder, or "" if it leads to another site or stays on the page."""
        is_elsewhere = re.match(r"[a-z][a-z0-9+.-]+:|//", self.address, re.IGNORECASE)
        return "" if is_elsewhere else unquote(re.split("[?#]", self.address)[0])

    def file(self, folder: Path) -> Path | None:
        """None for a page, and for what is missing, hidden, or outside the folder that holds `en` and `fr`."""
        if not self.name or not os.path.isfile(folder / self.name):
            return None
        root = next((each.parent for each in (folder, *folder.parents) if each.name in LANGUAGES), folder).resolve()
        path = (folder / self.name).resolve()
        if not path.is_relative_to(root) or path.suffix.lower() in PAGES:
            return None
        return None if any(part.startswith(".") for part in path.relative_to(root).parts) else path


def _link(found: re.Match[str]) -> Link:
    return Link(found["tag"].lower(), html.unescape(found["address"].strip("\"'")))


def links_in(page: str) -> Iterator[Link]:
    return map(_link, _LINK.finditer(page))


def relinked(page: Markup, folder: Path, address_of: Callable[[Path], str]) -> Markup:
    """HTML from `folder`, with a new address for each file that it may show."""

    def relink(found: re.Match[str]) -> str:
        if not (path := (link := _link(found)).file(folder)):
            return found[0]
        fragment = urlsplit(link.address).fragment  # such as a PDF's page
        address = address_of(path) + (f"#{fragment}" if fragment else "")
        return f'{found[0].removesuffix(found["address"])}"{html.escape(address)}"'

    return Markup(_LINK.sub(relink, str(page)))


def with_attachments(cell: Mapping[str, Any]) -> str:
    """A cell's text, with each picture that was pasted into it in place of its name."""
    text = "".join(cell["source"])
    attachments = cell.get("attachments") or {}
    for name in sorted(attachments, key=len, reverse=True):  # one name may start another
        for kind, content in attachments[name].items():
            address = f"data:{kind};base64,{''.join(''.join(content).split())}"
            for written in (name, quote(name)):
                text = text.replace(f"attachment:{written}", address)
    return text
