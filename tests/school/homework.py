"""A pupil who does homework on the server, and the days that go by."""

from datetime import date

from cardlib.classroom import (
    gradebook,
)
from cardlib.storage.database import database
from cardlib.widgets import OwnHomework
from tests.driving import press, show
from tests.sets.people import answer

TODAY = date.today()


def do(pupil, right=(), wrong=(), hand_in=False, **query):
    sheet = show(OwnHomework(), pupil.owner, **query)
    for place in [*right, *wrong]:
        answer(sheet, place, mistake=place in wrong)
    if hand_in:
        press(sheet, "hand_in", sheet.key)
    return sheet


def score(pupil):
    found = gradebook.columns(pupil.class_id)[-1].scores.get(pupil.owner)
    return found and (found.first, found.eventual, found.is_late)


def two_days_pass():
    database().rows("UPDATE scripts SET at = at - 172800, answered = answered - 172800")
    database().rows("UPDATE script_answers SET given_at = given_at - 172800 WHERE given_at")
    database().rows("UPDATE sets SET due = date(due, '-2 days')")
