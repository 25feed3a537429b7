"""Prose, formulas, outputs and linked files, on a page and on paper."""

import re

import nbformat
import pytest
from markupsafe import Markup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cardlib import printing
from cardlib.classroom.chosen_notebooks import using_notebooks
from cardlib.classroom.links import relinked, with_attachments
from cardlib.classroom.plans import filled_plan
from cardlib.exercises import Course
from cardlib.lab.common.prose import prose
from cardlib.printing.content import page_node
from cardlib.printing.document import Document
from cardlib.server.cells import output_cell
from cardlib.server.home import home_page
from cardlib.server.pages import Site
from tests.course.writing import command, edit, new_lesson
from tests.printing.reading import pages, raw, text
from tests.server.illustrated import illustrated_lesson, picture
from tests.server.writing import write

ROWS = r"a &= 1 \\ b &= 2"


@pytest.mark.parametrize(
    "typed",
    [
        rf"\begin{{align}}{ROWS}\end{{align}}",
        rf"\begin{{align*}}{ROWS} \nonumber\end{{align*}}",
        rf"$$\begin{{aligned}}{ROWS}\end{{aligned}}$$",
        rf"\begin{{equation}}\begin{{split}}{ROWS}\end{{split}}\end{{equation}}",
        r"\begin{eqnarray}a &=& 1 \\ b &=& 2\end{eqnarray}",
        r"\begin{gather}a = 1 \\ b = 2\end{gather}",
        f"\\[\n\\begin{{aligned}}\n{ROWS}\n\\end{{aligned}}\n\\]",
        rf"\\[\begin{{aligned}}{ROWS}\end{{aligned}}\\]",
    ],
)
def test_working_has_a_row_for_each_line(typed):
    assert [row.striptags() for row in prose(typed).split(Markup("</mtr>"))] == ["a=1", "b=2", ""]


@pytest.mark.parametrize("typed", ["$x^2$", r"\(x^2\)", r"\\(x^2\\)", r"\[x^2\]"])
def test_each_way_of_marking_a_formula(typed):
    assert "<msup>" in prose(typed)
    assert prose(typed).striptags() == "x2"


@pytest.mark.parametrize("typed", [r"see \[1\]", r"\$5 or \$6", "`$x$`", "It costs $2, and pays $5.", "$2-$5"])
def test_what_only_looks_like_a_formula(typed):
    assert "<math" not in prose(typed)


@pytest.mark.parametrize("tex", [r"\frac{", r"\chance{A} < 1", "a & b"])
def test_a_formula_that_cannot_be_set_is_shown_whole(tex):
    assert prose(f"${tex}$").striptags() == tex


def test_prices_beside_a_formula_and_a_bar_in_a_table():
    assert prose("Pay $2 to win $5, so $x^2$").striptags() == "Pay $2 to win $5, so x2"
    table = prose("| a | b | c |\n| - | - | - |\n| $2 | $P(A|B)$ | $5 |")
    assert [Markup(cell).striptags() for cell in re.findall(r"<td>(.*?)</td>", table)] == ["$2", "P(A|B)", "$5"]


@pytest.mark.parametrize(("short", "braced"), [(r"\binom52", r"\binom{5}{2}"), (r"\frac123", r"\frac{1}{2}3")])
def test_one_digit_is_one_argument(short, braced):
    assert prose(f"${short}$") == prose(f"${braced}$")


@pytest.mark.parametrize("tex", [r"\overline{A \cup B}", r"\bar{A \cup B}"])
def test_a_bar_covers_its_whole_event(tex):
    barred = re.search(r'<mrow class="cl-not">(.*)</mrow>', prose(f"${tex}$"))
    assert Markup(barred[1]).striptags() == "A∪B"


def test_a_prime_and_a_recurring_dot_are_not_shrunk():
    assert "<msup>" not in prose("$A'$")
    assert prose(r"$0.\dot{3}$").striptags() == "0.3•"


def test_a_decimal_comma_is_not_spaced_like_a_lists():
    assert "<mo>" not in prose("$1{,}5$")
    assert "<mo>," in prose("$(1, 5)$")


def test_a_plans_prices_do_not_hide_its_formulas(tmp_path):
    edit(
        new_lesson(tmp_path),
        "- The prediction",
        r"Pay $2 for $\frac{1}{10}$, or \$4 for $5\text{ €}$. - The prediction",
    )
    assert filled_plan(Course(tmp_path), 51)[1] == []


def test_words_in_a_formula_stay_text():
    assert "a&lt;b" in prose(r"$\text{a<b}$")


