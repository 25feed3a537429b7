import re
import subprocess
import sys

import pytest

from cardlib import Unreadable
from cardlib.lists import load_names
from cardlib.locale import speaking
from tests.lists.workbooks import workbook

NAMES = ["Zoé Lefèvre", "Seán O'Brien", "Émile Müller"]
WORLD = ["Łukasz Żak", "李明", "مريم", "Иван", "Nguyễn Thị", "प्रिया"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoé Lefèvre\n\n Seán  O'Brien \nÉmile Müller",
        "Zoé Lefèvre, Seán O'Brien, Émile Müller",
        "1. Zoé Lefèvre\n2. Seán O'Brien\n3. Émile Müller",
        "1\tZoé\tLefèvre\t7B\n2\tSeán\tO'Brien\t7B\n3\tÉmile\tMüller\t7B",
        "Class 7B\n\nPupil's name\nZoé Lefèvre\nSeán O'Brien\nÉmile Müller",
        "Élèves\nNOM;Prénom;Né(e) le\nLefèvre;Zoé;1/2/14\nO'Brien;Seán;\n;;\nMüller;Émile;3/4/14",
        "Surname,Group,First name\nLefèvre,A,Zoé\nO'Brien,A,Seán\nMüller,B,Émile",
        "First name,Full name\nZoé,Zoé Lefèvre\nSeán,Seán O'Brien\nÉmile,Émile Müller",
        "Zoe\u0301 Lefe\u0300vre\nSeán O'Brien\nÉmile Müller",
    ],
)
def test_every_way_of_listing_a_class(text):
    names = load_names(text.encode())
    assert names == NAMES and not names.warning


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_accents_survive_an_old_encoding_with_a_warning(encoding):
    a_table = [*NAMES, "Inès Moreau", "François Girard", "Chloé Bernard", "Anaïs Petit", "Hélène Roux"]
    names = load_names("\n".join(a_table).encode(encoding))
    assert names == a_table
    assert "check the accents" in names.warning


def test_other_scripts_and_namesakes_survive():
    names = [*WORLD, WORLD[0]]
    for content in ("\n".join(names).encode(), "\n".join(names).encode("utf-16"), workbook(*zip(names))):
        assert load_names(content) == names


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("name\nAda\n李明".encode("cp1252", "replace"), "Row 3: .* lost some letters"),
        (b"name\nAda, Bo, Cy", "Row 2: which of these"),
        (b"Ada, Bo, Cy\nDi, Ed, Flo", "Row 1: which of these"),
        (b"Ada\n" + b"o" * 81, "Row 2: .* too long"),
        (b"Ada\n" * 101, "at most"),
        (b"name\n\n", "no names"),
    ],
    ids=range(6),
)
def test_names_that_cannot_survive_say_why(content, said):
    with pytest.raises(Unreadable, match=said):
        load_names(content)


