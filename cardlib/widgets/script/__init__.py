"""The script of every screen. anywidget takes one module, so these files are joined and share their names."""

from pathlib import Path

_FILES = (
    "signals",
    "stored",
    "presses",
    "patch",
    "keys",
    "drafts",
    "settling",
    "uploads",
    "turning",
    "dragging",
    "fitting",
    "links",
    "screen",
)
SCRIPT = "\n".join(Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8") for name in _FILES)
