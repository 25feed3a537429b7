"""Offering a public name from a package without loading its module until it is used."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def offering(package: str, names_by_module: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """The package's `__getattr__`."""
    module_of = {name: module for module, names in names_by_module.items() for name in names}

    def load(name: str) -> Any:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(module_of[name]), name)

    return load
