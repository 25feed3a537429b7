"""Two names that are one pupil, and two that were not."""

import pytest

from cardlib.classroom import attempts, erasure, exports, mending, merging, own_words, owners, pupils, reasons, versions
from cardlib.storage import pieces, progress, questions, saves
from cardlib.storage.database import database
from tests.classroom.people import enrol
from tests.driving import press
from tests.sets import own_lesson
from tests.sets.people import answer, asked_of, decide, drop, give, homework, mark, score, sit, start


def merge(teacher, source, target):
    press(teacher, "edit", source.id)
    return press(teacher, "merge", {"into": str(target.id)})


def unmerge(teacher):
    latest, *_earlier = merging.undoable(teacher.group.id)
    for _tap in range(2):
        press(teacher, "unmerge", latest.id)
    return teacher.html


def everything(pupil):
    """All that is kept under a pupil, apart from the numbers of rounds, which mean nothing."""
    found = {}
    for table in owners.tables().keys() - {"other_pieces"}:
        columns = [row[1] for row in database().rows(f"PRAGMA table_info({table})") if row[1] != "round"]
        found[table] = sorted(database().rows(f"SELECT {', '.join(columns)} FROM {table} WHERE owner = ?", pupil.owner))
    return found, [piece.text for piece in own_words.of(pupil.owner, 4)], pupils.with_token(pupil.owner).name


@pytest.mark.parametrize("way", [1, -1])
def test_a_name_that_only_opened_the_test_lowers_nothing(teacher, people, way):
    start(teacher, give(teacher))
    sit(people[0], right=[0, 1, 2, 4])
    sit(people[1], hand_in=True)
    source, target = people[::way]
    merge(teacher, source, target)
    assert score(teacher, target) == (7, 7, 0)


@pytest.mark.parametrize("way", [1, -1])
def test_a_merge_in_mid_test_goes_on_with_the_answers_of_both(teacher, people, way):
    one = give(teacher)
    start(teacher, one)
    earlier, later = sit(people[0], right=[0, 2], wrong=[3]), sit(people[1], right=[3, 1])
    source, target = people[::way]
    printed = asked_of(one, target)
    merge(teacher, source, target)
    sheet = sit(target)
    assert sheet.entries == [earlier.entries[0], later.entries[1], earlier.entries[2], later.entries[3], None]
    assert score(teacher, target) == (6, 6, 0) and asked_of(one, target) == printed
    answer(sheet, 4)
    assert score(teacher, target) == (8, 8, 0)
    unmerge(teacher)
    own = {people[0]: 4, people[1]: 2}
    assert score(teacher, source)[1] == own[source] and score(teacher, target)[1] == own[target] + 2


@pytest.mark.usefixtures("unrehearsed")
def test_marking_a_question_again_does_not_change_which_answer_is_the_newer(teacher, people):
    own_lesson.save()
    one, (sam, zoe) = give(teacher, [own_lesson.SUM]), people
    start(teacher, one)
    for pupil, typed in ((sam, "11"), (zoe, "22"), (sam, "33")):
        press(sheet := sit(pupil), "draft", [sheet.draft_key(0), {"entry": typed}])
    keys = {version: versions.question(one, version, 0) for version in versions.every(one)}
    mending.Change(one, 0, keys).make()
    merge(teacher, zoe, sam)
    assert sit(sam).entries == ["33"]


def test_answers_from_before_format_7_have_no_time_so_the_later_attempts_are_taken(teacher, people):
    start(teacher, give(teacher))
    sam, zoe = people
    sit(sam, right=[1], wrong=[2])
    sit(zoe, right=[2])
    database().rows("UPDATE script_answers SET given_at = 0")
    merge(teacher, zoe, sam)
    assert score(teacher, sam) == (3, 3, 0)
    sit(sam, right=[3])
    unmerge(teacher)
    assert [score(teacher, pupil)[1] for pupil in people] == [2, 2]


def test_the_parts_of_a_removed_attempt_stand_alone_again(teacher, people):
    one = give(teacher)
    start(teacher, one)
    sit(people[0], right=[0, 2])
    sit(people[1], right=[1])
    merge(teacher, *people)
    assert "part of attempt 3" in exports.answers_csv(teacher.group.id).decode()
    attempts.of(one.id)[-1].remove()
    assert "part of attempt" not in exports.answers_csv(teacher.group.id).decode()


def test_a_tab_that_has_not_heard_of_the_merge_saves_nothing_to_the_wrong_question(teacher, people):
    start(teacher, give(teacher))
    stale, _other = sit(people[0], right=[0]), sit(people[1], right=[2])
    press(stale, "open", 2)
    merge(teacher, people[1], people[0])
    assert "Check this answer" in press(stale, "type", {"entry": "1/99"})
    assert score(teacher, people[0]) == (4, 4, 0)


