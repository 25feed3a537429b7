"""The script of a notebook's page. These files are joined into one function, and so share their names."""

from pathlib import Path

HERE = Path(__file__).parent
_FILES = ("wire.js", "front_end.js", "cells.js", "live.js")
LIVE = "(() => {\n" + "\n".join((HERE / name).read_text(encoding="utf-8") for name in _FILES) + "})();"
EXTENSIONS = HERE / "extensions"  # ours, for Voilà's front end
