"""Set cardlib up in .venv, then run it. Needs nothing but Python 3.11 or later (on a Mac, type python3).

python start.py [OPTIONS]          serve the games and lessons (the options of `cardlib serve`)
python start.py shortcut           put the double-click launcher on the desktop too
python start.py lab                open the notebooks in JupyterLab
python start.py test [PYTEST...]   run every check, or only the tests named
python start.py test-quick         run the checks and the tests that take under two minutes in all
python start.py test-deployment    test the static site and JupyterHub, which takes longer
python start.py test-engines       test in Firefox and WebKit, on other Pythons and systems, and on the oldest packages
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PLATFORM = sysconfig.get_platform()
LONGEST_FOLDER = 85  # Windows stops a path at 259 characters, and JupyterLab's files lie up to 170 below .venv
DOWNLOADS = "https://www.python.org/downloads/"

# What pip says, and what it means. Without a network pip also finds no package, so the order matters.
CAUSES = {
    r"Errno 28|WinError 112|Errno 122": "The disk is full. cardlib needs about 1 GB free.",
    r"Long Path|WinError 206|name too long": "This folder's path is too long. Move it nearer the top of the disk.",
    r"Errno (13|30)\]|WinError (5|32)\]": "A file could not be written. Close cardlib if it is running, and keep this "
    "folder somewhere of your own.",
    r"CERTIFICATE_VERIFY_FAILED|SSLError": "The network's security certificate was refused. A school's web filter "
    "does that, and so does a wrong date on this computer. Set cardlib up once on another network.",
    r"ProxyError|HTTP error 40[37]": "The network's proxy or filter refused the download. Set cardlib up once on "
    "another network.",
    r"ConnectionError|ConnectionReset|Timeout|timed out|IncompleteRead|connection broken": "The packages could not be "
    "downloaded. Check the internet connection, then try again.",
    r"No matching distribution|ResolutionImpossible": "A package, named above, has no ready-made version for Python "
    f"{sys.version.split()[0]} on {PLATFORM}. Install the 64-bit Python 3.13 from {DOWNLOADS} and start with that.",
}


def environment_folder(root: Path, platform: str) -> Path:
    if platform.startswith("win") and len(str(root)) > LONGEST_FOLDER:
        return Path.home() / ".cardlib" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
    return root / ".venv"


VENV = environment_folder(ROOT, PLATFORM)
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))


def environment() -> dict:
    """Python skips an install's .pth file once iCloud has marked it hidden, so the checkout is named here too."""
    first = {"PATH": SCRIPTS, "PYTHONPATH": ROOT}
    paths = {name: os.pathsep.join(filter(None, [str(first[name]), os.environ.get(name)])) for name in first}
    return {**os.environ, **paths}


def succeeds(*command: str, quiet: bool = False) -> bool:
    try:
        return subprocess.run(command, env=environment(), capture_output=quiet).returncode == 0
    except OSError:
        return False


def run(*command: str) -> None:
    """Ctrl+C reaches the program too, which needs a moment to put its data away."""
    program = subprocess.Popen(command, env=environment())
    try:
        if program.wait():
            sys.exit(1)
    finally:
        program.wait()


def cause(said: str) -> str:
    known = (meaning for words, meaning in CAUSES.items() if re.search(words, said))
    return next(known, "The packages could not be installed. The reason is above.")


def link_checkout() -> None:
    """pip writes the checkout's path in UTF-8, and older Pythons on Windows read it in the local code page."""
    for path in [*VENV.glob("Lib/site-packages/*cardlib.pth"), *VENV.glob("lib/*/site-packages/*cardlib.pth")]:
        if not path.read_bytes().isascii():
            path.unlink()  # Windows does not overwrite a hidden file
            path.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def make_environment() -> None:
    """Afresh if its Python has gone, or if we made it and the user has since chosen another Python."""
    made_with = VENV / "made-with"
    changed = made_with.exists() and made_with.read_text(encoding="utf-8") != sys.version
    afresh = changed or not succeeds(PYTHON, "-c", "", quiet=True)
    if not afresh and succeeds(PYTHON, "-c", "import pip", quiet=True):
        return
    try:
        VENV.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"{error}\n{cause(str(error))}")
    if not succeeds(sys.executable, "-m", "venv", *["--clear"] * afresh, str(VENV)):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    made_with.write_text(sys.version, encoding="utf-8")


