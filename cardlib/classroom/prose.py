"""Markdown as HTML, for the pages and for paper."""

import re

import mistune
from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.games.card_text import card_picture


class _Renderer(mistune.HTMLRenderer):
    def paragraph(self, text: str) -> str:
        """A paragraph of nothing but cards in backticks is shown as those cards."""
        if re.fullmatch(r"(\s*<code>[\w/]+</code>)+\s*", text):
            pictures = list(map(card_picture, re.findall(r"<code>(.+?)</code>", text)))
            if all(isinstance(picture, Markup) for picture in pictures):
                return str(faces.row(pictures))
        return super().paragraph(text)


_markdown = mistune.create_markdown(renderer=_Renderer(escape=False), plugins=["table", "math"])


def prose(text: str) -> Markup:
    """Markdown from the project's or the teacher's own files. Never give it what a pupil typed."""
    return Markup(_markdown(text))
