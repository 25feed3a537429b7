"""What is imported is declared, and pyproject.toml and environment.yml agree."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CONDA = re.findall(r"^ +- ([\w-]+)([<>=]\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8"), re.MULTILINE)
EXTRAS = {"site": "site", "hub": "server/accounts.py"}  # and where each may be imported
ELSEWHERE = {"pyspiel", "PySide6"}  # a benchmark's rival and an old browser, in environments of their own


def declared(*extras):
    lines = [*PROJECT["dependencies"], *(line for extra in extras for line in PROJECT["optional-dependencies"][extra])]
    return {canonicalize_name(wish.name): wish.specifier for wish in map(Requirement, lines)}


def sources(folder):
    for path in folder.rglob("*.py"):
        yield path, path.read_text(encoding="utf-8")
    for path in folder.glob("*/*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        yield from ((path, "".join(cell["source"])) for cell in cells if cell["cell_type"] == "code")


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", ["cardlib", "notebooks", "tests"])
def test_every_imported_package_is_declared(folder):
    own = {"cardlib", "tests", "start", *(path.name for path in (ROOT / "notebooks").iterdir())}
    providers, missing = packages_distributions(), set()
    for path, source in sources(ROOT / folder):
        extras = [extra for extra, place in EXTRAS.items() if path.is_relative_to(ROOT / "cardlib" / place)]
        allowed = declared(*PROJECT["optional-dependencies"] if folder == "tests" else extras)
        for module in set(imports(source)) - sys.stdlib_module_names - own - ELSEWHERE:
            if not allowed.keys() & set(map(canonicalize_name, providers.get(module, [module]))):
                missing.add(f"{module} in {path.relative_to(ROOT)}")
    assert missing == set()


def test_conda_has_the_same_packages_and_bounds():
    theirs = {
        "matplotlib-base": "matplotlib",
        "nbconvert-core": "nbconvert",
        "typst-py": "typst",
        "python-fastjsonschema": "fastjsonschema",
    }
    conda = {
        canonicalize_name(theirs.get(name, name)): Requirement(name + bounds).specifier
        for name, bounds in CONDA
        if name not in ("python", "nbval", "jupyter-server-proxy")
    }
    assert conda == declared()


def test_binder_can_read_which_python_to_use():
    """repo2docker looks for `python=`, and takes anything else for no wish at all."""
    assert Requirement("python" + PROJECT["requires-python"]).specifier.contains(
        dict(CONDA)["python"].removeprefix("=")
    )
    assert dict(CONDA)["python"].startswith("=")


def test_no_test_imports_another():
    importing = re.compile(r"^\s*(?:from|import) tests\b.*\btest_\w+", re.MULTILINE)
    assert [path.name for path, source in sources(ROOT / "tests") if importing.search(source)] == []
