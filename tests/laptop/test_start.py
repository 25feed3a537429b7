"""start.py and its launchers, with no network. tests/engines has them install for real."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import start
from cardlib.cli import _launcher
from tests.browser.harness import free_port
from tests.installing import NOT_UTF8, ROOT

pytestmark = pytest.mark.slow


def run(*command, **settings):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_"))}
    return subprocess.run(command, env=env | settings, cwd=Path.home(), capture_output=True, errors="replace")


@pytest.fixture
def checkout(tmp_path):
    (root := tmp_path / "Hélène Ł").mkdir()
    for name in ("start.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, root)
    return root


def test_cardlib_is_found_in_an_accented_folder_and_with_its_pth_file_unread(checkout):
    (checkout / "cardlib.py").touch()
    venv.create(checkout / ".venv", symlinks=os.name != "nt")
    python = shutil.which("python", path=checkout / ".venv" / start.SCRIPTS.name)
    link = next(checkout.rglob("site-packages")) / "_cardlib.pth"
    link.write_text(str(checkout), encoding="utf-8")  # as pip leaves it

    def in_start(code):
        prelude = "import runpy, sys; globals().update(runpy.run_path(sys.argv[1])); "
        return run(sys.executable, "-c", prelude + code, checkout / "start.py", **NOT_UTF8)

    if sys.version_info < (3, 12):
        assert run(python, "-c", "import cardlib", **NOT_UTF8).returncode
    in_start("link_checkout()")
    assert run(python, "-c", "import cardlib", **NOT_UTF8).returncode == 0
    link.unlink()  # to Python, a hidden one is not there
    assert run(python, "-c", "import cardlib").returncode
    assert in_start("run(PYTHON, '-c', 'import cardlib')").returncode == 0


def test_an_install_that_fails_says_why(checkout):
    nowhere = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}", "PIP_RETRIES": "1"}
    result = run(sys.executable, checkout / "start.py", **nowhere, no_proxy="*")
    assert result.returncode == 1 and "Check the internet" in result.stderr.splitlines()[-1]
    assert not list(checkout.glob(".venv/installed*"))


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("ERROR: No matching distribution found for matplotlib>=3.8", "no ready-made version"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 2] No such file\nHINT: this system does not have Windows Long Path support", "too long"),
        ("OSError: [WinError 5] Accès refusé", "could not be written"),
        ("connection broken by SSLError(CERTIFICATE_VERIFY_FAILED)\nNo matching distribution", "certificate"),
        ("connection broken by ProxyError\nNo matching distribution", "proxy"),
        ("something new", "reason is above"),
    ],
)
def test_the_internet_is_not_blamed_for_everything(said, cause):
    assert cause in start.cause(said) and "internet" not in start.cause(said)


def test_windows_gets_a_short_path_for_what_is_installed():
    deepest = max(len(path.relative_to(start.sysconfig.get_path("purelib")).as_posix()) for path in _jupyterlab())
    assert start.LONGEST_FOLDER + len("/.venv/Lib/site-packages/") + deepest < 260
    short, long = Path("a" * start.LONGEST_FOLDER), Path("a" * (start.LONGEST_FOLDER + 1))
    assert start.environment_folder(short, "win-amd64") == short / ".venv"
    assert start.environment_folder(long, "macosx-11.0-arm64") == long / ".venv"
    assert start.environment_folder(long, "win-amd64").parent == Path.home() / ".cardlib"
    assert start.environment_folder(long, "win-amd64") != start.environment_folder(long / "b", "win-amd64")


def _jupyterlab():
    return Path(start.sysconfig.get_path("purelib"), "jupyterlab").rglob("*.js")


def test_the_launcher_starts_cardlib_from_beside_it_and_from_the_desktop(tmp_path):
    platform = "win32" if os.name == "nt" else "darwin"
    (root := tmp_path / "l’été d'Hélène & 100% $HOME").mkdir()
    (root / "start.py").write_text("print('started')", encoding="utf-8")
    beside, desktop = (_launcher.write(folder, root, sys.executable, platform) for folder in (root, tmp_path / "desk"))
    assert _launcher.write(root, root, sys.executable, platform) is None
    assert run(desktop).stdout.strip() == "started"
    assert run(root.rename(tmp_path / "moved") / beside.name).stdout.strip() == "started"
