"""A teacher's lesson with pictures, aligned working, a linked sheet and a slider."""

import base64
import io

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from tests.course.writing import new_lesson

WORKING = r"""\begin{align}
P &= \frac{3}{5} \times \frac{2}{4} \\
&= \binom{3}{2} \div \binom{5}{2}
\end{align}"""
SLIDER = """import ipywidgets

@ipywidgets.interact(n=(0, 2))
def one_over(n=1):
    print("One over it is", 1 / n)"""


def picture(width, form="PNG"):
    Image.new("RGB", (width, 20), "teal").save(saved := io.BytesIO(), form)
    return saved.getvalue()


def pasted(width, words):
    cell = new_markdown_cell(f"![{words}](attachment:image.png)")
    cell.attachments = {"image.png": {"image/png": base64.b64encode(picture(width)).decode()}}
    return cell


def illustrated_lesson(folder, slider=True):
    """Each picture has its own width. 35 is under the guess, and 36 and 37 are in the plan."""
    path = new_lesson(folder)
    files = {"pic.PNG": picture(32), "../photos/é a.jpg": picture(33, "JPEG"), "late.png": picture(35)}
    files |= {"board.png": picture(37), "sheet.pdf": b"%PDF sheet", "marks.csv": b"private"}
    for name, content in files.items():
        (path.parent / name).parent.mkdir(exist_ok=True)
        (path.parent / name).write_bytes(content)
    book = nbformat.read(path, 4)
    links = '![linked](pic.PNG) <img alt="tagged" src="../photos/é a.jpg"> [Sheet](sheet.pdf)'
    book.cells[1:1] = [pasted(31, "pasted"), new_markdown_cell(links), new_markdown_cell(WORKING)]
    if slider:
        book.cells.insert(4, new_code_cell(SLIDER))
    plan = [pasted(36, "planned"), new_markdown_cell(f"![board](board.png)\n\n{WORKING}")]
    for cell in plan:
        cell.metadata.tags = ["plan"]
    book.cells += [new_markdown_cell("![late](late.png)"), *plan]
    nbformat.write(book, path)
    return path
