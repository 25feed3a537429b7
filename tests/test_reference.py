"""docs/reference.md lists exactly what is public."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import cardlib
from cardlib.paths import PACKAGE

PAGE = (Path(__file__).parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## `(cardlib[\w.]*)`\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))


@pytest.mark.parametrize("name", SECTIONS)
def test_the_page_and_the_module_agree(name):
    module = import_module(name)
    listed = [
        found for cell in re.findall(r"^\| (`.*?) \|", SECTIONS[name], re.M) for found in re.findall(r"`(\w+)", cell)
    ]
    assert sorted(listed) == sorted(dir(module) if module is cardlib else module.__all__)
    assert all(getattr(module, each) is not None for each in listed) and set(listed) <= set(dir(module))


def test_each_public_module_has_its_section():
    modules = {f"cardlib.{name}" for name in dir(cardlib) if type(getattr(cardlib, name)) is type(cardlib)}
    assert modules <= set(SECTIONS)


def test_the_package_holds_no_lesson():
    files = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".css", ".js", ".po", ".typ")]
    named = re.compile(r"\blesson[ _]?\(?\d+\b|\b[0-4]\d-[a-z]{4}")
    assert files and [path for path in files if named.search(path.name)] == []
    code = (path for path in files if path.suffix == ".py")
    assert [path for path in code if re.search(r"lesson\(\d|lesson\d\d", path.read_text(encoding="utf-8"))] == []