ADA_BO = ["Ada Okafor", "Bo Lind"]
LEA_HUGO = ["Léa MARTIN", "Hugo PETIT"]
TEAMS = """1. Summary
Meeting title\tMaths
Attended participants\t3
Start time\t2/7/26, 10:00:00 AM

2. Participants
Name\tFirst Join\tLast Leave\tEmail\tParticipant ID (UPN)\tRole
Cy Ng\t2/7/26, 10:00\t2/7/26, 11:00\tc@x.org\tc@x.org\tOrganizer
Ada Okafor\t2/7/26, 10:00\t2/7/26, 11:00\ta@x.org\ta@x.org\tPresenter
Bo Lind\t2/7/26, 10:00\t2/7/26, 11:00\t\t\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tEmail\tRole
Ada Okafor\t2/7/26, 10:00\t2/7/26, 10:30\ta@x.org\tPresenter
Bo Lind\t2/7/26, 10:00\t2/7/26, 11:00\t\tAttendee"""
# The text, the names, and the rows that are left out.
SHAPES = [
    ("Name,Role\nCy Ng,Teacher\nAda Okafor,Student\nBo Lind,Student", ADA_BO, [2]),
    ("Cy Ng,Teacher\nAda Okafor,Student\nBo Lind,Student", ADA_BO, [1]),
    ("Ada,Okafor,F,Student\nBo,Lind,M,Student", ADA_BO, []),
    ("Forename,Surname\nAda,Okafor\nJulia,Childs\nTom,Last", ["Ada Okafor", "Julia Childs", "Tom Last"], []),
    ("Okafor, Ada\nChilds, Julia\nLind, Bo", ["Okafor Ada", "Childs Julia", "Lind Bo"], []),
    ("Child, Julia\nLast, Tom\nKing, Al, Jr.\nStudent, Test", ["Child Julia", "Last Tom", "King Al Jr."], [4]),
    (
        "Christian\nMax\nPage\nMark\nMin\nMax Page\nLéa 2",
        ["Christian", "Max", "Page", "Mark", "Min", "Max Page", "Léa 2"],
        [],
    ),
    ("Last, Christian\nLind, Bo", ["Last Christian", "Lind Bo"], []),
    ("First,Last\nAda,Class\nMax,Mean\nChristian,Last", ["Ada Class", "Max Mean", "Christian Last"], []),
    ("Nom;Prénom;Profil\nMARTIN;Léa;Élève", LEA_HUGO[:1], []),
    ("Nom;Prénom;Profil\nROY;Anne;Enseignant\nMARTIN;Léa;Élève\nPETIT;Hugo;Élève", LEA_HUGO, [2]),
    ("Premier prénom;Deuxième prénom;Nom de famille\nLéa;Anne;MARTIN\nHugo;;PETIT", LEA_HUGO, []),
    ("Preferred First Name,First Name,Last Name\n,Ada,Okafor\nBo,Robert,Lind", ADA_BO, []),
    ("Name,Preferred name,Parent name\nAda Okafor,Addy,Ngozi\nBo Lind,,Eva", ADA_BO, []),
    ("Class 5B\nAda Okafor\nBo Lind\nOverall average", ADA_BO, [1, 4]),
    ("Oak Class\nMrs Ng\n1 Ada Okafor\n2 Bo Lind\n2 pupils\nPage 1 of 1", ADA_BO, [1, 2, 5, 6]),
    ("6e B\nLéa MARTIN\nHugo PETIT\nEffectif : 2", LEA_HUGO, [1, 4]),
    ("Pupil,Spelling\nAda Okafor,3\n,4\nBo Lind,5\nAverage,4\nMax,5", ADA_BO, [3, 5, 6]),
    ("Student name,Quiz\nOkafor, Ada,8\nBo Lind,7", ["Okafor Ada", "Bo Lind"], []),
    ("Ada Okafor <a@x.org>; Bo Lind <b@x.org>", ADA_BO, []),
    ("Lee, Bo\nNom, Kim\nPark, Jo", ["Lee Bo", "Nom Kim", "Park Jo"], []),
    ("Name:,Class 5B\nFirst name,Surname\nAda,Okafor\nBo,Lind", ADA_BO, [1]),
    ("Teacher,Cy Ng\nSet 2\nAda,Okafor\nBo,Lind\nDi Fox (Teacher)\nHigh score", ADA_BO, [1, 2, 5, 6]),
    ("```csv\nSpring report\nAda Okafor\nBo Lind\n```", ADA_BO, [1, 2, 5]),
    ("Group 1\nGroup 2", ["Group 1", "Group 2"], []),
    ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"], []),
    # Google Classroom: the grades, their copy in Sheets, and the People page
    (
        "Last Name,First Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,10\nOkafor,Ada,a@x.org,9\nLind,Bo,b@x.org,",
        ADA_BO,
        [2, 3],
    ),
    (",,,Quiz\nClass average,,,80%\nAda,Okafor,a@x.org,90%\nBo,Lind,b@x.org,70%", ADA_BO, [1, 2]),
    ("Teachers\nCy Ng\nStudents\n2 students\nAda Okafor\nBo Lind", ADA_BO, [1, 2, 4]),
    ("Students\nAda Okafor\nBo Lind\nTeachers\nCy Ng", ADA_BO, [4, 5]),
    # Canvas
    ('Student,ID,SIS Login ID\n    Points Possible,,\n"Okafor, Ada",1,ao\n"Student, Test",9,', ["Okafor, Ada"], [2, 4]),
    # Moodle
    ("First name / Last name\tRoles\nAda Okafor\tStudent\nCy Ng\tNon-editing teacher\nBo Lind\tStudent", ADA_BO, [3]),
    (
        "username,firstname,lastname,role1\nao,Ada,Okafor,student\nbl,Bo,Lind,student\ncn,Cy,Ng,editingteacher",
        ADA_BO,
        [4],
    ),
    ("Élèves;Moyenne\nMARTIN Léa;12\nMoy Hugo;9\nMoy. de la classe;11", ["MARTIN Léa", "Moy Hugo"], [4]),
    ("Nom de famille,Prénom,Nom d’utilisateur\nMARTIN,Léa,lm\nPETIT,Hugo,hp\nMoyenne générale,,", LEA_HUGO, [4]),
    # Teams
    (TEAMS, ADA_BO, [1, 2, 3, 4, 6, 8, 12, 13, 14, 15]),
    ("Full Name\tUser Action\nAda Okafor\tJoined\nBo Lind\tJoined\nAda Okafor\tLeft", ADA_BO, [4]),
    ("Name,Email\nBo Lind,b@x.org\nBo Lind,b2@x.org", ["Bo Lind", "Bo Lind"], []),
    # SIMS
    (
        "Legal Surname,Legal Forename,Preferred Surname,Preferred Forename\nOkafor,Adaeze,,Ada\nBerg,Bo,Lind,",
        ADA_BO,
        [],
    ),
    ("Reg group: 7B\nSurname Forename,Gender\nOKAFOR Ada,F\nMales: 0 Females: 1,", ["OKAFOR Ada"], [1, 4]),
    ("Name,Surname\nAda Okafor,Okafor\nName,Surname\nBo,Lind", ADA_BO, [3]),
    # Pronote
    (
        "Élèves;Prénom d'usage;Sexe\nMARTIN Léa;Léa;F\nPETIT Hugo;;G\nMoyenne de la classe;;",
        ["MARTIN Léa", "PETIT Hugo"],
        [4],
    ),
    (
        "2 élèves;Moyenne\n;/20\nMARTIN Léa;12,5\nPETIT Hugo;Abs\nMoy. de la classe :;12,5",
        ["MARTIN Léa", "PETIT Hugo"],
        [2, 5],
    ),
    # ONDE
    ("Nom élève;Nom d'usage élève;Prénom élève\nMARTIN;;Léa\nPETIT;;Léa", ["Léa MARTIN", "Léa PETIT"], []),
    ("Nom d'usage élève;Nom élève;Prénom élève;Nom responsable\n;MARTIN;Léa;ROY\nPETIT;ROY;Hugo;ROY", LEA_HUGO, []),
]


