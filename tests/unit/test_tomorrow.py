"""A class's route, its skills, and what Progress proposes."""

from cardlib.classroom import assignments, class_questions, classes, homework, proposals, public, routes
from cardlib.classroom.class_skills import Reader
from cardlib.exercises.definition import number_of
from cardlib.unit import evidence
from cardlib.unit.choosing import shows
from cardlib.unit.declared import Route
from cardlib.widgets import Teacher
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.sets.people import give, mark, release, sit, start, words
from tests.unit.answers import did


def skills_of(teacher):
    return Reader().read(teacher.group)


def names(pupils):
    return [pupil.name for pupil in pupils]


def test_a_route_is_chosen_once_and_can_be_made_ones_own(teacher):
    page = press(teacher, "route", "13-16-three")
    assert page.index("19-who") < page.index("07-colour") < page.index("Other lessons") < page.index("01-does")
    press(teacher, "route", routes.OWN)
    for change in ([7, False], [4, True], [4, True], [7, True]):
        press(teacher, "route_lesson", change)
    assert routes.of(show(Teacher()).group).lessons == (19, 14, 4, 7)
    assert routes.of(classes.create("9C")) is None
    press(teacher, "route", "")
    assert routes.of(teacher.group) is None
    for route in ("six-weeks", routes.OWN):
        press(teacher, "route", route)
    assert routes.of(teacher.group).lessons == (19, 14, 4, 7)


def test_a_route_that_has_gone_keeps_its_lessons_and_a_missing_lesson_is_named(teacher):
    routes.choose(teacher.group, Route("deleted", "", (4, 77)))
    assert "has lesson 77, which is missing" in press(teacher, "tab", "lessons")
    assert skills_of(teacher).whole == [4]


def test_each_test_of_the_six_weeks_covers_the_lessons_so_far(teacher):
    assert "The 18 periods" in press(teacher, "route", "six-weeks")
    for place, lessons in ((7, {4, 5, 19}), (16, {4, 5, 19, 7, 8, 14})):
        press(teacher, "period_test", place)
        assert "half made" in press(teacher, "period_test", 0)
        press(teacher, "draft_save", {})
        assert {number_of(kind) for kind, _marks in assignments.of(teacher.group.id)[-1].set.items} == lessons


def test_too_little_to_say_is_said(teacher, people):
    press(teacher, "open", "04-overlap")
    did(people[0].owner, "venn", "W", "overlap-twice")
    assert words(press(teacher, "proposals")).count("Too little to say.") == 3
    for action in ("starter", "levelled_homework"):
        press(teacher, action)
        assert teacher.notice.startswith("Too little to say.")
    assert assignments.of(teacher.group.id) == []


def test_the_starter_is_on_the_commonest_mistakes_of_the_last_day_that_had_any(teacher, people):
    for pupil in people:
        did(pupil.owner, "frequency", "W", "fifty-fifty", days_ago=5)
    for pupil in people[:2]:
        did(pupil.owner, "not-put-back", "WWW", "forgot-turned-card", days_ago=1)
    for pupil in people[1:4]:
        did(pupil.owner, "trees", "W", "with-replacement", days_ago=1)
    did(people[4].owner, "venn", "WWWW", "overlap-twice")
    found = proposals.starter(skills_of(teacher))
    assert [(one.id, one.pupils) for one in found.mistakes] == [("with-replacement", 3), ("forgot-turned-card", 2)]
    press(teacher, "starter")
    assert (teacher.tab, teacher.group.activity) == ("board", class_questions.PAGE)
    assert shows(class_questions.on_the_board(teacher.group).fixed.question(), "with-replacement")


def test_groups_and_homework_go_by_the_lowest_gap_in_what_has_been_taught(teacher, people):
    ada, ben, chloe, dev, _emma = people
    press(teacher, "route", "six-weeks")
    press(teacher, "open", "04-overlap")
    for skill in ("venn", "either"):
        did(ada.owner, skill, "RR")
        did(ben.owner, skill, "WW")
    did(chloe.owner, "either", "WW")
    did(dev.owner, "venn", "RR")
    press(teacher, "proposals")
    groups = proposals.groups(skills_of(teacher))
    found = [(one.skill.id, names(one.pupils), names(one.helpers)) for one in groups]
    assert found == [("venn", ["Ben"], ["Ada", "Dev"]), ("either", ["Chloé"], [])]
    assert "Too little to say about: Emma" in words(teacher.html)
    for _tap in range(2):
        press(teacher, "levelled_homework")
    given = assignments.of(teacher.group.id)
    assert [names(one.chosen()) for one in given] == [["Ben"], ["Chloé"], ["Dev", "Emma"], ["Ada"]]
    skill_of = skills_of(teacher).syllabus.skill_of
    assert {skill_of[kind.id] for kind in given[0].set.kinds()} == {"venn"}
    assert [any(kind.stretch for kind in one.set.kinds()) for one in given] == [False, False, False, True]
    did(dev.owner, "either", "RR")
    enrol(teacher.group, "Farid")
    press(teacher, "levelled_homework")
    everyone = [name for one in assignments.of(teacher.group.id) for name in names(one.chosen())]
    assert sorted(everyone) == ["Ada", "Ben", "Chloé", "Dev", "Emma", "Farid"]


def test_a_test_counts_with_the_teachers_marks_and_a_pupil_sees_it_only_once_released(teacher, people):
    ada = people[0]
    test = give(teacher, ["04-read-the-diagram", "04-find-the-overlap", "04-suit-or-rank"])
    start(teacher, test)
    sit(ada, wrong=[0, 1], hand_in=True)
    reader = Reader()
    assert reader.read(teacher.group).everyone[0].estimates["venn"].standing == "gap"
    assert evidence.known_to_pupil(ada.owner) == []
    release(teacher, test)
    mark(teacher, test, ada, dict(enumerate(test.marks[:2])))
    assert reader.read(teacher.group).everyone[0].estimates["venn"].secure
    assert [answer.right for answer in evidence.known_to_pupil(ada.owner)] == [True, True]


def test_at_a_public_address_a_proposed_sheet_is_set_for_a_week_from_now(teacher, people, monkeypatch):
    monkeypatch.setenv(public.URL, "https://maths.example.org/")
    press(teacher, "open", "04-overlap")
    did(people[0].owner, "venn", "WW")
    press(teacher, "levelled_homework")
    for pupil in people:
        assert [(one.due - one.day).days for one in homework.to_do(pupil)] == [7]
