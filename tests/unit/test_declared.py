"""The skills and the routes: ours, and a teacher's own."""

import re

import pytest

import cardlib
from cardlib import exercises
from cardlib.classroom import own_lessons
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.lab.common.markdown_files import page_text
from cardlib.site.course import for_the_browser
from cardlib.unit.declared import faults, unit_of
from cardlib.unit.syllabus import syllabus, unknown_questions
from tests.course.writing import command, new_lesson
from tests.sets import own_lesson


@pytest.fixture
def write(monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)

    def write_file(name, text, encoding="utf-8"):
        (folder := current().folder / "unit").mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.toml").write_text(text, encoding=encoding)

    return write_file


def test_each_of_our_questions_names_one_skill_and_each_lesson_teaches_one():
    skills, lessons = unit_of(current()).skills.values(), exercises.lessons()
    named = [question for skill in skills for question in skill.questions]
    assert sorted(named) == sorted(kind.id for lesson in lessons for kind in lesson.kinds)
    assert {skill.lesson for skill in skills} == {lesson.number for lesson in lessons}
    assert faults(current()) == []


def test_every_skill_has_a_french_name_and_every_lesson_a_picture():
    english = unit_of(current()).skills
    cardlib.set_language("fr")
    assert [id for id, skill in unit_of(current()).skills.items() if skill.name == english[id].name] == []
    assert {int(file.stem) for file in current().stock.glob("unit/pictures/*.svg")} == set(current().entries())


def test_no_route_teaches_a_skill_before_one_that_it_rests_on():
    course = syllabus()
    for route in unit_of(current()).routes.values():
        skills = course.on(route.lessons)
        for place, skill in enumerate(skills):
            assert not set(course.with_all_beneath([skill])) & set(skills[place + 1 :]), (route.id, skill.id)


def test_the_map_shows_the_routes_that_can_be_chosen_and_every_age_has_one():
    rows = re.findall(r"(?m)^\| (\d+–\d+) \|(.*)", page_text("teacher/map.md"))
    on_the_map = [(ages, cell.strip()) for ages, cells in rows for cell in cells.split("|") if re.search(r"\d", cell)]
    unit = unit_of(current())
    declared = [route for route in unit.routes.values() if not route.periods]
    assert [(route.name.split()[1], ", ".join(map(str, route.lessons))) for route in declared] == on_the_map
    assert list(unit.routes_by_age()) == list(range(7, 19))


def test_the_six_weeks_have_18_periods_of_every_sort_and_two_tests():
    route = unit_of(current()).routes["six-weeks"]
    items = [item for period in route.periods for item in period.do]
    assert len(route.periods) == 18
    assert items.count("test") == 2
    assert {"color-addict", "books", "check", "starter", "practice", "homework"} <= set(items)
    assert [n for n in route.lessons if not exercises.lesson(n).ages[0] <= 13 < exercises.lesson(n).ages[1]] == []


def test_a_lesson_that_names_no_skill_is_one_and_may_name_some(write):
    own_lesson.save()
    assert [(skill.name, len(skill.questions)) for skill in syllabus().on([51])] == [("Own", 3)]
    write("skills", '[sums]\nname = "Sums"\nrests_on = ["grids"]\nquestions = ["51-a_sum", "07-put-back", "51-gone"]')
    course = syllabus()
    assert [(skill.name, skill.rests_on) for skill in course.on([51])] == [("Sums", ("grids",)), ("Own", ())]
    assert course.skill_of["07-put-back"] == "sums"
    assert "07-put-back" not in course.skills["trees"].questions
    assert unknown_questions() == ["The skill “sums” names the question “51-gone”, which its lesson does not have."]


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("skills", '[fraction]\nrests_on = ["trees"]\nquestions = ["03-x"]', "fraction → trees → "),
        ("skills", '[a]\nrests_on = ["a"]\nquestions = ["51-x"]', "circle: a → a."),
        ("skills", '[a]\nrests_on = ["b"]\nquestions = ["51-x"]', "“a” rests on “b”, which is no skill."),
        ("skills", '[a]\nrests_on = "venn"\nquestions = ["51-x"]', "In “a”: Write rests_on as a list"),
        ("skills", '[a]\nrest_on = ["venn"]', "“rest_on” is not one of"),
        ("skills", '[a]\nquestions = ["x"]', "after its lesson’s number"),
        ("skills", "[a]\nname = “curly”", "line 2"),
        ("routes", "lessons = [4]", "heading in square brackets"),
        ("routes", "[mine]\nlessons = []", "at least one lesson"),
        ("routes", '[mine]\nperiods = [{ do = ["nap"] }]', "A period lists"),
        ("routes", "[mine]\nname = 3\nlessons = [4]", "a text in quotes"),
    ],
)
def test_a_fault_is_named_and_ours_go_on_working(write, name, text, told):
    ours = unit_of(current())
    write(name, text)
    [fault] = faults(current())
    assert fault.startswith(f"unit/{name}.toml is not used.")
    assert told in fault
    assert (unit_of(current()).skills, unit_of(current()).routes) == (ours.skills, ours.routes)


@pytest.mark.parametrize(("encoding", "is_read"), [("utf-8-sig", True), ("utf-16", False), ("cp1252", False)])
def test_a_file_from_notepad_is_read_or_the_cause_is_named(write, encoding, is_read):
    write("routes", '[mine]\r\nname = "Été"\r\nlessons = [4]\r\n', encoding)
    assert ("mine" in unit_of(current()).routes) == is_read
    assert faults(current()) == ([] if is_read else ["unit/routes.toml is not used. Save it as UTF-8."])


@pytest.mark.slow
def test_the_check_names_a_route_with_a_missing_lesson(tmp_path):
    new_lesson(tmp_path / "own", "Two reds")
    (tmp_path / "own" / "unit").mkdir()
    (tmp_path / "own" / "unit" / "routes.toml").write_text("[mine]\nlessons = [51, 77]", encoding="utf-8")
    result = command("lessons", tmp_path / "own", "--check", "--draws", "1")
    assert result.exit_code
    assert "The route “mine” has lesson 77, which is missing or closed to pupils." in result.output


def test_a_teachers_files_go_into_a_backup_and_onto_the_static_site(write):
    write("routes", "[mine]\nlessons = [4]")
    assert [name.as_posix() for name in own_lessons._own(current().folder)] == ["unit/routes.toml"]
    files = for_the_browser(current())
    assert b"[mine]" in files["unit/routes.toml"]
    assert b"[venn]" in files["unit/skills.toml"]