def install(*extras: str) -> None:
    """Needs the internet the first time, and again only when pyproject.toml changes. It never compiles."""
    link_checkout()
    stamp = VENV / f"installed-{','.join(extras) or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + PLATFORM.encode()).hexdigest()
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted and succeeds(PYTHON, "-c", "", quiet=True):
        return
    print(f"Setting up in {VENV}. This takes a few minutes, once.", flush=True)
    make_environment()
    if PLATFORM == "win-arm64":
        print(f"Python for ARM cannot make PDFs. The 64-bit (x64) one from {DOWNLOADS} can, and runs here too.")
    elif PLATFORM == "win-amd64":
        extras += ("pdf",)
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-X", "utf8", "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--editable", project]
    done = subprocess.run(pip, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = done.stdout + done.stderr
        sys.exit("\n".join([*said.splitlines()[-20:], "", cause(said)]))
    link_checkout()
    stamp.write_text(wanted, encoding="utf-8")


def launcher(*arguments: str) -> None:
    succeeds(PYTHON, "-m", "cardlib.cli._launcher", str(ROOT), sys.executable, *arguments)


def get_browser() -> None:
    """The one that is there, else the system's package where we may install it, else Playwright's."""

    def starts() -> bool:
        return succeeds(PYTHON, "-c", "from tests.browser.harness import chromium\nwith chromium(): pass", quiet=True)

    if starts():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        succeeds("apt-get", "update", "-qq")
        if succeeds("apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core") and starts():
            return
    if not (succeeds(PYTHON, "-m", "playwright", "install", "chromium") and starts()):
        sys.exit("The tests need a browser. Install Chromium, or set CARDLIB_BROWSER to Chrome's path.")


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(PYTHON, "-m", "mypy")
    run(str(SCRIPTS / "lint-imports"))


def test_quickly(arguments: list) -> None:
    os.chdir(ROOT)
    install("test")
    lint()
    left_out = [f"--ignore=tests/{folder}" for folder in ("browser", "deployment", "engines")]
    run(PYTHON, "-m", "pytest", "-q", "-n", "2", "--dist", "loadscope", "-m", "not slow", *left_out, *arguments)


def test(extras: list, arguments: list) -> None:
    os.chdir(ROOT)
    install("test", *extras)
    get_browser()
    if not arguments:
        lint()
        arguments = ["-n", "3", "--dist", "loadscope", "--nbval", "--nbval-current-env"]
        arguments += ["--ignore", "tests/deployment", "--ignore", "tests/engines"]
        arguments += ["-p", "tests.nbval_guard", "tests", "notebooks"]
    run(PYTHON, "-m", "pytest", "-q", *arguments)


def use_a_newer_python(arguments: list) -> None:
    """A Mac's own python3 is too old, even where a newer one has been installed beside it."""
    for minor in range(19, 10, -1):
        python = shutil.which(f"python3.{minor}")
        if python and succeeds(python, "-c", "", quiet=True):
            sys.exit(subprocess.call([python, __file__, *arguments]))
    sys.exit(f"cardlib needs Python 3.11 or later, and this is {sys.version.split()[0]}. Get it from {DOWNLOADS}")


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        use_a_newer_python(arguments)
    sys.stdout.reconfigure(errors="replace")  # the console's code page may lack a letter of the folder's name
    first, rest = arguments[:1], arguments[1:]
    if first == ["test"]:
        test([], rest)
    elif first == ["test-quick"]:
        test_quickly(rest)
    elif first == ["test-deployment"]:
        test(["site", "hub", "hub-test"], ["tests/deployment", *rest])
    elif first == ["test-engines"]:
        test(["engines"], ["tests/engines", *rest])
    elif first == ["lab"]:
        install()
        run(PYTHON, "-m", "jupyterlab", str(ROOT / "notebooks"), *rest)
    elif first == ["shortcut"]:
        install()
        launcher("desktop")
    else:
        install()
        launcher()
        run(PYTHON, "-m", "cardlib", "serve", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
