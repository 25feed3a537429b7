"""Putting a kernel back as it was before a page. That is enough only for the code that `trust` knows."""

import asyncio
import importlib
import os
import random
import sys
from typing import Any

from comm import get_comm_manager
from IPython import get_ipython

from cardlib.course import parts

RESTORED = ("cardlib", "ipywidgets", "anywidget")  # their variables, their classes, and all that those hold
KEPT = ("cardlib.locale", "cardlib.course.notebook")  # their caches hold only files, and notice an edit


def _package(name: object) -> str:
    return str(name).partition(".")[0]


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
        self._copies: dict[int, tuple[Any, Any]] = {}
        self._caches: list[Any] = []
        self._modules = set(sys.modules)
        self._copy(sys.path)
        for name, module in list(sys.modules.items()):
            if _package(name) in RESTORED and not name.startswith("cardlib.server"):
                self._copy(vars(module))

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

    async def wipe(self) -> None:
        from ipywidgets import Widget

        Widget.close_all()  # a screen then stops its own tasks
        for comm in list(get_comm_manager().comms.values()):
            comm.close()
        if stopping := [task for task in asyncio.all_tasks() if task.cancelling()]:
            await asyncio.wait(stopping)
        self._shell.reset()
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

    def _forget_modules(self) -> None:
        """Ours and the notebook's own are read again by the page that next wants them. A library cannot be."""
        for name in sys.modules.keys() - self._modules:
            if _package(name) in ("cardlib", parts.NAME):
                del sys.modules[name]
        importlib.invalidate_caches()
