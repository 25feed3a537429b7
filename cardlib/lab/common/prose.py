"""Markdown as HTML, read as Jupyter reads it, for the pages and for paper."""

import re
from html import unescape
from typing import ClassVar

from markupsafe import Markup
from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath, MathInlineParser

from cardlib.art import cards as faces
from cardlib.games.card_text import card_picture
from cardlib.lab.common.formulas import INLINE, formula

_MATHEMATICS = r"[^\]]*?(?:\\[a-zA-Z]|[=^_+])"
_NOT_TEXT = re.compile(r"(<(?:pre|code|script|style)\b.*?</(?:pre|code|script|style)>|</?[a-z!][^<>]*>)", re.I | re.S)
_IN_HTML = re.compile(
    rf"\\\$|\$\$(?P<dollars>.+?)\$\$|{INLINE}|\\{{1,2}}\[(?P<brackets>.+?)\\{{1,2}}\]|\\{{1,2}}\((?P<round>.+?)\\{{1,2}}\)"
    r"|(?P<environment>\\begin\{(?P<name>[\w*]+)\}.*?\\end\{(?P=name)\})",
    re.S,
)


def _set_formula(found: re.Match[str]) -> str:
    if found[0] == r"\$":
        return "$"
    display = found["dollars"] or found["brackets"] or found["environment"]
    return str(formula(unescape(display or found["round"] or found["math_inline_tex"]), display=bool(display)))


class _InlineParser(MathInlineParser):
    r"""Jupyter wants `\\[` and `\\(`. People also type LaTeX's own `\(`, and `\[` before more than plain words."""

    SPECIFICATION: ClassVar[dict[str, str]] = {
        **MathInlineParser.SPECIFICATION,
        "inline_math_tex": f"(?s:{INLINE})",
        "block_math_latex": rf"(?s:(?<!\\)(?:\\\\\[|\\\[(?={_MATHEMATICS}))(?P<math_block_latex>.*?)\\{{1,2}}\])",
        "inline_math_latex": r"(?s:(?<!\\)\\{1,2}\((?P<math_inline_latex>.*?)\\{1,2}\))",
    }


class _Renderer(IPythonRenderer):
    def paragraph(self, text: str) -> str:
        """A paragraph of nothing but cards in backticks is shown as those cards."""
        if re.fullmatch(r"(\s*<code>[\w/]+</code>)+\s*", text):
            pictures = list(map(card_picture, re.findall(r"<code>(.+?)</code>", text)))
            if all(isinstance(picture, Markup) for picture in pictures):
                return str(faces.row(pictures))
        return super().paragraph(text)

    def block_code(self, code: str, info: str | None = None) -> str:
        """Without colours."""
        return HTMLRenderer.block_code(self, code, info)

    def block_html(self, html: str) -> str:
        """Jupyter sets the formulas in its text, though not the Markdown."""
        pieces = re.split(_NOT_TEXT, html)
        pieces[::2] = [_IN_HTML.sub(_set_formula, text) for text in pieces[::2]]
        return str(super().block_html("".join(pieces)))

    def block_math(self, body: str) -> str:
        return str(formula(body, display=True))

    def inline_math(self, body: str) -> str:
        return str(formula(body, display=False))

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def _embed_image_or_attachment(self, src: str) -> str:
        """`links.with_attachments` has put in those that exist, and nbconvert would raise for any other."""
        return src


_markdown = MarkdownWithMath(_Renderer(escape=False, exclude_anchor_links=True), inline=_InlineParser())


def _without_bars_in_formulas(row: re.Match[str]) -> str:
    """The bar of P(A|B) would end a table's cell."""
    return re.sub(INLINE, lambda tex: re.sub(r"(?<!\\)\|", r"\\vert ", tex[0]), row[0])


def prose(text: str) -> Markup:
    """Markdown from the project's or the teacher's own files. Never give it what a pupil typed."""
    return Markup(_markdown.render(re.sub(r"(?m)^\|.*", _without_bars_in_formulas, text)))
