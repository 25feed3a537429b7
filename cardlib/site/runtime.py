"""Python for the browser: Pyodide, the wheels in wheels.txt and cardlib itself, in one folder of the site."""

import base64
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

import markupsafe
import platformdirs

from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.paths import PACKAGE
from cardlib.widgets.script import SCRIPT

HERE = Path(__file__).parent

# These go with wheels.txt, and with the version of jupyterlite-pyodide-kernel in pyproject.toml.
PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]

PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
PAGE_PACKAGES = ["cardlib", "markupsafe", "platformdirs", "polib", "traitlets"]  # the rest come when imported
SERVER_ONLY = {"cli", "notebooks", "printing", "server"}


@dataclass(frozen=True)
class Runtime:
    name: str  # of its folder. It changes with the content, so no browser mixes two builds.
    packages: list[str]
    first_download: int  # bytes, for the progress bar


def cache_folder() -> Path:
    return Path(os.environ.get("CARDLIB_CACHE") or platformdirs.user_cache_dir("cardlib", appauthor=False))


def _genuine(content: bytes) -> bool:
    return hashlib.sha512(content).digest() == base64.b64decode(PYODIDE_SHA512)


def fetch_pyodide() -> bytes:
    """Pyodide's own npm package, downloaded once."""
    kept = cache_folder() / f"pyodide-{PYODIDE}.tgz"
    content = kept.read_bytes() if kept.exists() else b""
    if _genuine(content):
        return content
    if not (npm := shutil.which("npm")):
        raise Refusal(_("The first build fetches Pyodide with npm. Install Node.js, which includes it."))
    with tempfile.TemporaryDirectory() as folder:
        _download(kept.name, [npm, "pack", "--fetch-retries=0", f"pyodide@{PYODIDE}"], folder)
        content = next(Path(folder).iterdir()).read_bytes()
    if not _genuine(content):
        raise _not_fetched(kept.name, _("its checksum is wrong"))
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(content)
    return content


def fetch_wheels() -> list[Path]:
    """The wheels in wheels.txt, downloaded once by pip, which checks their hashes."""
    pins = (HERE / "wheels.txt").read_text(encoding="utf-8")
    folder = cache_folder() / f"wheels-{_digest([pins.encode()])}"
    wheels = [path for path in folder.glob("*.whl") if hashlib.sha256(path.read_bytes()).hexdigest() in pins]
    if len(wheels) == pins.count("=="):
        return sorted(wheels)
    options = ["--quiet", "--no-deps", "--require-hashes", "--only-binary", ":all:", *PLATFORM]
    command = [sys.executable, "-m", "pip", "download", *options, "-r", str(HERE / "wheels.txt"), "-d", str(folder)]
    _download("wheels.txt", command)
    return sorted(folder.glob("*.whl"))


def _download(name: str, command: list[str], folder: str | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise _not_fetched(name, done.stderr.strip()[-500:])


def _not_fetched(name: str, reason: str) -> Refusal:
    message = _("The first build needs the internet, and {name} could not be downloaded: {reason}")
    return Refusal(message.format(name=name, reason=reason))


def kernel_extension() -> Path:
    """JupyterLite's Pyodide kernel, as installed."""
    installed = distribution("jupyterlite-pyodide-kernel")
    package = next(file for file in installed.files or () if file.match("pyodide-kernel-extension/package.json"))
    return Path(str(installed.locate_file(package))).resolve().parent


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:10]


def _pack(folder: Path, package: Path, files: Iterable[Path], more: dict[str, bytes] | None = None) -> None:
    """Make a wheel of an installed package's files. The same files always give the same bytes."""
    name = f"{package.name}-{version(package.name)}"
    contents = {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in sorted(files)}
    contents |= more or {}
    metadata = f"Metadata-Version: 2.1\nName: {package.name}\nVersion: {version(package.name)}\n"
    contents[f"{name}.dist-info/METADATA"] = metadata.encode()
    for file in distribution(package.name).files or ():
        if file.name.startswith("LICENSE"):
            contents[f"{name}.dist-info/{file.name}"] = file.read_binary()
    with zipfile.ZipFile(folder / f"{name}-py3-none-any.whl", "w") as wheel:
        for path, content in contents.items():
            wheel.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


def _for_browser(path: Path) -> bool:
    parts = path.relative_to(PACKAGE).parts
    return path.is_file() and parts[0] not in SERVER_ONLY and "__pycache__" not in parts


def _lock_entry(wheel: Path) -> dict[str, Any]:
    name, release = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as archive:
        tops = {path.split("/")[0].removesuffix(".py") for path in archive.namelist()}
    return {
        "name": name.lower().replace("_", "-"),
        "version": release,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }


def write_runtime(site: Path, pyodide: bytes, wheels: list[Path], course: dict[str, bytes]) -> Runtime:
    """`course` is the files that go where an installed cardlib has its notebooks."""
    folder = site / "python"
    folder.mkdir()
    with tarfile.open(fileobj=io.BytesIO(pyodide)) as archive:
        files = {Path(member.name).name: file.read() for member in archive if (file := archive.extractfile(member))}
    for name in PYODIDE_FILES:
        (folder / name.replace(".mjs", ".js")).write_bytes(files[name])
    kernel = [path for path in kernel_extension().glob("static/pypi/*.whl") if "widgetsnbextension" not in path.name]
    for path in [*wheels, *kernel, *HERE.glob("browser/*.js")]:
        shutil.copyfile(path, folder / path.name)
    (folder / "screen.js").write_text(SCRIPT, encoding="utf-8")
    _pack(
        folder,
        PACKAGE,
        filter(_for_browser, PACKAGE.rglob("*")),
        {f"cardlib/notebooks/{name}": content for name, content in course.items()},
    )
    # MarkupSafe has no wheel for the browser, and does without its compiled part.
    _pack(folder, installed := Path(markupsafe.__file__).parent, installed.glob("*.py"))

    packages = {entry["name"]: entry for entry in map(_lock_entry, sorted(folder.glob("*.whl")))}
    lock = {"info": json.loads(files["pyodide-lock.json"])["info"], "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    first = [*PYODIDE_FILES[2:], *(packages[name]["file_name"] for name in PAGE_PACKAGES)]
    size = sum((folder / name).stat().st_size for name in first)
    folder = folder.rename(site / f"python-{_digest(path.read_bytes() for path in sorted(folder.iterdir()))}")
    return Runtime(folder.name, list(packages), size)
