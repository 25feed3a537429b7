"""Small slips in a function, made mechanically: each mutant differs from the function in one place."""

import ast
from collections.abc import Iterator
from copy import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv, ast.Sub],
    ast.FloorDiv: [ast.Mult, ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv, ast.Sub],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr, ast.BitXor],
}
COMPARISONS = [[ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE], [ast.In, ast.NotIn], [ast.Is, ast.IsNot]]
CONFUSED_NAMES = [
    ["min", "max"],
    ["any", "all"],
    ["sum", "len", "max"],
    ["sum", "mean", "median"],
    ["sum", "any"],
    ["set", "list"],
    ["argmax", "argmin"],
    ["zeros", "ones"],
    ["permuted", "permutation"],
    ["word", "ink"],
    ["rank", "suit"],
    ["to_match", "top"],
    ["count", "index"],
]


def mutants(source: str) -> list[str]:
    """The text of each different mutant of the one function in `source`."""
    [function] = ast.parse(source).body
    nodes = list(ast.walk(function))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    found = [ast.unparse(ast.fix_missing_locations(one)) for one in _varied(function, sorted(variables), sorted(texts))]
    return [text for text in dict.fromkeys(found) if text != ast.unparse(function)]


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed


def _replacing(items: list, place: int, *new: object) -> list:
    return [*items[:place], *new, *items[place + 1 :]]


def _varied(node: ast.AST, variables: list[str], texts: list[str]) -> Iterator[ast.AST]:
    """The node with one slip, in itself or in one of its descendants."""
    yield from _slips(node, variables, texts)
    for name, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            for other in _varied(child, variables, texts):
                yield _with(node, **{name: other})
        elif isinstance(child, list):
            for place, item in enumerate(child):
                for other in _varied(item, variables, texts):
                    yield _with(node, **{name: _replacing(child, place, other)})
            if name == "body":
                for block in _blocks(child):
                    yield _with(node, body=block or [ast.Pass()])


def _blocks(steps: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """A statement dropped, changed for its neighbour, or indented too much or too little, which may return early."""
    for place, step in enumerate(steps):
        before, after = steps[:place], steps[place + 1 :]
        yield [*before, *after]
        if after:
            yield [*before, after[0], step, *after[1:]]
        if isinstance(step, ast.For | ast.While | ast.If):
            yield [*before, _with(step, body=step.body[:-1] or [ast.Pass()]), step.body[-1], *after]
            if after:
                yield [*before, _with(step, body=[*step.body, after[0]]), *after[1:]]
            if before:
                yield [*before[:-1], _with(step, body=[before[-1], *step.body]), *after]
        if isinstance(step, ast.If) and after and isinstance(after[0], ast.If) and not step.orelse:
            yield [*before, _with(step, orelse=after[:1]), *after[1:]]  # elif for if


def _plus(node: ast.expr, operator: type[ast.operator]) -> ast.expr:
    return ast.BinOp(node, operator(), ast.Constant(1))


def _confused_with(name: str) -> list[str]:
    return [other for group in CONFUSED_NAMES if name in group for other in group]


def _slips(node: ast.AST, variables: list[str], texts: list[str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from map(ast.Constant, (value - 1, value + 1))
        case ast.Constant(value=float(value)):
            yield from map(ast.Constant, (value - 0.1, value + 0.1, 1 - value, 1 / value))
        case ast.Constant(value=str()):
            yield from map(ast.Constant, [*texts, "grey"])
        case ast.Constant(value=None):
            yield ast.Constant(False)
        case ast.Name(id=name, ctx=ast.Load()) if name in variables:
            yield from (ast.Name(other) for other in variables)
            yield from (_plus(node, ast.Add), _plus(node, ast.Sub))
        case ast.Name(id=name):
            yield from (ast.Name(other) for other in _confused_with(name))
        case ast.Attribute(attr=name):
            yield from (_with(node, attr=other) for other in _confused_with(name))
        case ast.BinOp(left=left, op=operator, right=right):
            yield from (_with(node, op=other()) for other in OPERATORS[type(operator)])
            yield from (left, right, _with(node, left=right, right=left))
        case ast.AugAssign(target=target, op=operator, value=value):
            yield from (_with(node, op=other()) for other in OPERATORS[type(operator)])
            yield ast.Assign([target], value)
        case ast.Compare(ops=[operator]):
            [group] = (group for group in COMPARISONS if type(operator) in group)
            yield from (_with(node, ops=[other()]) for other in group)
        case ast.BoolOp(op=operator, values=values):
            other = ast.And() if isinstance(operator, ast.Or) else ast.Or()
            for place in range(len(values)):
                yield _with(node, values=_replacing(values, place))
            for place in range(len(values) - 1):
                pair = ast.BoolOp(other, values[place : place + 2])
                yield _with(node, values=[*values[:place], pair, *values[place + 2 :]])
            yield _with(node, op=other)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
            for other in (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), test)):
                yield _with(node, test=other)
        case ast.For(iter=items, body=body):
            for part in ("[1:]", "[:-1]", "[::-1]"):
                yield _with(node, iter=ast.parse(f"list({ast.unparse(items)}){part}", mode="eval").body)
            yield _with(node, iter=ast.Call(ast.Name("set"), [items], []))
            yield _with(node, body=[*body, ast.Break()])
        case ast.Call():
            yield from _calls(node)
        case ast.List(elts=items) | ast.Set(elts=items) | ast.Tuple(elts=items):
            yield from (_with(node, elts=_replacing(items, place)) for place in range(len(items)) if len(items) > 1)
            yield _with(node, elts=items[::-1])
        case ast.Slice(lower=lower, upper=upper):
            yield from (ast.Slice(upper, lower), ast.Slice(ast.Constant(1), upper), ast.Slice())


def _calls(node: ast.Call) -> Iterator[ast.AST]:
    """Arguments swapped or dropped, the call itself forgotten, and cards drawn with or without replacement."""
    arguments, name = node.args, ast.unparse(node.func)
    for place in range(len(arguments) - 1):
        yield _with(node, args=[*arguments[:place], arguments[place + 1], arguments[place], *arguments[place + 2 :]])
    for place, argument in enumerate(arguments):
        yield from (argument, _with(node, args=_replacing(arguments, place)))
    for place in range(len(node.keywords)):
        yield _with(node, keywords=_replacing(node.keywords, place))
    if name == "range" and len(arguments) == 1:
        yield _with(node, args=[ast.Constant(1), *arguments])
        yield _with(node, args=[ast.Constant(1), _plus(arguments[0], ast.Add)])
    if name == "rng.sample":
        yield ast.Call(ast.parse("rng.choices", mode="eval").body, arguments[:1], [ast.keyword("k", arguments[1])])
