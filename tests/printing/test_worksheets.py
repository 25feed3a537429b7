import re
from dataclasses import replace
from fractions import Fraction

import pytest

import cardlib
from cardlib import Deck, exercises, printing
from cardlib.exercises import Fill, Number, Pick, Probability, maths
from cardlib.exercises.options import WithOptions
from cardlib.exercises.writing import plain
from cardlib.printing import fonts
from cardlib.printing.worksheets import answered, asked, lettered, letters
from cardlib.storage.decks import set_house_deck
from tests.course.lessons import each_part
from tests.printing.reading import checked, pages, texts

LESSONS = pytest.mark.parametrize("number", [lesson.number for lesson in exercises.lessons()])


def long_words(marked):
    return set(re.findall(r"[^\W\d_]{5,}", plain(marked)))


@pytest.mark.slow
@LESSONS
@pytest.mark.parametrize(("language", "paper"), [("en", "a4"), ("fr", "letter")])
def test_every_lesson_prints_its_questions_and_their_key(number, language, paper):
    cardlib.set_language(language)
    made = printing.Worksheets(number)
    sheet, key = checked(made.sheets(), paper), checked(made.key(), paper)
    assert len(sheet) <= 6 and all(made.code(0) in page for page in sheet + key)
    for question in made.versions[0]:
        assert all(word in " ".join(sheet) for word in long_words(question.prompt))
        assert all(word in " ".join(key) for step in question.solution for word in long_words(step))
    [tally] = checked(printing.tally_sheet(number), paper)
    assert all(word in tally for word in long_words(exercises.lesson(number).experiment().event))


@LESSONS
def test_the_keys_letters_are_marked_right_and_pupils_get_no_answers(number):
    for question in printing.Worksheets(number, seed=2).versions[0]:
        shown = asked(question)
        if isinstance(question, WithOptions):
            marks = [mark for mark, _label in shown["options"]]
            if lettered(question):
                assert question.mark(question.entry([marks.index(mark) for mark in letters(question)])).right
        elif isinstance(question, Fill):
            question = replace(
                question, answer=[value * (n in question.given) for n, value in enumerate(question.answer)]
            )
        else:
            question = replace(question, answer=question.answer * 0)
        assert asked(replace(question, hint="leak", solution=["leak"], facts={})) == shown


@LESSONS
def test_an_english_key_fits_a_french_sheet(number):
    def answers(language):
        cardlib.set_language(language)
        questions = printing.Worksheets(number, seed=3).versions[0]
        parts = [part for question in questions for part in each_part(question) if not part.needs_a_teacher]
        return [letters(part) if isinstance(part, WithOptions) else part.answer for part in parts]

    assert answers("en") == answers("fr")


@pytest.mark.parametrize(("options", "length"), [({"stretch": False}, 6), ({"exam": False}, 7), ({}, 10)])
def test_a_shorter_sheet_is_the_start_of_the_full_one(options, length):
    [full], [shorter] = printing.Worksheets(19).versions, printing.Worksheets(19, **options).versions
    assert list(map(asked, shorter)) == list(map(asked, full[:length]))


def test_the_longest_name_stays_on_the_page():
    made = printing.Worksheets(1, ["W" * 80, "Ada"])
    for document in (made.sheets(), made.key()):
        assert checked(document, "a4")[0].count("W" * 10) == 8


def test_mixed_options_move_on_paper_and_their_key_gives_words_that_fit_any_sheet():
    made = printing.Worksheets(5, 12)
    questions = [version[2] for version in made.versions]
    options = [asked(question)["options"] for question in questions]
    assert {["Under" in str(label) for _mark, label in each].index(True) for each in options} == {0, 1, 2}
    assert {mark for each in options for mark, _label in each} == {"○"}
    assert {part["questions"][2]["letters"] for part in made.key().parts} == {None}


@pytest.mark.parametrize(
    ("question", "end"),
    [
        (Probability(prompt="", answer=Fraction(47, 57), places=2), "≈82%"),
        (Probability(prompt="", answer=Fraction(3, 16), places=2), "≈19%"),
        (Probability(prompt="", answer=Fraction(1, 4), places=2), "=25%"),
        (Probability(prompt="", answer=Fraction(1, 3), places=2, as_fraction=True), "13"),
        (Number(prompt="", answer=-1.2496, places=1), "≈−1.2"),
        (Pick(prompt="", options=["one", "two", "six"], answer=["six", "one"]), "one,six"),
    ],
)
def test_the_key_gives_an_answer_as_the_pupil_writes_it(question, end):
    def words(node):
        return node if isinstance(node, str) else "".join(map(words, node[1:]))

    assert "".join(words(answered(question)["answer"]).split()).endswith(end)


