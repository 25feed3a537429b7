"""The frame around every page, and the pages that are only read."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art.inks import symbol
from cardlib.art.markup import tag
from cardlib.classroom.links import relinked
from cardlib.classroom.plans import folder_of
from cardlib.exercises import Course
from cardlib.games.records import GAMES
from cardlib.lab.common.markdown_files import page_text
from cardlib.lab.common.prose import prose
from cardlib.locale import LANGUAGES, _, language, pgettext

HERE = Path(__file__).parent
FILES = "cardlib-files"  # under which the files that pages link to have their addresses


@lru_cache(maxsize=1000)
def _digest(file: Path, _changed: int) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:32]


@dataclass(frozen=True)
class Site:
    """Where the notebooks are, and the addresses of the pages."""

    folder: Path
    base: str
    notebooks: str
    files: dict[str, Path] = field(default_factory=dict, compare=False)  # that pages have linked to, by address

    @cached_property
    def course(self) -> Course:
        return Course(self.folder)

    def home(self, code: str) -> str:
        return f"{self.base}?lang={code}"

    def page(self, name: str, code: str | None = None) -> str:
        return f"{self.notebooks}{code or language()}/{name}"

    def with_files(self, html: Markup, folder: Path) -> Markup:
        """HTML from a file in `folder`. The files that it links to are given addresses."""
        return relinked(html, folder, self._offer)

    def _offer(self, file: Path) -> str:
        name = f"{_digest(file, file.stat().st_mtime_ns)}/{file.name}"
        self.files[name] = file
        return f"{self.base}{FILES}/{quote(name)}"


def _inline(name: str, *paths: Path) -> Markup:
    """Small enough to come with the page, which is then one request."""
    return tag(name, (Markup(path.read_text(encoding="utf-8")) for path in paths))


def _header(site: Site, name: str | None) -> Markup:
    logo = tag(
        "svg",
        [symbol(colour, 12 + 20 * index, 12, 19) for index, colour in enumerate(("red", "yellow", "blue"))],
        viewBox="0 0 64 24",
        aria_hidden=True,
    )
    languages = [
        tag(
            "a.cl-language",
            own_name,
            href=site.page(quote(name), code) if name else site.home(code),
            lang=code,
            hreflang=code,
        )
        for code, own_name in LANGUAGES.items()
        if code != language()
    ]
    half_moon = tag(
        "svg",
        tag("circle", r=9, fill="none", stroke="currentColor", stroke_width=2),
        tag("path", d="M0-9A9 9 0 0 1 0 9Z", fill="currentColor"),
        viewBox="-11 -11 22 22",
        aria_hidden=True,
    )
    waves = tag("path", d="M4-4a6 6 0 0 1 0 8M7-8a11 11 0 0 1 0 16", fill="none", stroke="currentColor", stroke_width=2)
    horn = tag(
        "svg",
        tag("path", d="M-10-4h4l6-5v18l-6-5h-4Z", fill="currentColor"),
        waves,
        viewBox="-11 -11 23 22",
        aria_hidden=True,
    )
    aloud = tag(
        "button", horn, type="button", id="cl-aloud", hidden=True, aria_label=_("Read aloud"), aria_pressed=False
    )
    return tag(
        "header.cl-header",
        tag("a.cl-logo", logo, "cardlib", href=site.home(language()), aria_label=_("cardlib: home")),
        tag(
            "nav",
            languages,
            aloud,
            tag("button", half_moon, type="button", id="cl-theme", aria_label=_("Light or dark")),
        ),
    )


def _reader() -> Markup:
    """The controls of aloud.js, and its words for formulas."""
    words = {
        "mfrac": pgettext("spoken", "over"),
        "msup": pgettext("spoken", "to the power"),
        "choose": pgettext("spoken", "{0} choose {1}"),
        "×": pgettext("spoken", "times"),
        "−": pgettext("spoken", "minus"),
        "≈": pgettext("spoken", "is about"),
        "∩": pgettext("spoken", "and"),
        "∪": pgettext("spoken", "or"),
        "!": pgettext("spoken", "factorial"),
        **dict.fromkeys("|∣", pgettext("spoken", "given")),
    }
    steps = {-1: ("◀", _("Read the one before")), 0: ("↻", _("Read it again")), 1: ("▶", _("Read the next"))}
    buttons = [tag("button.cl-button", sign, data_step=by, aria_label=label) for by, (sign, label) in steps.items()]
    off = tag("button.cl-button", "✕", id="cl-reader-off", aria_label=_("Stop reading"))
    hint = tag("small", _("Tap any text to hear it."))
    return tag(
        "aside.cl-panel",
        hint,
        buttons,
        off,
        id="cl-reader",
        hidden=True,
        aria_label=_("Read aloud"),
        data_words=json.dumps(words),
    )


def frame(site: Site, title: str, name: str | None, content: Markup) -> Markup:
    """A whole page. `name` is its file, for the link to the other language."""
    icon = tag("svg", symbol("red"), xmlns="http://www.w3.org/2000/svg", viewBox="-11 -11 22 22")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title} · cardlib"),
        tag("link", rel="icon", href="data:image/svg+xml," + str(icon).replace("#", "%23")),
        _inline("style", HERE.parent / "widgets" / "theme.css", HERE / "page.css"),
        _inline("script", HERE / "page.js", HERE / "place.js", HERE / "older.js", HERE / "aloud.js"),
    )
    lesson = "cl-lesson" if name and name[0].isdigit() else None
    body = tag("body.cl-page", _header(site, name), _reader(), tag("main", content, class_=lesson))
    return Markup("<!doctype html>") + tag("html", head, body, lang=language(), data_base=site.base)


def reading_page(site: Site, name: str, text: str | None = None, bottom: Markup | None = None) -> Markup:
    """A Markdown file of the notebooks' folder, or the text that stands for it."""
    text = text or page_text(name, site.course) or ""
    game = next((game for key, game in GAMES.items() if name == f"rules/{key}.md"), None)
    play = game and tag(
        "p", tag("a.cl-button.cl-main", _("Play {game}", game=game.title), href=site.page(f"{game.key}.ipynb?deal=1"))
    )
    content = site.with_files(prose(text), folder_of(name, site.course))
    return frame(site, text.partition("\n")[0].lstrip("# "), name, tag("article.cl-prose", play, content, bottom))


def waiting() -> Markup:
    """For a page that is loaded again once a HEAD request for it is answered without Retry-After."""
    return _inline("script", HERE / "waiting.js")


def message_page(site: Site, text: str) -> Markup:
    back = tag("a.cl-button.cl-main", _("Back to the home page"), href=site.home(language()))
    return frame(site, text, None, tag("div.cl-prose", tag("h1", text), tag("p", back)))