def test_a_merge_loses_no_sentence_and_is_undone_exactly(teacher, people):
    one, (sam, zoe) = give(teacher), people
    start(teacher, one)
    for pupil, sentence, places in ((sam, "The longer sentence", [0]), (zoe, "Short", [2])):
        progress.predict(pupil.owner, 4, sentence)
        pieces.keep(pupil.owner, 4, "sentence", "guess", sentence)
        for round in (0, 1):
            questions.keep(pupil.owner, 4, "kind", round, questions.KeptQuestion(sentence))
            progress.add_step(pupil.owner, 4, "kind", round, "right", sentence)
        saves.keep(pupil.owner, "anything", sentence)
        sit(pupil, right=places)
        drop(teacher, homework(one, pupil.name, right=[0, 2, 4]))
    mark(teacher, one, sam, {0: 1}, "paper")
    decide(teacher, one, sam, "count_attempt")
    before = [everything(pupil) for pupil in people]

    press(teacher, "tab", "class")
    assert "Sam was merged into Zoé" in merge(teacher, sam, zoe)
    assert {one.text for one in reasons.written(teacher.group.id, 4)} == {"The longer sentence", "Short"}
    assert progress.prediction(zoe.owner, 4) == "The longer sentence" and score(teacher, zoe)[1] == 6
    assert "merged" not in unmerge(teacher)
    assert [everything(pupil) for pupil in people] == before
    assert pupils.known_to("device of Sam", teacher.group.id) == [sam]


def test_merges_are_undone_in_turn_and_never_onto_a_taken_name(teacher, people):
    one, (sam, zoe), [kim] = give(teacher), people, enrol(teacher.group, "Kim")
    for marks, pupil in enumerate((sam, zoe, kim)):
        mark(teacher, one, pupil, {0: marks}, "paper")
    merge(teacher, sam, zoe)
    merge(teacher, zoe, kim)
    [second] = enrol(teacher.group, "Zoé")
    assert "already called Zoé" in unmerge(teacher)
    second.rename("Zoé B")
    unmerge(teacher)
    unmerge(teacher)
    assert [score(teacher, pupil)[1] for pupil in (sam, zoe, kim)] == [0, 1, 2]


def test_removing_a_pupil_erases_the_names_that_were_merged_into_them(teacher, people, data_folder):
    [twin] = enrol(teacher.group, "Zebedee")
    for pupil in (twin, people[0]):
        saves.keep(pupil.owner, "anything", pupil.name)
    merge(teacher, twin, people[0])
    erasure.erase_pupil(people[0])
    assert not any(b"Zebedee" in path.read_bytes() for path in data_folder.glob("cardlib.sqlite*"))


def test_the_name_that_is_still_working_keeps_its_tablet_and_its_test(teacher, people):
    one, (sam, zoe) = give(teacher), people
    start(teacher, one)
    sit(sam, right=[0, 2])
    sit(zoe, right=[3], hand_in=True)
    merge(teacher, zoe, sam)
    assert pupils.using("device of Sam") == sam and pupils.using("device of Zoé") is None and sit(sam).key
    decide(teacher, one, sam, "remove_attempt")
    assert score(teacher, sam)[1] == 4
    unmerge(teacher)
    assert [pupils.using(f"device of {pupil.name}") for pupil in people] == people
    assert [score(teacher, pupil)[1] for pupil in people] == [4, 1]


def test_undoing_a_merge_gives_back_an_answer_that_the_other_names_had_displaced(teacher, people):
    one, (sam, zoe) = give(teacher), people
    start(teacher, one)
    own = sit(sam, right=[2, 3])
    sit(zoe, right=[4], wrong=[2])
    merge(teacher, zoe, sam)
    sit(sam, right=[1])
    unmerge(teacher)
    assert score(teacher, sam) == (4, 4, 0) and score(teacher, zoe) == (2, 2, 0)
    sheet = sit(sam)
    assert (sheet.entries[2:], sheet.questions[2:]) == (own.entries[2:], own.questions[2:])


@pytest.mark.parametrize(("own", "then"), [([0], 6), ([], 4)])
def test_what_is_answered_after_a_merge_stays_with_the_name_that_remained(teacher, people, own, then):
    one, (sam, zoe) = give(teacher), people
    start(teacher, one)
    sit(sam, right=own)
    sit(zoe, right=[0])
    merge(teacher, zoe, sam)
    sit(sam, right=[2, 4])
    assert score(teacher, sam) == (6, 6, 0)
    unmerge(teacher)
    assert [score(teacher, pupil)[1] for pupil in people] == [then, 2]
    assert sit(sam).questions[3] == asked_of(one, sam)[3]


def test_a_test_goes_on_until_the_merged_pupil_hands_in_and_undoing_keeps_that(teacher, people):
    sam, zoe = people
    start(teacher, give(teacher))
    sit(sam, right=[2])
    sit(zoe, right=[2], hand_in=True)
    merge(teacher, zoe, sam)
    assert sit(sam).key
    sit(sam, hand_in=True)
    unmerge(teacher)
    assert not sit(sam).key


def test_one_sitting_is_one_first_attempt_however_often_it_is_merged(teacher, people):
    sam, zoe = people
    start(teacher, give(teacher))
    sit(sam, right=[0, 1])
    sit(zoe, right=[2])
    merge(teacher, zoe, sam)
    sit(sam, right=[4])
    unmerge(teacher)
    assert score(teacher, sam) == (5, 5, 0)
    merge(teacher, zoe, sam)
    assert score(teacher, sam) == (7, 7, 0)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("idle", [0, 600])
def test_the_remaining_names_tablet_goes_on_unless_it_lies_idle(teacher, people, way, idle):
    source, target = people[::way]
    database().rows("UPDATE pupils SET seen = seen - ? WHERE id = ?", idle + 5, target.id)
    merge(teacher, source, target)
    signed_in = [pupil for pupil in people if pupils.using(f"device of {pupil.name}")]
    assert signed_in == [source if idle else target]