def test_copies_of_a_card_each_get_their_letter():
    assert letters(Pick(prompt="", options=["a", "b", "a"], answer=["a", "a"])) == ["A", "C"]


def test_maths_is_stacked_and_raised():
    made = printing.Worksheets(1)
    made.versions = [[Probability(prompt=maths("1 - 7/8 × 5^9"), answer=Fraction(1, 3))]]
    letters_on = pages(made.sheets().pdf())[0].get_textpage()
    whole = letters_on.get_text_range()
    (x7, y7), (x8, y8), (x5, y5), (x9, y9) = (letters_on.get_charbox(whole.index(c))[:2] for c in "7859")
    assert abs(x7 - x8) < 1 and y7 > y5 > y8
    assert x9 > x5 and y9 > y5 + 2
    assert "/" not in whole and "^" not in whole


def test_each_pupil_has_their_own_numbers_leaves_and_key():
    names = ["Zoé Lefèvre", "Łukasz Żak", "Иван", '#panic("x") $ <b>&amp; *_']
    made = printing.Worksheets(1, names, seed=7)
    made.versions[1] = made.versions[1][:2]  # so that one version is an odd number of pages
    sheets, key = texts(made.sheets().pdf()), texts(made.key().pdf())
    for place, name in enumerate(names):
        own = [n for n, page in enumerate(sheets) if f"01-7-0{place + 1}" in page]
        assert own[0] % 2 == 0 and len(own) % 2 == 0 and all(name in sheets[n] for n in own)
        assert name in key[place + 1] and f"01-7-0{place + 1}" in key[place + 1] and name in key[0]
    assert "More room to work" in sheets[3] and sum("More room" in page for page in sheets) == 1
    assert len(texts(made.sheets(two_sided=False).pdf())) == len(sheets) - 1
    assert len({repr(version) for version in made.versions}) == len(names)


def test_a_code_stands_for_the_same_questions_whatever_the_names():
    def answers(*pupils, **more):
        made = printing.Worksheets(1, *pupils, **more)
        return made.code(0), [question.answer for question in made.versions[0]]

    usual = answers()
    assert answers(["Ada", "Bo"]) == usual
    set_house_deck(Deck.standard(["pink", "grey", "black", "brown", "orange", "purple"]))
    for code, other in (answers(), answers(seed=2, deck=Deck.standard())):
        assert code != usual[0] and other != usual[1]
    assert not re.search(r"\bRED|BLUE", " ".join(texts(printing.Worksheets(1).sheets().pdf())))


def test_a_name_in_another_script_is_printed_or_the_message_says_why_not():
    _families, missing = fonts.stand_ins(fonts.lacking("李明"))
    if not missing:
        assert "李明" in texts(printing.Worksheets(1, ["李明"]).sheets().pdf())[0]
    with pytest.raises(cardlib.Refusal, match=r"Ada.* cannot be printed.*U\+10FFFD"):
        printing.Worksheets(1, ["Bo", "Ada\U0010fffd"])


@pytest.mark.parametrize("pupils", [0, 10**9, [], ["a"] * 101, ["a" * 81], 2.5])
def test_limits(pupils):
    with pytest.raises(cardlib.Refusal):
        printing.Worksheets(1, pupils)


def test_urdu_needs_none_of_the_computers_fonts():
    made = printing.Worksheets(1, ["عائشہ ٹیپو بھٹے"])
    assert set("ہٹھے") <= set(checked(made.sheets(), "a4")[0])


@pytest.mark.parametrize("name", ["محمد علي 7B", "שרה 7B", "Ada مريم 7B"])
def test_a_class_after_a_right_to_left_name_stays_in_one_piece(name):
    made = printing.Worksheets(1, [name])
    for document in (made.sheets(), made.key()):
        letters_on = pages(document.pdf())[0].get_textpage()
        whole = [letters_on.get_text_range(at, 1) for at in range(letters_on.count_chars())]
        seven, b = (letters_on.get_charbox(whole.index(c)) for c in "7B")
        assert 0 <= b[0] - seven[2] < 4 and abs(b[1] - seven[1]) < 1
