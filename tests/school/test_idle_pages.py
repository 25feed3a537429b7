"""When a page that has lain untouched for a few minutes asks who is here, where other pupils may be at home."""

import time

import pytest

from cardlib.classroom import classes, pupils
from cardlib.storage.database import database
from tests.classroom.people import enrol, start_test

THINKING = 2 * pupils.LAPSE_SOONER


@pytest.fixture
def eve():
    return enrol(classes.create("9B"), "Eve")[0]


@pytest.fixture
def other(eve):
    """A class to which the teacher has turned, one of whom is at work. No code is open."""
    group = classes.create("8A")
    enrol(group, "Dev")
    database().rows("UPDATE classes SET joining = 0, invited = ?", time.time() - 2 * classes.PERIOD)
    group.use()
    return group


def is_asked(pupil):
    return pupils.with_token(pupil.owner).lapses(untouched=THINKING, picked_up=1)


def test_a_teacher_who_reads_another_classs_work_in_the_evening_disturbs_nobody(eve, other):
    assert not is_asked(eve)


@pytest.mark.parametrize("sign", ["this class called", "that class called", "its code opened"])
def test_in_school_hours_a_tablet_may_have_passed_to_the_next_class(eve, other, sign):
    if sign == "its code opened":
        other.switch("joining", True)
    else:
        (other if sign == "that class called" else eve.group()).open(classes.HOME)
    assert is_asked(eve)


def test_another_classs_homework_takes_nobody_out_of_a_test(eve, other):
    other.open(classes.HOME)  # in the period before
    start_test(eve.group())
    assert not is_asked(eve)
    other.open(classes.HOME)
    assert is_asked(eve)