@pytest.mark.parametrize(("text", "pupils", "left_out"), SHAPES, ids=range(len(SHAPES)))
def test_every_pupil_is_read_and_every_other_row_is_reported(text, pupils, left_out):
    names = load_names(text.encode())
    assert names == pupils
    assert [int(row) for row in re.findall(r"Row (\d+) was left out", "\n".join(names.report))] == left_out


def test_the_report_names_the_columns_and_the_reasons():
    content = b"7B\nRole,Surname,Forename\nTeacher,Ng,Cy\nStudent,Lind,Bo\n" + b"Student,,\n" * 6
    assert load_names(content).report == (
        "Columns used: “Forename” and “Surname”.",
        "Row 1 was left out (above the headings): “7B”",
        "Row 3 was left out (not a pupil): “Teacher, Ng, Cy”",
        "Rows 5–10 were left out (no name), from “Student” to “Student”.",
    )
    assert "Cy" in load_names(content).warning
    assert load_names(b"1,Ada,7B\n2,Bo,7B").report == ("Column used: 2.",)
    with speaking("fr"):
        assert "La ligne 3 a été écartée (pas un élève)" in load_names(content).report[2]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Sigurður Berg|Miloš Šimek|Þórður Guðþórsson|Dušan|Gal·la|Yann Floc’h|Jean–Luc"),
        ("mac_roman", "Björn Berg|Luis Muñoz|Léa|Zoé|Eva López|Jörg"),
    ],
)
def test_a_lone_accented_name_is_read_as_written(encoding, names):
    for name in names.split("|"):
        assert load_names(f"Name\n{name}\nBo".encode(encoding)) == [name, "Bo"]


def test_a_name_that_was_garbled_before_it_was_saved_is_read_as_it_stands():
    assert load_names("Name\nSeÃ¡n\nBo".encode()) == ["SeÃ¡n", "Bo"]


def test_a_wrong_guess_at_the_encoding_comes_with_a_warning(monkeypatch):
    monkeypatch.setattr("chardet.detect", lambda *_content, **_options: {"encoding": "cp1252"})
    assert "check the accents" in load_names("Name\nBo\nSeán".encode("mac_roman")).warning


def test_a_column_that_is_the_same_after_every_whole_name_is_no_part_of_it():
    assert load_names(b"Ada Okafor\tPresent\nBo Lind\tPresent") == ["Ada Okafor", "Bo Lind"]


