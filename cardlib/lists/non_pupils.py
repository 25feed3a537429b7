"""Rows of a class list that are no pupil: titles, totals and staff. Where it could be a name, it is one."""

import re

from cardlib.lists.sheets import folded, vocabulary

PUPILS = vocabulary(
    "pupil pupils student students child children learner learners participant participants member members attendee "
    "classmates eleve eleves etudiant etudiants etudiante enfant enfants apprenant apprenants membre membres"
)
_STAFF = vocabulary(
    "teacher teachers editingteacher instructor tutor ta assistant aide staff faculty owner organizer organiser "
    "manager admin administrator designer observer parent guardian enseignant enseignants enseignante professeur "
    "professeurs professeure prof tuteur personnel proprietaire organisateur gestionnaire responsable aesh atsem"
)
_ALONE = vocabulary(  # none of these is anybody's name when it stands alone
    "total totals subtotal totaux sum somme average averages avg mean median mediane moyenne moyennes minimum maximum "
    "highest lowest deviation ecart points score scores count effectif effectifs coefficient coef coeff bareme date "
    "class classe list liste roster register attendance summary overall boys girls males females garcons filles "
    "group groupe year grade grades form section period term trimestre semester semestre annee niveau maths math "
    "mathematics mathematiques absent absents present presents activities activites cp sixieme cinquieme quatrieme "
    "troisieme seconde premiere terminale muted posting quiz test homework spelling week semaine"
)
_BESIDE = vocabulary(  # these may be, or they only join the others
    "max min mark marks note notes page possible possibles range standard std dev type general generale number nombre "
    "no of out in the for and de du des d la le l sur et sous grand scolaire school meeting end fin due manual "
    "a b c e f g set table room salle name names high low top"
)
_TITLE = re.compile(
    r"\b(class|classe|list|liste|roster|register|report|rapport|export|school|academy|primary|"
    r"ecole|college|lycee|maths)\b"
)
_NUMBERED = re.compile(
    r"^(page|year|grade|form|group|groupe|period|room|set|table|class|classe|"
    r"c[em][12]|[3-6] ?(e|eme)|total|effectif)\b.*\d|"
    r"^(c[em][12]|[3-6](e|eme))\b|"
    r"^(printed|generated|exported|downloaded|edite|imprime|moyenne|moy (de la|du)|classe de|liste des?) "
)
_TEST_PUPIL = re.compile(r"test (student|etudiant|eleve)|(student|etudiant|eleve) (de )?test")
_ADULT = re.compile(r"(mr|mrs|ms|miss|mx|dr|mme|mlle|madame|monsieur|teacher|enseignante?|professeure?) \w")
_TAGGED = re.compile(r".*[-–(] ?(teacher|enseignante?|professeure?)\)?", re.IGNORECASE)
_SUFFIX = re.compile(r"jr|sr|ii|iii|iv")
_SEX = re.compile(r"[mfgx]|male|female|boy|girl|masculin|feminin|garcon|fille")
ADDRESS = re.compile(r" ?[<(]\S+@\S+[>)]")  # after a name, as a mail program writes it


def is_suffix(cell: str) -> bool:
    return bool(_SUFFIX.fullmatch(folded(cell)))


def is_sex(cell: str) -> bool:
    return bool(_SEX.fullmatch(folded(cell)))


def is_role(cell: str) -> bool:
    return folded(cell) in PUPILS | _STAFF or folded(cell) == "presenter"


def is_staff(role: str) -> bool:
    words = set(folded(role).split())
    return bool(words & _STAFF) and not words & (PUPILS - {"member", "membre"})


def is_adult(name: str) -> bool:
    return bool(_ADULT.match(folded(name)) or _TAGGED.fullmatch(name))


def is_other(name: str, titled: bool) -> bool:
    """Canvas's test pupil, or an adult, unless the pupils have titles too."""
    return bool(_TEST_PUPIL.fullmatch(folded(name))) or (is_adult(name) and not titled)


def is_caption(text: str, at_top: bool) -> bool:
    """Whether a lone cell is a title, a total or a note. Above the first name, a single telling word is enough."""
    plain = folded(text)
    words = {word for word in plain.split() if not re.search(r"\d", word)}
    if plain and words <= _ALONE | _BESIDE | PUPILS | _STAFF:
        counted = words & (PUPILS | _STAFF) and (plain[0].isdigit() or plain.endswith("s") or len(words) > 1)
        if counted or words & _ALONE or (len(words) < len(plain.split()) and all(len(word) < 2 for word in words)):
            return True
    if text.startswith(("#", "```")) or _NUMBERED.search(plain):
        return True
    if re.search(r"\w ?:( |$)", text) and (at_top or words & (_ALONE | PUPILS | _STAFF)):
        return True
    return at_top and " " in plain and bool(_TITLE.search(plain) or re.search(r"\b20\d\d\b", plain))
