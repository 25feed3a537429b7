"""The map of the unit cites questions by their numbers on the worksheet, which must stay true."""

import re

import pytest
from click.testing import CliRunner

import cardlib
from cardlib import exercises, printing
from cardlib.cli import main
from cardlib.lab.common.markdown_files import page_text
from cardlib.widgets import PrintRoom
from tests.course.lessons import both_languages
from tests.driving import press, show
from tests.printing.reading import checked, texts

pytestmark = pytest.mark.slow

# What each cited number was when its claims were checked. If one moves, renumber both maps and then this.
CITED = {
    3: "1:chance-in-words 2:chance-as-fraction 4:hardest-first 5:chance-of-not 6:better-pile",
    4: "2:safe-to-add 3:read-the-diagram 4:find-the-overlap 5:suit-or-rank",
    5: "1:relative-frequency 2:how-many-to-expect 3:after-a-streak 4:most-trustworthy 5:pool-the-results "
    "6:hidden-pile 7:drowned-out",
    7: "4:two-of-a-colour 5:any-match 6:matches-expected 7:going-second 8:put-back 9:whole-tree",
    8: "1:opposite 2:blocked-from-a-few 3:at-least-one-fits 4:over-an-evening",
    9: "1:fill-the-seats 3:primaries-from-a-pile 6:worth-of-a-flip",
    10: "1:count-hands 2:does-order-matter 3:hands-with-this-book 4:nearly-a-book 5:either-book",
    11: "4:two-way-table 5:she-left-it 6:strongest-clue 7:named-card",
    12: "4:beyond-luck 5:same-seat 6:false-alarm",
    14: "1:sample-space 2:pick-the-event 3:fill-the-table 5:given-from-a-table 6:independent-or-not 7:both-or-either",
    15: "1:binomial-or-not 2:count-the-paths 3:exactly-so-many 4:at-least-two 5:between-two-counts 6:lucky-pupils "
    "7:width-of-the-bell 8:hands-needed",
    16: "1:first-on-that-draw 3:mean-wait 5:is-it-due 6:cards-stay-out 8:name-the-model",
    17: "1:from-the-cards 2:expectation 3:variance 4:steadiest-first 5:new-scoring 6:many-flips 7:chebyshev "
    "8:flips-needed",
    18: "1:state-the-hypotheses 2:p-value 3:what-it-means 4:critical-region 5:conclude 7:false-alarms 8:either-way",
    19: "1:count-the-outcomes 2:list-the-event 3:chance-from-a-grid 4:complete-the-table 5:read-the-table "
    "6:table-to-tree 7:make-it-fair 8:total-of-two-dice 10:two-way-table",
    20: "1:read-the-bell 2:find-z 3:area-from-z 4:fit-to-use 6:count-by-the-curve 7:standard-error 8:p-value-from-z "
    "9:critical-count 10:normal-probabilities 11:inverse-normal 12:z-test-for-a-proportion",
}
STANDARDS = [
    *(f"P{n}" for n in range(1, 10)),
    *(f"7.SP.C.{n}" for n in range(5, 9)),
    *(f"CP.{'AB'[n > 5]}.{n}" for n in range(1, 10)),
    *(f"MD.{'AB'[n > 4]}.{n}" for n in range(1, 8)),
    *(f"2.{n}" for n in range(3, 12)),
    *["M1", "M2", "M3", "N1", "N2", "O1", "O2", "CM1", "CM2", "6e", "5e", "4e", "3e", "2de", "1re", "Tle"],
]


def source(language):
    cardlib.set_language(language)
    return re.sub(r"[^\S\n]", " ", page_text("teacher/map.md"))


def cited(text):
    """`**7** (1, 3–5)` is lesson 7's questions 1, 3, 4 and 5. A lesson alone has the question 0."""
    for lesson, questions in re.findall(r"\*\*(\d+)\*\*(?: \(([^)]*)\))?", text):
        for span in (questions or "0").split(","):
            ends = [int(end) for end in span.split("–")]
            yield from ((int(lesson), n) for n in range(ends[0], ends[-1] + 1))


