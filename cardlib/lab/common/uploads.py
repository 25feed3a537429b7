"""Choosing a file. A screen that does names `uploads.css` in its `styles`."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag


def upload(label: str, action: str, accept: str, limit: int, **more: Any) -> Markup:
    """A file chooser that looks like our other buttons, and speaks the page's language."""
    chooser = tag("input", type="file", accept=accept, data_change=action, data_limit=limit, **more)
    return tag("label.cl-button.cl-upload", label, chooser)


def uploaded(value: object) -> bytes:
    """The file's bytes. Never a string, which the reader would take for a path on the teacher's computer."""
    content = value.get("content") if isinstance(value, dict) else None
    return content if isinstance(content, bytes) else b""
