"""A question as a notebook's cell. What was typed is written only by `repr`, and read only by `literal_eval`."""

import ast
import re
from dataclasses import fields
from functools import lru_cache
from random import Random

from cardlib.lab.own_questions.form import Form
from cardlib.lab.own_questions.question import ID, OwnQuestion

_START, _END = "question = OwnQuestion(\n", ")\nlesson.question(question.maker());"


def source_of(question: OwnQuestion) -> str:
    values = {field.name: getattr(question, field.name) for field in fields(question)}
    return _START + "".join(f"    {name}={value!r},\n" for name, value in values.items() if value) + _END


def id_in(source: str) -> str | None:
    """That of the question in a cell, even one that has been edited."""
    found = re.search(rf"""OwnQuestion\(.*?\bid *= *["']({ID})["']""", source, re.DOTALL)
    return found[1] if found else None


@lru_cache(maxsize=256)
def question_in(source: str) -> OwnQuestion | None:
    """None unless the form would write this very cell again, so that saving it there can lose nothing."""
    try:
        match ast.parse(source).body:
            case [ast.Assign(value=ast.Call(keywords=keywords)), _added]:
                question = OwnQuestion(**{str(one.arg): ast.literal_eval(one.value) for one in keywords})
                question.asked(Random(0))
                if source_of(Form.of(question, "", "").question()) == source.strip():
                    return question
    except (SyntaxError, ValueError, TypeError, AttributeError, ArithmeticError):
        pass
    return None