def rows(text):
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in text.splitlines() if line[:1] == "|"]


def routes(text):
    return [row for row in rows(text) if re.fullmatch(r"\d+–\d+", row[0])]


@both_languages
def test_every_lesson_and_question_that_it_names_is_the_one_meant(language):
    found = {}
    for number, place in cited(source(language)):
        kinds = exercises.lesson(number).kinds
        if place:
            found.setdefault(number, {})[place] = kinds[place - 1].id[3:]
    assert {n: " ".join(f"{place}:{id}" for place, id in sorted(ids.items())) for n, ids in found.items()} == CITED


@both_languages
def test_it_links_to_each_plan_under_the_lessons_own_ages(language):
    listed = [
        (int(number), name, int(age))
        for age, line in re.findall(r"(?m)^- \D+(\d+)(.*)", source(language))
        for number, name in re.findall(r"\[\*\*(\d+)\*\*[^]]*\]\((.+?)\.md\)", line)
    ]
    assert sorted(listed) == [(lesson.number, lesson.name, lesson.ages[0]) for lesson in exercises.lessons()]


@both_languages
def test_each_route_has_as_many_lessons_as_it_says_and_they_suit_its_ages(language):
    head = rows(source(language))[0]
    assert len(routes(source(language))) == 5
    for ages, *cells in routes(source(language)):
        youngest, oldest = map(int, ages.split("–"))
        for length, cell in zip(head[1:], cells, strict=True):
            lessons = [exercises.lesson(int(n)) for n in re.findall(r"\d+", cell)]
            assert len({*lessons}) in (0, int(length.split()[0]))
            assert all(lesson.ages[0] <= oldest and youngest <= lesson.ages[1] for lesson in lessons)


def test_both_languages_make_the_same_claims_about_every_standard():
    def claims(language):
        items = [row for row in rows(source(language)) if len(row) == 3 and row[2][0] in "*—"]
        return sorted((code, re.findall(r"†|\([+H]\)", what), [*cited(where)]) for code, what, where in items)

    assert claims("en") == claims("fr") and routes(source("en")) == routes(source("fr"))
    marks = {code: marks for code, marks, _where in claims("en")}
    assert not {*STANDARDS} - {*marks}
    assert [code for code in marks if "(H)" in marks[code]] == ["P9"]
    assert {code for code in marks if "(+)" in marks[code]} == {*STANDARDS[STANDARDS.index("CP.B.8") :][:9]}


@both_languages
@pytest.mark.parametrize("paper", printing.PAPERS)
def test_it_prints_whole_on_one_page(language, paper):
    words = re.sub(r"\]\(.*?\)", "", source(language))
    [page] = checked(printing.unit_map(), paper)
    assert "".join(re.findall(r"[^\W_]", words)) in "".join(re.findall(r"[^\W_]", page))


def test_the_print_page_offers_it():
    assert "The first page of: Map of the unit" in press(show(PrintRoom()), "set", ["what", "map"])


def test_a_teachers_copy_is_the_one_printed(tmp_path):
    def run(*line):
        assert CliRunner().invoke(main, list(map(str, line)), catch_exceptions=False).exit_code == 0

    run("lessons", tmp_path / "mine")
    copy = tmp_path / "mine" / "fr" / "teacher" / "map.md"
    assert copy.read_text(encoding="utf-8").startswith("# Carte de la séquence")
    copy.write_text("# Notre année\n\n| Quand | Quoi | Qui |\n| - | - | - |\n| {mai} | 4 | 5e B |", encoding="utf-16")
    run("print", "map", "--notebooks", tmp_path / "mine", "--language", "fr", "--out", tmp_path / "map.pdf")
    assert texts(tmp_path / "map.pdf")[0].startswith("Notre année Quand Quoi Qui {mai} 4 5e B")