def test_pasted_pictures_whose_names_start_alike():
    attachments = {"a b.png": {"image/png": ["AA\n", "BB"]}, "a b.png2": {"image/gif": "CC"}}
    cell = {"source": '![](attachment:a%20b.png) <img src="attachment:a b.png2">', "attachments": attachments}
    assert with_attachments(cell) == '![](data:image/png;base64,AABB) <img src="data:image/gif;base64,CC">'


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        ({"data": {"image/gif": "AA", "text/plain": "<G>"}}, 'src="data:image/gif;base64,AA" alt="&lt;G&gt;"'),
        ({"data": {"image/jpeg": "AA"}, "metadata": {"image/jpeg": {"width": 80}}}, 'width="80"'),
        ({"data": {"application/json": {"é": "<b>"}, "text/plain": "JSON"}}, "&#34;é&#34;: &#34;&lt;b&gt;"),
        ({"data": {"text/latex": r"$\frac12$", "text/plain": "1/2"}}, "<mfrac>"),
        ({"text": "\x1b[31m<red>\x1b[0m"}, '<span class="ansi-red-fg">&lt;red&gt;</span>'),
    ],
)
def test_outputs(output, shown):
    assert shown in output_cell(output)


@pytest.mark.parametrize("name", ["../../outside.png", "out.png", ".hidden.png", "page.ipynb", "none.png", "%00", "."])
def test_only_a_plain_file_of_the_folder_gets_an_address(tmp_path, name):
    folder = write(tmp_path / "mine", "page").parent
    for file in (tmp_path / "outside.png", folder / ".hidden.png", folder / "in.png"):
        file.touch()
    (folder / "out.png").symlink_to(tmp_path / "outside.png")
    page = Markup(f'<img src="{name}"><a href=in.png#2>')
    assert relinked(page, folder, lambda file: f"/{file.name}") == f'<img src="{name}"><a href="/in.png#2">'


def test_the_home_page_lists_a_teachers_notebooks_but_not_solutions(tmp_path):
    for name in ("Coin tosses #2", "dés", "solutions 4"):
        write(tmp_path, name)
    linked = re.findall(r'href="/en/([^"]+)"', home_page(Site(tmp_path, "/", "/")))
    assert {"Coin%20tosses%20%232.ipynb", "d%C3%A9s.ipynb"} <= set(linked)
    assert not [name for name in linked if name.startswith(("solutions", "homework"))]


@pytest.mark.slow
def test_a_plan_is_printed_with_its_pictures_and_working(tmp_path):
    illustrated_lesson(tmp_path / "mine", slider=False)
    with using_notebooks(tmp_path / "mine"):
        printed = pages(printing.plans([51]).pdf())
    images = [one for page in printed for one in page.get_objects() if one.type == raw.FPDF_PAGEOBJ_IMAGE]
    assert [image.get_px_size() for image in images] == [(36, 20), (37, 20)]
    assert "÷" in text(printed[-1])
    assert not {*"\\&"} & {*text(printed[-1])}


@pytest.mark.slow
def test_paper_says_when_a_picture_is_left_out(tmp_path):
    (tmp_path / "cut.png").write_bytes(picture(30)[:40])
    body = page_node("![tree](cut.png) ![](https://example.org/a.png) ![](none.png)", tmp_path)
    [page] = pages(Document("page", "Plan", [{"body": body, "note": None}]).pdf())
    assert text(page).count("A picture cannot be printed here.") == 3
    assert "(tree)" in text(page)


def test_check_names_what_a_page_cannot_show(tmp_path):
    plotted = new_code_cell(outputs=[new_output("display_data", {"application/vnd.plotly.v1+json": {}})])
    faults = {
        "![](gone.png)": "“gone.png” is missing",
        "![](attachment:a.png)": "“a.png” is no longer in this cell",
        "![](https://example.org/a.png)": "nothing from the internet",
        r"$\chance{A}$": r"as it was typed: \chance{A}",
        "```mermaid\ngraph TD\n```": "cannot show Mermaid",
    }
    fine = new_markdown_cell("[Rules](rules/books.md) [Out](https://example.org) [Up](#top) $x$")
    cells = [*map(new_markdown_cell, faults), plotted, new_code_cell("ipywidgets.HTML('<img src=a.png>')"), fine]
    nbformat.write(new_notebook(cells=cells), path := write(tmp_path, "Coin tosses"))
    path.with_name("a.png").write_bytes(picture(30))
    nbformat.write(new_notebook(), tmp_path / "Untitled.ipynb")
    result = command("lessons", tmp_path, "--check")
    named = [line for line in result.output.splitlines() if line.startswith("✗")]
    for place, (line, words) in enumerate(
        zip(named, [*faults.values(), "plotly", "A widget cannot"], strict=True), start=1
    ):
        assert line.startswith(f"✗ en/Coin tosses.ipynb, cell {place}: ")
        assert words in line
    assert "Untitled.ipynb is not served" in result.output
    assert result.exit_code == 1


