"""A class list of a single line, which may be one pupil's row or a whole class side by side."""

import re

from cardlib.lists import non_pupils

_AND = re.compile(r"(?:^| )(?:and|et|&) ")


def names_side_by_side(cells: list[str]) -> list[str]:
    """The pupils in "Ada, Ben and Cy". There are none if the line is one pupil's row, such as "Okafor, Ada"."""
    cells = [cell for cell in cells if cell]
    if all(map(non_pupils.ADDRESS.search, cells)) or any(map(_AND.search, cells)) or not _is_one_row(cells):
        return _with_suffixes([name for cell in cells for name in _AND.split(non_pupils.ADDRESS.sub("", cell)) if name])
    return []


def _with_suffixes(names: list[str]) -> list[str]:
    """In "Al King, Jr., Bo Lind" there are two names."""
    joined: list[str] = []
    for name in names:
        if joined and non_pupils.is_suffix(name):
            joined[-1] += " " + name
        else:
            joined.append(name)
    return joined


def _is_one_row(cells: list[str]) -> bool:
    """Whether the cells are one name in two parts, or a name and its details, as in "1, Ada, 7B"."""
    names = [cell for cell in cells if not _is_detail(cell)]
    if len(names) < len(cells):
        return bool(names)
    names = [non_pupils.ADDRESS.sub("", name) for name in names if not non_pupils.is_suffix(name)]
    if len(names) != 2 or any("," in name for name in names) or names[1][:1].isdigit():
        return False
    family = names[0].lstrip("0123456789.) ")
    if family[:1].islower() != names[1][:1].islower() or family.isupper() != names[1].isupper():
        return True  # "de la Cruz, Maria Jose" and "LE GALL, Jean Marie"
    return " " not in family or " " not in names[1]  # "Ada Okafor, Bo Lind" is two whole names


def _is_detail(cell: str) -> bool:
    """A number, a date, a class, an address, a role or a sex."""
    cell = non_pupils.ADDRESS.sub("", cell)
    has_word = any(word.isalpha() and len(word) > 1 for word in re.findall(r"\w+", cell))
    return (not has_word and cell.isascii()) or "@" in cell or non_pupils.is_role(cell) or non_pupils.is_sex(cell)
