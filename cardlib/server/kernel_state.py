"""Putting a kernel back as it was before a page. What cannot be put back is noticed, and that kernel is ended."""

import asyncio
import importlib
import os
import random
import sys
import threading
import warnings
from pathlib import Path
from types import MethodType, ModuleType
from typing import Any

from comm import get_comm_manager
from IPython import get_ipython

from cardlib.paths import PACKAGE

RESTORED = ("cardlib", "ipywidgets", "anywidget")  # their variables, their classes, and all that those hold
KEPT = ("cardlib.locale", "cardlib.course.notebook")  # their caches hold only files, and notice an edit
HARMLESS = {
    "numpy",
    "babel",
    "fastjsonschema",
    "mistune",
    "polib",
    "segno",
    "tqdm",
}  # libraries that may stay loaded after a page


class CannotReuse(Exception):
    """The page has left something that cannot be undone."""


def _package(name: object) -> str:
    return str(name).partition(".")[0]


def _file(module: object) -> Path:
    return Path(getattr(module, "__dict__", {}).get("__file__") or "")


def _mark(names: dict[str, Any]) -> int:
    """Changes when a public name in a module is added or bound to something else."""
    bound = (ModuleType, MethodType)  # importing binds the one, and IPython binds the other anew for each cell
    return hash(tuple([id(value) for name, value in names.items() if name[0] != "_" and not isinstance(value, bound)]))


def _put_back(thing: Any, copy: Any) -> None:
    if isinstance(thing, type):
        for name in vars(thing).keys() - copy.keys():
            delattr(thing, name)
        for name, value in copy.items():
            if vars(thing).get(name, copy) is not value:
                setattr(thing, name, value)
    elif isinstance(thing, list):
        thing[:] = copy
    elif isinstance(thing, set):
        thing.intersection_update(copy)
        thing.update(copy)
    else:
        for key in thing.keys() - copy.keys():
            del thing[key]
        dict.update(thing, copy)


class KernelState:
    def __init__(self) -> None:
        self._shell: Any = get_ipython()
        self._folder, self._environment = os.getcwd(), dict(os.environ)
        self._threads = set(threading.enumerate())
        self._copies: dict[int, tuple[Any, Any]] = {}
        self._caches: list[Any] = []
        self._marks: dict[str, int] = {}
        self._glances: dict[str, int] = {}
        self._modules = set(sys.modules)
        self._packages = {_package(name) for name in sys.modules} | HARMLESS
        printers = [formatter.type_printers for formatter in self._shell.display_formatter.formatters.values()]
        for thing in (sys.path, sys.meta_path, warnings.filters, self._shell.events.callbacks, *printers):
            self._copy(thing)
        for name, module in list(sys.modules.items()):
            if _package(name) in RESTORED and not name.startswith("cardlib.server"):
                self._copy(vars(module))
        self._mark_libraries()

    def _copy(self, thing: Any) -> None:
        if id(thing) in self._copies:
            return
        if type(thing) in (list, set):
            self._copies[id(thing)] = thing, thing.copy()
            inside = list(thing)
        elif isinstance(thing, dict) or (isinstance(thing, type) and _package(thing.__module__) in RESTORED):
            copy = dict(thing if isinstance(thing, dict) else vars(thing))
            self._copies[id(thing)] = thing, copy
            inside = [value for key, value in copy.items() if not str(key).startswith("__")]
        elif _package(type(thing).__module__) == "cardlib":
            inside = [getattr(thing, "__dict__", None)]
        else:
            if hasattr(type(thing), "cache_clear") and not thing.__module__.startswith(KEPT):
                self._caches.append(thing)
            return
        for value in inside:
            self._copy(value)

    def _mark_libraries(self) -> None:
        for name, module in list(sys.modules.items()):
            names = getattr(module, "__dict__", {})
            glance = hash(tuple(map(id, names.values())))  # much quicker, and the same for most
            if self._glances.get(name) != glance and _package(name) not in (*RESTORED, "__main__"):
                self._glances[name] = glance
                if self._marks.setdefault(name, mark := _mark(names)) != mark:
                    raise CannotReuse(f"{name} was changed")

    async def wipe(self) -> None:
        await self._stop_work()
        self._shell.reset(new_session=False)
        self._forget_modules()
        for thing, copy in self._copies.values():
            _put_back(thing, copy)
        for cache in self._caches:
            cache.cache_clear()
        os.chdir(self._folder)
        for name in os.environ.keys() - self._environment.keys():
            del os.environ[name]
        os.environ.update(self._environment)
        for name in ("last_type", "last_value", "last_traceback", "last_exc"):
            vars(sys).pop(name, None)
        random.seed()
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed()
        self._mark_libraries()

    async def _stop_work(self) -> None:
        from ipywidgets import Widget

        Widget.close_all()
        for comm in list(get_comm_manager().comms.values()):
            comm.close()
        if running := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=1)
        timers = asyncio.get_running_loop()._scheduled  # type: ignore[attr-defined]  # asyncio has no public list
        if len(asyncio.all_tasks()) > 1 or get_comm_manager().comms or not all(timer.cancelled() for timer in timers):
            raise CannotReuse("something is still at work")
        if set(threading.enumerate()) - self._threads:
            raise CannotReuse("a thread is still running")

    def _forget_modules(self) -> None:
        """Ours and the notebook's own are read again by the page that next wants them. A library cannot be."""
        for name in sys.modules.keys() - self._modules:
            package, file = _package(name), _file(sys.modules[name])
            if package != "cardlib" and (package in self._packages or package in sys.stdlib_module_names):
                continue
            if {"site-packages", "dist-packages"} & set(file.parts) and not file.is_relative_to(PACKAGE):
                raise CannotReuse(f"{package} was loaded")
            del sys.modules[name]
        importlib.invalidate_caches()
