"""Teachers and pupils who use sets, through their screens."""

import csv
import io

from markupsafe import Markup

from cardlib.classroom import attempts, files, gradebook, sets, versions
from cardlib.classroom.sets import QuestionSet
from cardlib.exercises import Choice, Expression, Fill, Number, Parts, Written
from cardlib.widgets import Exam, Homework
from tests.course.lessons import entry_in_parts
from tests.driving import press, show

IDS = ["04-counted-twice", "04-safe-to-add", "04-read-the-diagram", "04-find-the-overlap", "07-likeliest-next"]
MARKS = [2, 1, 2, 1, 2]


def words(html):
    return Markup(html.replace("<", " <")).striptags()


def give(teacher, ids=IDS, title="Unit 1", seed="fixed"):
    made = QuestionSet(title, list(map(sets.item, sets.kinds_of(ids))), seed=seed)
    one = versions.give(teacher.group.id, made)
    press(teacher, "tab", "sets")
    press(teacher, "view", one.id)
    return one


def entry_for(question, value=None):
    """What somebody enters who has this value, by default the right one."""
    value = question.answer if value is None else value
    if isinstance(question, Number):
        return f"{value:.12f}" if isinstance(value, float) else str(value)
    if isinstance(question, Fill):
        return question.typed(value)
    if isinstance(question, Parts):
        return entry_in_parts(question, value)
    if isinstance(question, Expression | Written):
        return str(value)
    free, places = dict(enumerate(question.values)), []
    for wanted in [value] if isinstance(question, Choice) else value:
        places.append(next(place for place in free if free[place] == wanted))
        del free[places[-1]]
    return places


def mistaken(question):
    """The first of its mistakes, in each part that has one."""
    if isinstance(question, Parts):
        return [part.mistakes[0].value if part.mistakes else part.answer for part in question.parts]
    return question.mistakes[0].value


def answer(sheet, place, mistake=False):
    press(sheet, "open", place)
    question = sheet.questions[place]
    entry = entry_for(question, mistaken(question) if mistake else None)
    if isinstance(entry, str):
        return press(sheet, "type", {"entry": entry})
    if isinstance(question, Fill | Parts):
        names = question.fields if isinstance(question, Parts) else question.blanks
        return press(sheet, "type", dict(zip(names, entry, strict=True)))
    for chosen in entry:
        press(sheet, "choose", chosen)
    return sheet.html


def saved(screen, action, value=None):
    """The name and content of the file that an action downloads."""
    downloads = []
    screen.download = lambda name, content, _mime: downloads.append((name, content))
    press(screen, action, value)
    assert downloads, screen.notice
    return downloads[0]


def homework(one, name, right=(), wrong=(), token="cd" * 16):
    sheet = show(Homework(), token, set=one.code)
    press(sheet, "name", {"name": name})
    for place in [*right, *wrong]:
        answer(sheet, place, mistake=place in wrong)
    return saved(sheet, "hand_in")


def score(teacher, pupil):
    """In the last set: at the first attempt, in the end, and how many answers wait. None if there is no mark."""
    found = gradebook.columns(teacher.group.id)[-1].scores.get(pupil.owner)
    return found and found[:3]


def asked_of(one, pupil):
    """A pupil's questions, on screen and on paper."""
    [version] = versions.for_test(one, [pupil])
    return [fixed.question() for fixed in versions.questions(one, version)]


def reopen(teacher, one):
    press(teacher, "tab", "sets")
    return press(teacher, "view", one.id)


def start(teacher, one):
    reopen(teacher, one)
    return press(teacher, "start_test")


def release(teacher, one):
    press(teacher, "close_test", one.id)
    reopen(teacher, one)
    return press(teacher, "release_marks")


def sit(pupil, right=(), wrong=(), hand_in=False):
    sheet = show(Exam(), pupil.owner)
    for place in [*right, *wrong]:
        answer(sheet, place, mistake=place in wrong)
    if hand_in:
        press(sheet, "hand_in", sheet.key)
    return sheet


def decide(teacher, one, pupil, action, attempt=-1):
    """Press a button about one of a pupil's attempts, by default the latest."""
    press(teacher, "cell", [pupil.id, f"set {one.id}"])
    return press(teacher, action, [pupil.id, attempts.of(one.id, pupil.owner)[attempt].id])


def mark(teacher, one, pupil, marks, attempt=-1):
    """Give marks by place, in one of a pupil's attempts or on their "paper"."""
    press(teacher, "cell", [pupil.id, f"set {one.id}"])
    which = [pupil.id, attempt if attempt == "paper" else attempts.of(one.id, pupil.owner)[attempt].id]
    for place, given in marks.items():
        press(teacher, "mark", [[which, place], str(given)])
    return teacher.html


def say_whose(teacher, signed, who):
    """Answer the first question about that name. `who` is a pupil, "new" or "nobody"."""
    file = next(file for file in files.waiting(teacher.group.id) if file.signed == signed)
    return press(teacher, "whose", {"files": str(file.id), "who": str(getattr(who, "id", who))})


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def drop(teacher, *dropped):
    press(teacher, "tab", "progress")
    for name, content in dropped:
        press(teacher, "hand_ins", {"name": name}, content)
    return words(teacher.html)
