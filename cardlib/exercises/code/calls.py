"""Calling a pupil's function, which may print, raise or never end."""

import ast
import dis
import inspect
import io
import linecache
import re
import sys
import textwrap
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from cardlib.errors import Refusal
from cardlib.locale import _

SECONDS = 10  # for one call
MOST_PRINTED, MOST_YIELDED = 400, 1_000_000  # characters that are shown; items taken from a generator


class _Late(BaseException):
    """Not an `Exception`, so that a pupil's own `except` lets it through."""


class _Paper(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


@dataclass(frozen=True)
class Call:
    value: Any = None  # as `ordinary` gives it
    printed: str = ""
    error: str = ""  # as Python words it
    advice: str = ""
    line: str = ""  # the pupil's own, on which it stopped


def ordinary(value: Any) -> Any:
    """With Python's types for NumPy's, and a list for a tuple, a range or a generator."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key.item() if hasattr(key, "item") else key: ordinary(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | Iterator):
        return [item if type(item) in (int, bool) else ordinary(item) for item in islice(value, MOST_YIELDED)]
    return {item.item() if hasattr(item, "item") else item for item in value} if isinstance(value, set) else value


def _advice(error: BaseException, line: str) -> str:
    words = str(error)
    if isinstance(error, _Late):
        return _("It had not finished after {n} seconds. Is there a loop that never ends?", n=SECONDS)
    if isinstance(error, UnboundLocalError):
        return _("Give that variable a first value, inside the function, before you use it.")
    if isinstance(error, NameError):
        return _("Python does not know that name. Check its spelling, and run the cells above. Text needs quotes.")
    if isinstance(error, IndexError):
        return _("Places in a list start at 0, so the last is its length minus 1. An empty list has none.")
    if isinstance(error, KeyError):
        return _("The dictionary has nothing under that key yet.")
    if isinstance(error, ZeroDivisionError):
        return _("Something is divided by zero. Work this case out by hand.")
    if isinstance(error, TypeError | AttributeError) and "NoneType" in words:
        return _("Something here is None. Did a function return nothing, or should you test for None first?")
    if isinstance(error, AttributeError):
        return _("Check the name after the dot, capitals included, and the brackets round what comes before it.")
    if isinstance(error, TypeError) and "'int' object is not iterable" in words:
        return _("That is one number, not a list. To repeat something n times, loop over range(n).")
    if isinstance(error, TypeError) and re.search(r"(int|float)\d*' object is not callable", words):
        return _("Python needs a * for every product: a * (b + c), not a(b + c).")
    if isinstance(error, TypeError) and re.search(r"(function|method)'", words):
        return _("You use a function without calling it. Are its brackets missing?")
    if isinstance(error, TypeError) and "as a data type" in words:
        return _("The size of a table needs brackets of its own: (rows, columns).")
    if isinstance(error, TypeError) and "for ^" in words:
        return _("In Python a power is written **, not ^.")
    if isinstance(error, ValueError) and "truth value of an array" in words:
        if line.startswith(("if ", "elif ")) and not re.search(r"\b(and|or|not)\b", line):
            return _("An if cannot test a whole array. Use the comparison itself: True counts as 1, and False as 0.")
        return _("With arrays, write & for “and”, | for “or” and ~ for “not”. Put each comparison in brackets.")
    return ""


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Call:
    """A loop that never ends is stopped by a tracer, since a browser has no threads and no signals."""
    home, end, paper = getattr(function, "__globals__", None), time.monotonic() + SECONDS, _Paper()

    def watch(frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_globals is not home:
            return None
        if time.monotonic() > end:
            raise _Late
        return watch

    before = sys.gettrace()
    try:
        with redirect_stdout(paper):
            sys.settrace(watch)
            try:
                value = function(*arguments)
                value = ordinary(value) if isinstance(value, Iterator) else value
            finally:
                sys.settrace(before)
        return Call(ordinary(value), paper.getvalue())
    except (Exception, SystemExit, _Late) as error:
        own = [(frame, n) for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_globals is home]
        line = linecache.getline(own[-1][0].f_code.co_filename, own[-1][1] or 0).strip() if own else ""
        words = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        advice = _advice(error, line)
        return Call(None, paper.getvalue(), "…" if isinstance(error, _Late) else words[:200], advice, line)


def source(function: Callable[..., Any]) -> str:
    """Its text, after that of any helper from the same cell. Empty if Python has kept none."""
    texts = with_helpers(function).items()
    return "\n\n".join(text for one, text in texts if one.__code__.co_filename == function.__code__.co_filename)


def with_helpers(function: Callable[..., Any]) -> dict[Any, str]:
    """The text of each function of its notebook that it calls, however indirectly, and last its own."""
    found: dict[Any, str] = {}

    def add(one: Any) -> None:
        with suppress(OSError, TypeError, SyntaxError):
            found[one] = textwrap.dedent(inspect.getsource(one))
            for helper in map(one.__globals__.get, sorted(_global_names(one.__code__))):
                if inspect.isfunction(helper) and helper.__globals__ is one.__globals__ and helper not in found:
                    add(helper)

    if inspect.isfunction(function):
        add(function)
    return dict(reversed(found.items()))


def _global_names(body: CodeType) -> set[str]:
    own = {step.argval for step in dis.get_instructions(body) if step.opname == "LOAD_GLOBAL"}
    return own.union(*(_global_names(inner) for inner in body.co_consts if isinstance(inner, CodeType)))


def _nodes(text: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(text)))
    except SyntaxError:
        return []


def has_dots(text: str) -> bool:
    """Whether a `...` is still to be replaced. One in an array's index is NumPy's own."""
    nodes = _nodes(text)
    indices = [node.slice for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple)]
    numpys = [part for index in indices for part in index.elts]
    return any(isinstance(node, ast.Constant) and node.value is ... and node not in numpys for node in nodes)


def slip(text: str) -> str:
    """A beginner's slip that shows in the text of a function. It is mentioned only once a result is wrong."""
    for node in _nodes(text):
        if isinstance(node, ast.For | ast.While) and _always_returns(node.body):
            return _("Your loop returns on its first go round. Should that return come after the loop, less indented?")
        if isinstance(node, ast.For) and _shortens_its_list(node):
            return _("You remove from a list while you loop over it, so the loop skips items. Build a new list.")
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            return _("In Python a power is written **, not ^.")
        sides = node.values if isinstance(node, ast.BoolOp) else []
        if any(isinstance(side, ast.Compare) for side in sides) and any(map(_asks_nothing, sides)):
            return _("Each side of “and” or “or” needs a whole comparison: x == 1 or x == 2.")
        if isinstance(node, ast.Assign) and _called(node.value) == "append":
            return _("append changes the list itself, and returns None. Call it with no = in front.")
        if isinstance(node, ast.Expr) and _called(node.value) == "permuted" and "out=" not in ast.unparse(node):
            return _("rng.permuted leaves your table as it was. Give its result a name, and use that.")
    return ""


def called_by(function: Callable[..., Any]) -> set[str]:
    """The names of what it calls, itself or through its helpers."""
    return {_called(node) for text in with_helpers(function).values() for node in _nodes(text)} - {""}


def _called(node: ast.AST) -> str:
    """The last word of what a call calls: "comb" for both `comb(n, k)` and `math.comb(n, k)`."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _asks_nothing(side: ast.expr) -> bool:
    """Such as `2` or `top.ink`, unlike `card.is_joker`."""
    if isinstance(side, ast.Attribute):
        return not side.attr.startswith("is_")
    return isinstance(side, ast.Constant) and not isinstance(side.value, bool)


def _shortens_its_list(loop: ast.For) -> bool:
    removals = {f"{ast.unparse(loop.iter)}.{method}" for method in ("remove", "pop")}
    return any(isinstance(node, ast.Call) and ast.unparse(node.func) in removals for node in ast.walk(loop))


def _always_returns(body: list[ast.stmt]) -> bool:
    if any(isinstance(node, ast.Continue) for step in body for node in ast.walk(step)):
        return False
    return any(
        isinstance(step, ast.Return)
        or (isinstance(step, ast.If) and _always_returns(step.body) and _always_returns(step.orelse))
        for step in body
    )
