"""start.py in a fresh copy called Hélène, on other Pythons; the oldest dependencies; and wheels for other systems."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import pypdfium2
import pytest
from packaging.requirements import Requirement

from tests.browser.harness import Running, free_port, wait_until
from tests.engines.browsers import firefox
from tests.engines.scenes import SCENES
from tests.engines.tools import NEWEST, OLDEST, ROOT, conda, debian, run

SYSTEMS = ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"]
SYSTEMS += ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28"]
CORE_TESTS = [
    "tests/games",
    "tests/odds",
    "tests/lab",
    "tests/play",
    "tests/sets",
    "tests/exercises",
    "tests/lists",
    "tests/storage",
    "tests/printing",
    "tests/server",
    "tests/widgets/test_screen.py",
    "tests/widgets/test_pieces.py",
]


@pytest.mark.parametrize("python", [OLDEST, NEWEST])
@pytest.mark.parametrize("system", SYSTEMS)
def test_everything_comes_as_a_wheel(system, python):
    if (system, python) == ("aarch64-pc-windows-msvc", "3.11"):
        python = "3.12"  # PyYAML's first
    wishes = ["--only-binary", ":all:", "--python-platform", system, "--python-version", python, "--system-certs"]
    found = run(sys.executable, "-m", "uv", "pip", "compile", "--no-annotate", *wishes, ROOT / "pyproject.toml")
    assert "\nvoila==" in found and ("\ntypst==" in found) == (system != "aarch64-pc-windows-msvc")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name in ("PYTHONPATH", "PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return shutil.copytree(ROOT, tmp_path / "Hélène", ignore=shutil.ignore_patterns(".*", "dist", "__pycache__"))


def teach(start, python, folder, label):
    """`start` runs start.py, and `python` is the one that it has set up."""
    run(*python, "-m", "cardlib", "print", "worksheet", "--lesson", "4", "--out", "sheet.pdf", cwd=folder)
    assert "Name" in pypdfium2.PdfDocument(folder / "sheet.pdf")[0].get_textpage().get_text_bounded()
    port = free_port()
    command = [*start, "--no-browser", "--port", str(port), "--data", "data"]
    with Running(command, port, folder / "server.log") as server, firefox(folder) as windows:
        assert "Color Addict" in server.get("")
        for scene in SCENES:
            scene(windows, server, label)
        assert "Traceback" not in server.output()
    assert not list(folder.rglob("data/faults.log"))


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_the_oldest_and_the_newest_python(checkout, tmp_path, version):
    start = [conda(f"python={version}") / "bin" / "python", checkout / "start.py"]
    assert "Start cardlib.desktop" in run(*start, "--help")
    debian("desktop-file-utils")
    run("desktop-file-validate", shutil.copy(checkout / "Start cardlib.desktop", tmp_path / "cardlib.desktop"))
    teach(start, [checkout / ".venv" / "bin" / "python"], tmp_path, f"python-{version}")


def floors():
    """Each dependency, pinned to the oldest version that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for dependency in map(Requirement, project["dependencies"]):
        [floor] = [bound.version for bound in dependency.specifier if bound.operator == ">="]
        yield f"{dependency.name}=={floor}"


def test_the_core_tests_pass_on_the_oldest_python_with_every_dependency_at_its_floor(checkout):
    (checkout / "floors.txt").write_text("\n".join(floors()), encoding="utf-8")
    python = checkout / ".venv" / "bin" / "python"
    uv = [sys.executable, "-m", "uv", "--system-certs"]
    run(*uv, "venv", "--python", conda(f"python={OLDEST}") / "bin" / "python", checkout / ".venv")
    run(*uv, "pip", "install", "--python", python, "--constraints", "floors.txt", "-e", ".[test]", cwd=checkout)
    run(python, "-m", "pytest", "-q", *CORE_TESTS, cwd=checkout)


@contextmanager
def wine(folder, monkeypatch):
    debian("wine", "wine64", "binutils-mingw-w64-x86-64")
    monkeypatch.setenv("WINEPREFIX", str(folder / "wine"))
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.setenv("WINEDLLOVERRIDES", "ucrtbase=n,b")  # Microsoft's own, which comes with Python: NumPy needs it
    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # for file names; Windows programs still get code page 1252
    try:
        run("wine", "wineboot")
        # Packages written in Rust ask this library for random bytes. Wine 8 has the function under an older name.
        (folder / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        library = folder / "wine" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            run("x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "-o", library, folder / "random.def")
        yield
    finally:
        subprocess.run(["wineserver", "-k"])  # of this prefix alone


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="Wine does not emulate a processor")
def test_windows_python_under_wine(checkout, tmp_path, monkeypatch):
    windows_python = conda(f"python={OLDEST}", "win-64") / "python.exe"
    with wine(tmp_path, monkeypatch):
        assert run("wine", windows_python, "-c", "import locale; print(locale.getencoding())").strip() == "cp1252"
        assert "Start cardlib.cmd" in run("wine", windows_python, "start.py", "--help", cwd=checkout)
        piped = ["sh", "-c", '"$@" </dev/null 2>&1 | cat', "sh"]  # under Wine, Python cannot print to a Linux file
        launcher = [*piped, "wine", "cmd", "/c", "Z:" + str(checkout / "Start cardlib.cmd").replace("/", "\\")]
        python = ["wine", checkout / ".venv" / "Scripts" / "python.exe"]
        monkeypatch.setattr(
            "tests.engines.browsers.wait_until", lambda condition, _seconds=0: wait_until(condition, 170)
        )  # a kernel starts slowly under Wine
        teach(launcher, python, tmp_path, "wine")
