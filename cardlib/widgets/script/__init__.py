"""The script of every screen. anywidget takes one module, so these files are joined and share their names."""

from pathlib import Path

_FILES = ("signals.js", "stored.js", "presses.js", "patch.js", "keys.js", "drafts.js", "uploads.js", "screen.js")
SCRIPT = "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _FILES)
