"""The exercises in the notebooks, and ways to run them."""

import ast
import json
import linecache
import re
from functools import cache
from importlib import import_module
from math import exp, lgamma, log

from cardlib.exercises.code import simulated
from cardlib.paths import notebooks_folder

ROOT = notebooks_folder()
NAMES = sorted(path.name for path in (ROOT / "en").glob("*.ipynb") if b"Checker(" in path.read_bytes())


@cache
def cells(path, without=None):
    found = json.loads((ROOT / path).read_bytes())["cells"]
    return [
        ("".join(cell["source"]), "exercise" in cell["metadata"].get("tags", []))
        for cell in found
        if cell["cell_type"] == "code" and without not in cell["metadata"].get("tags", [])
    ]


def checked(source):
    found = re.search(r"(?m)^(?:assert )?check\((\w+)\)", source)
    return found and found[1]


SOLUTIONS = [(checked(source), source) for source, _tagged in cells("solutions.ipynb") if checked(source)]


def tasks(name):
    [module] = re.findall(r"from (parts\S+) import exercises", "".join(source for source, _ in cells(f"en/{name}")))
    return import_module(module).exercises()


def solutions(name):
    """Those of one notebook, by the function's name."""
    start = sum(len(tasks(earlier)) for earlier in NAMES[: NAMES.index(name)])
    return dict(SOLUTIONS[start : start + len(tasks(name))])


def run(source, names):
    """As a kernel would. Gives the value of the last line."""
    file = f"<cell {len(linecache.cache)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


def false_alarms(task):
    """The exact binomial probability of each count that would fail, added over all the events of all the cases."""
    n, limit, total = task.goes, task.limit(), 0.0
    for p in (float(p) for chances in task.expected() for *_event, p in simulated.events(chances) if 0 < float(p) < 1):
        for start, step in ((int(n * p), -1), (int(n * p) + 1, 1)):
            for k in range(start, n + 1 if step > 0 else -1, step):
                chance = exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(p) + (n - k) * log(1 - p))
                total += chance * (simulated.surprise(k, n, p) > limit)
                if chance < 1e-18:
                    break
    return total