CLASSES = [
    ("cp1254", "Çağla Yıldız"),
    ("cp1254", "Çağla Yıldız|Mehmet Öztürk|Ayşe Kaya|İbrahim Şahin|Gül Doğan"),
    ("cp1250", "Łukasz Wójcik"),
    ("cp1250", "Łukasz Wójcik|Małgorzata Żak|Anna Nowak|Zofia Dąbrowska"),
    ("cp1250", "Jiří Dvořák|Tomáš Novák|Eliška Černá|Petr Svoboda"),
    ("cp1250", "Kovács Gergő|Szűcs Anna|Tóth Bence|Nagy Réka"),
    ("cp1257", "Jānis Bērziņš|Līga Kalniņa|Anna Liepa"),
    ("cp1257", "Eglė Kazlauskaitė|Šarūnas Žukauskas|Rūta Petrauskaitė|Kęstutis Butkus"),
    ("cp1251", "Иван Петров|Мария Иванова|Пётр Морозов"),
    ("cp1253", "Γιώργος Παπαδόπουλος|Μαρία Νικολάου|Άννα Βασιλείου"),
    ("cp1255", "דוד כהן|שרה לוי|יוסף מזרחי"),
    ("cp1256", "محمد علي|فاطمة حسن|مريم يوسف"),
    ("cp932", "佐藤 太郎|鈴木 花子|田中 さくら"),
    ("cp1252", "Ada Okafor|Zoë Clark|José García|Björn Berg|Luis Muñoz|Inès Hall|João Simões"),
]


@pytest.mark.parametrize(("encoding", "names"), CLASSES, ids=[encoding for encoding, _names in CLASSES])
def test_a_list_from_windows_in_any_country_is_read_as_written(encoding, names):
    assert load_names(names.replace("|", "\r\n").encode(encoding)) == names.split("|")


def test_a_pupils_kernel_does_not_load_the_tables_of_encodings():
    code = "import sys, cardlib.lists, cardlib.exercises, cardlib.lab.common.uploads; print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


ONE_LINE = {
    "Okafor, Ada": ["Okafor Ada"],
    '"Okafor, Ada"\r\n': ["Okafor Ada"],
    "Okafor;Ada": ["Okafor Ada"],
    "Ada\tOkafor": ["Ada Okafor"],
    "van der Berg, Ada": ["van der Berg Ada"],
    "Okafor, Ada Grace": ["Okafor Ada Grace"],
    "Okafor, Ada <a@x.org>": ["Okafor Ada"],
    "King, Al, Jr.": ["King Al Jr."],
    "LE GALL, Jean Marie": ["LE GALL Jean Marie"],
    "de la Cruz, Maria Jose": ["de la Cruz Maria Jose"],
    "1. Okafor, Ada": ["Okafor Ada"],
    "Child, Julia": ["Child Julia"],
    "李, 明": ["李 明"],
    "1,Ada,Okafor,7B": ["Ada Okafor"],
    "Ada Okafor;a@x.org;1/2/14": ["Ada Okafor"],
    "Ada,Okafor,F": ["Ada Okafor"],
    "Ada Okafor,F,8B": ["Ada Okafor"],
    "Ada, Ben, Cy": ["Ada", "Ben", "Cy"],
    "Ada; Ben; Cy;": ["Ada", "Ben", "Cy"],
    "Ada, Ben and Cy": ["Ada", "Ben", "Cy"],
    "Léa 2, Léa B, Hugo": ["Léa 2", "Léa B", "Hugo"],
    "Ada Okafor, Bo Lind": ADA_BO,
    "1. Ada, 2. Bo": ["Ada", "Bo"],
    "Okafor, Ada; Lind, Bo": ["Okafor, Ada", "Lind, Bo"],
    "Ada <a@x.org>; Bo <b@x.org>": ["Ada", "Bo"],
    "Al King, Jr., Bo Lind": ["Al King Jr.", "Bo Lind"],
}


@pytest.mark.parametrize("line", ONE_LINE)
def test_a_single_line_is_one_pupil_or_a_class(line):
    assert load_names(line.encode()) == ONE_LINE[line]


@pytest.mark.parametrize("line", ONE_LINE)
def test_the_teacher_is_told_how_many_pupils_a_single_line_became(line):
    assert f"read as {len(ONE_LINE[line])} pupil" in load_names(line.encode()).report[-1]


def test_two_names_that_may_be_one_pupil_give_a_warning():
    assert "read as 1 pupil." in load_names(b"Ada, Ben").warning
