"""The Markdown files of the course: rules and plans."""

from pathlib import Path

from cardlib.course.course import Course, current
from cardlib.locale import language, spaced


def text_of(file: Path) -> str:
    """However a text editor has saved it."""
    import chardet  # slow to load, and few pages need it

    content = file.read_bytes()
    return content.decode(chardet.detect(content)["encoding"] or "utf-8", errors="replace").replace("\r\n", "\n")


def page_text(name: str, course: Course | None = None) -> str | None:
    """A Markdown page of the course, such as "rules/books.md", in the current language."""
    file = (course or current()).find(f"{language()}/{name}")
    return spaced(text_of(file)) if file else None
