"""JupyterLite, for those who read and change the code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from cardlib.classroom.links import links_in
from cardlib.errors import Refusal
from cardlib.exercises import Course
from cardlib.lab.common.markdown_files import page_text
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.server.cells import prose_cell
from cardlib.site import pupils_copy
from cardlib.site.course import rules_pages
from cardlib.site.pages import needs_server
from cardlib.site.runtime import Runtime, kernel_extension

EXTENSIONS = ("anywidget", "jupyterlab_widgets")  # wheels that hold a JupyterLab extension
ON_DEMAND = {"numpy", "openpyxl", "et-xmlfile", "tqdm", "chardet"}


def _copy_linked_files(notebook: dict[str, Any], folder: Path, new_folder: Path) -> None:
    texts = ("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    for link in (link for text in texts for link in links_in(prose_cell(text))):
        if file := link.file(folder):
            copy = Path(os.path.normpath(new_folder / os.path.relpath(file, folder.resolve())))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def _copy_notebooks(course: Course, files: Path) -> None:
    for code in LANGUAGES:
        (files / code / "rules").mkdir(parents=True)
        with speaking(code):
            for name in rules_pages(course):
                (files / code / name).write_text(page_text(name, course) or "", encoding="utf-8")
            for path in (book.path for book in course.notebooks().values() if not needs_server(book.path)):
                notebook = pupils_copy.for_pupils(path)
                notebook["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python", "language": "python"}
                (files / code / path.name).write_text(json.dumps(notebook), encoding="utf-8")
                _copy_linked_files(notebook, path.parent, files / code)


def write_editor(site: Path, notebooks: Path, runtime: Runtime, wheels: list[Path], scratch: Path) -> None:
    _copy_notebooks(Course(notebooks), scratch / "files")
    extensions = [kernel_extension(), *(wheel for wheel in wheels if wheel.name.startswith(EXTENSIONS))]
    build = {
        "apps": ["lab"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,  # whatever else this computer's JupyterLab has stays out
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site / "editor"),
    }
    kernel = {
        "pyodideUrl": f"./../{runtime.name}/python.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": [name for name in runtime.packages if name not in ON_DEMAND]},
    }
    settings = {"appName": "cardlib", "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}}
    for name, content in {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings},
    }.items():
        (scratch / name).write_text(json.dumps(content), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise Refusal(_("JupyterLite could not be built: {reason}", reason=done.stderr.strip()[-1000:]))
