"""`Screen` and the parts of a lesson.

The screens of the apps and of the school are offered here too. Each is loaded when it is first asked for.
"""

from cardlib.lazy import offering

_SCREENS = {
    "cardlib.widgets.screen": ["Screen"],
    "cardlib.lab.dashboard": [
        "CardPicker",
        "ChanceView",
        "DeckGrid",
        "DistributionView",
        "HandView",
        "PileExperiment",
    ],
    "cardlib.widgets.course.frame": ["Footer", "Header"],
    "cardlib.widgets.course.handing_in": ["HandIn"],
    "cardlib.widgets.course.experiment": ["Experiment", "Prediction", "Reveal"],
    "cardlib.widgets.course.questions": ["Ask", "ExamQuestions", "Questions", "Stretch"],
    "cardlib.widgets.course.explain": ["Explain"],
    "cardlib.widgets.course.coding": ["Checker"],
    "cardlib.widgets.course.part": ["Interactive"],
    "cardlib.unit.screens.practice": ["Practice"],
    "cardlib.play.screens.color_addict": ["ColorAddictTable"],
    "cardlib.play.screens.books": ["BooksTable"],
    "cardlib.play.screens.opening": ["OpeningGame", "YourGames"],
    "cardlib.play.screens.my_games": ["MyGames"],
    "cardlib.coach.screens.review": ["Review"],
    "cardlib.coach.screens.arena": ["Arena"],
    "cardlib.lab.screens.lab": ["Lab"],
    "cardlib.lab.house_rules.screen": ["HouseRules"],
    "cardlib.classroom.screens.teaching": ["TeachingLab"],
    "cardlib.classroom.screens.own_questions.screen": ["OwnQuestions"],
    "cardlib.classroom.screens.sets.exam": ["Exam"],
    "cardlib.classroom.screens.sets.homework": ["Homework"],
    "cardlib.classroom.screens.sets.own_homework": ["OwnHomework"],
    "cardlib.classroom.screens.class_question": ["ClassQuestion"],
    "cardlib.classroom.screens.teacher": ["Teacher"],
    "cardlib.classroom.screens.projector": ["Projector"],
    "cardlib.classroom.screens.tables": ["ClassBooks", "ClassColorAddict"],
    "cardlib.lists.deck_editor": ["DeckEditor"],
    "cardlib.printing.print_room": ["PrintRoom"],
}

__getattr__ = offering(__name__, _SCREENS)
__all__ = sorted(name for names in _SCREENS.values() for name in names)


def __dir__() -> list[str]:
    return __all__
