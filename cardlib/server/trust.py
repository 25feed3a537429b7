"""Whose code a kernel has run. It is used again only after code that cardlib shipped or wrote."""

from cardlib.course import course, parts, rehearsal
from cardlib.course.notebook import Notebook, digest, read
from cardlib.lab.new_notebook import WRITTEN


def is_ours(book: Notebook) -> bool:
    """Whether its code, and all that it could import from `parts`, is unedited. Its prose may have changed."""
    served = course.current()
    if rehearsal.edited(served.folder / parts.NAME, served.refresh()):
        return False
    code = list(book.code.values())
    shipped = read(served.stock / book.path.parent.name / book.path.name)
    return code == list(shipped.code.values()) or book.settings.get(WRITTEN) == digest(code)


def has_run_only_ours() -> bool:
    """Of the lessons that this process has loaded for their questions."""
    return all(is_ours(book) for book, _edition, _lesson in course.loaded.values())