@pytest.mark.parametrize(
    "typed",
    [
        r"$$\begin{aligned}a &= 1 \\[4pt] b &= 2\end{aligned}$$",
        r"$$\begin{array}{l}a = 1 \\[-0.5 ex] b = 2\end{array}$$",
        r"$$a = 1 \\ b = 2$$",
    ],
)
def test_a_break_with_a_gap_or_with_no_environment_makes_a_row(typed):
    assert [row.striptags() for row in prose(typed).split(Markup("</mtr>"))] == ["a=1", "b=2", ""]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"$\text{30\% off}$", "30% off"),
        (r"$\text{prize of \$5}$ or $x$", "prize of $5 or x"),
        (r"$\textbf{R\&B \{1\} \#2 a\_b}$", "R&B {1} #2 a_b"),
        (r"$\text{if $x>2$ then}$", "if x>2 then"),
        (r"$$\mbox{all $n$}$$", "all n"),
        (r"$\bigl\{ a \not< b \bigr\}$", "{a≮b}"),
        (r"$\mathbb E[X]$", "𝔼[X]"),
    ],
)
def test_signs_and_formulas_among_words(typed, read):
    assert "<math" in prose(typed)
    assert " ".join(prose(typed).striptags().split()) == read


@pytest.mark.parametrize(
    "tex", [r"\text{if", r"a}", r"\text{\alpha}", r"\frac{a \\ b}{2}", r"\hline", r"\begin{array}{p{2cm}}a\end{array}"]
)
def test_nothing_is_shown_in_part(tex):
    assert prose(f"$${tex}$$").striptags() == tex


TWO_WAY = r"$$\begin{array}{c|cc|} & R & B \\ \hline R & 6 & 6 \\ B & 6 & 2 \\ \hline\end{array}$$"


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        (TWO_WAY, ["right", "", "right", "top right", "top", "top right", "bottom right", "bottom", "bottom right"]),
        (r"$$\begin{array}{|c c}\hline a & b\end{array}$$", ["top left", "top"]),
        (r"$$\begin{array}{*{2}{c|}}a & b\end{array}$$", ["right", "right"]),
    ],
)
def test_a_tables_lines_are_where_they_were_typed(typed, rules):
    cells = re.findall(r"<mtd[^>]*>", prose(typed))
    assert ["".join(re.findall(r'data-rules="([^"]*)"', cell)) for cell in cells] == rules


@pytest.mark.slow
def test_paper_has_a_tables_lines_and_a_box(tmp_path):
    def lines(markdown):
        [page] = pages(Document("page", "Plan", [{"body": page_node(markdown, tmp_path), "note": None}]).pdf())
        return sum(one.type == raw.FPDF_PAGEOBJ_PATH for one in page.get_objects())

    plain = lines(TWO_WAY.replace("|", "").replace(r"\hline", ""))
    assert lines(TWO_WAY) == plain + 4
    assert lines(r"$\boxed{x}$") == plain + 1


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('<div class="alert" title="$a$">Mind: $p^2 &lt; 1$, for \\$2.</div>', "Mind: p2<1, for $2."),
        (r"<center>$$P(A)=\frac12$$</center>", "P(A)=12"),
        (r"<table><tr><td>\(x_i\)</td><td>$2</td><td>$5</td></tr></table>", "xi$2$5"),
        ("<div>$x < 1$ <code>$y$</code></div>", "x<1 $y$"),
    ],
)
def test_formulas_inside_html(typed, read):
    assert prose(typed).count("<math") == 1
    assert prose(typed).striptags() == read


@pytest.mark.slow
def test_paper_keeps_what_html_and_markdown_mean(tmp_path):
    def printed(markdown):
        [page] = pages(Document("page", "Plan", [{"body": page_node(markdown, tmp_path), "note": None}]).pdf())
        return page

    def boxes(page):
        letters = page.get_textpage()
        return {letters.get_text_range(n, 1): letters.get_charbox(n) for n in range(letters.count_chars())}

    def lines(page):
        return sum(one.type == raw.FPDF_PAGEOBJ_PATH for one in page.get_objects())

    feet = {letter: box[1] for letter, box in boxes(printed("2<sup>5</sup> and 7<sub>4</sub>")).items()}
    assert feet["5"] - 2 > feet["2"] > feet["4"] + 1
    assert lines(printed('~~9~~ <span style="text-decoration: overline">A</span>')) == lines(printed("9 A")) + 2
    assert re.findall(r"\d", text(printed("1. One\n\nText\n\n2. Two\n\nText\n\n3. Three"))) == ["1", "2", "3"]
    blocks = boxes(printed("<div>2</div><div>5</div>"))
    assert blocks["2"][1] > blocks["5"][3]
    cells = boxes(
        printed(
            '<table><tr><td colspan="2">1</td><td rowspan=2>8</td><td>3</td></tr>'
            "<tr><td>4</td><td>5</td><td>6</td></tr></table>"
        )
    )
    assert cells["3"][0] == pytest.approx(cells["6"][0], abs=1)
    assert cells["5"][0] < cells["8"][0] < cells["6"][0]
