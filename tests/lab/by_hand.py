"""Whether a question can be done with a pencil and a calculator."""

import re


def needs_a_computer(working):
    """Whether a working leaves something out, runs on, or holds a number too long for a calculator's display."""
    text = " ".join(map(str, working))
    return len(working) > 22 or bool(re.search(r"computer|go the same way|\+ …|\d{11}", text.replace(",", "")))
