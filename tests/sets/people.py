"""Teachers and pupils who use sets, through their screens."""

from markupsafe import Markup

from cardlib.classroom import assignments, sets
from cardlib.classroom.screens.sets.sitting import Homework
from cardlib.classroom.sets import QuestionSet
from cardlib.exercises import Choice, Fill, Number
from tests.driving import press, show

IDS = ["04-counted-twice", "04-safe-to-add", "04-read-the-diagram", "04-find-the-overlap", "07-likeliest-next"]
MARKS = [2, 1, 2, 1, 2]


def words(html):
    return Markup(html.replace("<", " <")).striptags()


def give(teacher, ids=IDS, title="Unit 1", seed="fixed"):
    made = QuestionSet(title, list(map(sets.item, sets.kinds_of(ids))), seed=seed)
    one = assignments.create(teacher.group.id, made)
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
    free, places = dict(enumerate(question.values)), []
    for wanted in [value] if isinstance(question, Choice) else value:
        places.append(next(place for place in free if free[place] == wanted))
        del free[places[-1]]
    return places


def answer(sheet, place, mistake=False):
    press(sheet, "open", place)
    question = sheet.questions[place]
    entry = entry_for(question, question.mistakes[0].value if mistake else None)
    if isinstance(question, Number | Fill):
        boxes = {"entry": entry} if isinstance(entry, str) else dict(zip(question.blanks, entry, strict=True))
        return press(sheet, "type", boxes)
    for chosen in entry:
        press(sheet, "choose", chosen)
    return sheet.html


def saved(screen, action, value=None):
    """The name and content of the file that an action downloads."""
    files = []
    screen.download = lambda name, content, _mime: files.append((name, content))
    press(screen, action, value)
    assert files, screen.notice
    return files[0]


def homework(one, name, right=(), wrong=(), token="cd" * 16):
    sheet = show(Homework(), token, set=one.code)
    press(sheet, "name", {"name": name})
    for place in [*right, *wrong]:
        answer(sheet, place, mistake=place in wrong)
    return saved(sheet, "hand_in")


def drop(teacher, *files):
    press(teacher, "tab", "progress")
    for name, content in files:
        press(teacher, "hand_ins", {"name": name}, content)
    return words(teacher.html)
