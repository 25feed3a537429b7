"""The words around and in a typed number, in English and French: "about three quarters" becomes "3/4"."""

import re
import unicodedata

from cardlib.errors import Unreadable
from cardlib.locale import _


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * at for at, same in enumerate(words.split()) for word in same.split("/")}


_SMALL = (
    _counted("zero/nought/none one two three four five six seven eight nine ten eleven twelve thirteen fourteen", 0)
    | _counted("fifteen sixteen seventeen eighteen nineteen", 15)
    | _counted("twenty thirty forty/fourty fifty sixty seventy eighty ninety", 20, 10)
    | _counted("aucun/aucune un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze", 0)
    | _counted("quinze seize", 15)
    | _counted("vingt trente quarante cinquante soixante septante huitante/octante nonante", 20, 10)
)
_SCALES = _counted("hundred/cent/cents thousand/mille million/millions billion/milliard/milliards", 0)
_PARTS = (
    _counted("half/halve/demi/demie/moitie third/tier quarter/fourth/quart fifth sixth seventh eighth ninth tenth", 2)
    | _counted("eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 11)
    | _counted("cinquieme sixieme septieme huitieme neuvieme dixieme onzieme douzieme treizieme quatorzieme", 5)
    | {"quinzieme": 15, "seizieme": 16, "twentieth": 20, "vingtieme": 20}
    | {"hundredth": 100, "centieme": 100, "thousandth": 1000, "millieme": 1000}
)
# Words that change no value. Any other is refused, since "4 quaters" or "under 4" is not 4.
_IDLE = frozenset(
    """about around approx approximately roughly nearly almost exactly only just maybe i think it is its there are
    the my a an answer probability prob chance odd likely as more other each every per left average expected different
    possible possibility way outcome case order ordering arrangement combination pair choice card joker ace king queen
    jack heart spade club diamond picture face book hand deck pack pile word ink colour color red yellow blue green
    orange purple pink brown grey gray black point pt turn round game match matche win draw go goe try trie flip steal
    deal move player pupil people person seat table class classe row column square match fit fitting one will would
    ms millisecond milliseconde new tricky dot stuck nouvelle piege bloquee rangee dealt drawn success succe
    path number value total extra blocked probably euro pound dollar gain profit you she he we they her his your their
    this that these those have has had hold held need needed must be can could should do does expect take make made get
    add added on for from by contain rise longer same
    environ env presque exactement seulement je pense que c est il y ca fait la le l les ma reponse resultat
    probabilite proba de d des en moyenne autre chaque par differente possibilite facon maniere issue ca ordre
    combinaison paire choi choix carte roi dame valet coeur pique trefle carreau figure carre main jeu jeux paquet
    tas mot encre couleur rouge jaune bleu bleue vert verte violet violette rose marron gri grise noir noire tour manche
    partie victoire tirage pioche essai vol donne coup joueur eleve personne place ligne colonne probable
    chemin disposition nombre valeur supplementaire probablement livre convient conviennent conviendra j ai as ont eu
    sont faut besoin dois doit peut peux ajouter vaut tu elle on me te lui mon mes ta ton tes sa son ses leur ce cette
    cela du dans pour chacun chacune contient contiennent fabriquer former recevoir retourne augmente meme""".split()  # noqa: SIM905
)
DETERMINER = "the|my|your|her|his|their|each|this|that|these|those|le|la|les|ma|mon|ta|ton|sa|son|ce|cette|chaque"
_BOUND = re.compile(
    r"\b(?:at (?:least|most)|(?:more|less|fewer) than|or (?:more|less|fewer)|up to|minimum|maximum"
    r"|au (?:moins|plus)|(?<!fois )(?:plus|moins) (?:de|d|que)|ou (?:plus|moins)|a partir de)\b|[<>≤≥⩽⩾]"
)
_PHRASES = {
    r"\(?(?:\b(?:to|a) )?\b\d ?(?:s\.? ?f|d\.? ?p|sig\.? figs?|significant figures?|decimal places?)\b\.?\)?": "",
    r"\b(?:rounded|to the nearest (?:whole number|tenth|hundredth|thousandth))\b": "",
    r"\b(?:arrondie?|(?:au (?:dix|cent|mill)ieme|a l[' ]unite)(?: pres)?|a 0[.,]0*1 pres)\b": "",
    r"\b(?:in (?:all|total)|on average|altogether|en tout|au total|a peu pres|of (?:them|the time|\w+ing))\b": "",
    r"(?<![a-z])(?:per ?cents?|pour ?cents?|percentage|pourcentage)\b": "%",
    r"\b(?:is )?equals?(?: to)?\b|\b(?:est )?egale?(?: a)?\b|\b(?:which|that) is\b|,? ?\b(?:or|ou|so|soit|donc)\b": "=",
    r"\b(?:divided by|divise par)\b": "÷",
    r"\b(?:squared|au carre)\b": "^2",
    r"\btwice\b(?= ?(?:$|as\b|\.))": "2",
    r"\btwice\b": "2 ×",
    r" factorial\b": "!",
    r"\bperiodique\b": "recurring",
    r"(?<![a-z])(?:times?|fois(?: plus)?)(?= ?(?:$|[.=≈]|out |in |sur |as |more |de |prob))": "",
    r"(?<![a-z])(?:times|fois|multiplied by|multiplie par)(?![a-z])": "×",
    r"\b(?:de|en) plus$": "",
    r"\bplus\b": "+",
    r"\b(?:minus|negative|take away|moins)\b": "-",
    r"\bquatre[- ]vingts?\b": "huitante",
}
NUMBER_WORD = "|".join(sorted([*_SMALL, *_SCALES], key=len, reverse=True))
_PART_WORD = f"(?:{'|'.join(_PARTS)})s?"
_POINT_AND_DIGITS = rf"(?:point|virgule) (?:{NUMBER_WORD}|\d+)\b"
_ENDS_IN_NUMBER = re.compile(rf"(?:\d|\b(?:{NUMBER_WORD})) ?$")
_KEPT = re.compile(r"c|p|e|x|r|and|et|choose|parmi|out|of|in|over|sur|recurring|repeating")  # for the arithmetic


def _scale(word: str) -> int:
    return int(1000 ** _SCALES[word]) if _SCALES[word] else 100


def _spelt(found: re.Match[str]) -> str:
    """Digits for "two hundred and six" or "soixante-dix-sept". "Fifty-fifty" is no number, and stays in words."""
    total, group, room = 0, 0, 1000
    for word in re.findall(rf"\b(?:{NUMBER_WORD})\b", found[0]):
        if word in _SMALL:
            value = _SMALL[word]
            if value >= room:
                return found[0]
            group += value
            room = 20 if word in ("soixante", "huitante") else 10 if value >= 20 or word == "dix" else 0
        elif _scale(word) == 100:
            group, room = (group or 1) * 100, 100
        else:
            total, group, room = total + (group or 1) * _scale(word), 0, 1000
    return str(total + group)


def _with_zero_before_point(text: str) -> str:
    """`point five` and `oh point five` give `zero point five`."""
    point = re.search(rf"\b(?:oh )?({_POINT_AND_DIGITS})", text)
    if not point or _ENDS_IN_NUMBER.search(text[: point.start()]):
        return text
    return f"{text[: point.start()]}zero {text[point.start(1) :]}"


def _numbers(text: str) -> str:
    text = _with_zero_before_point(text)
    text = re.sub(rf"\b(?:an?|la) (?=(?:{_PART_WORD}|hundred|thousand|million)\b)", "one ", text)
    text = re.sub(
        rf"(\d+(?:[.,]\d+)?) ?({'|'.join(_SCALES)})\b", lambda found: f"({found[1]}×{_scale(found[2])})", text
    )
    text = re.sub(
        rf"(?<=\w) (?:point|virgule)((?: (?:{NUMBER_WORD}|\d+)\b)+)",
        lambda found: "§" + "§".join(found[1].split()),
        text,
    )
    joint = rf"(?:[- ](?:and|et)[- ](?!\w+[- ]{_PART_WORD}\b)|[- ])"
    text = re.sub(rf"\b(?:{NUMBER_WORD})(?:{joint}(?:{NUMBER_WORD}))*\b", _spelt, text)
    text = re.sub(r"§(\d(?:§\d)*|\d+)(?![\d§])", lambda found: "." + found[1].replace("§", ""), text)
    return re.sub(
        rf"(?:(\d+)[- ]?|\b)({_PART_WORD})\b",
        lambda found: f"{found[1] or 1}/{_PARTS[found[2].removesuffix('s')]}",
        text,
    )


def is_idle(word: str) -> bool:
    return word in _IDLE or word.removesuffix("s") in _IDLE


def _idle(found: re.Match[str]) -> str:
    word = found[0]
    if _KEPT.fullmatch(word):
        return word
    if is_idle(word):
        return "¤"
    raise _unknown(word)


def _unknown(word: str) -> Unreadable:
    return Unreadable(_("I cannot read “{word}” as part of a number. Try 12, 3/8, 0.25 or 25%.", word=word[:20]))


def _refuse_what_is_no_one_number(text: str) -> None:
    """`plus de 4` is not +4, `25% or more` is not 25%, and the `les deux` that means `both` is not 2."""
    if bound := _BOUND.search(text):
        raise Unreadable(_("With “{words}”, that could be many numbers. Give just one.", words=bound[0]))
    if both := re.search(r"\bles deux\b", text):
        raise _unknown(both[0])


def _without_idle_prepositions(text: str) -> str:
    """`4 in my hand` and `13 of each colour` lose their `in` and `of`. `3 in the 8` and `1/2 of the cards` do not."""

    def dropped(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        if re.search(r"\d", before) and re.search(r"\d", after):
            return found[0]
        is_share_of_something = found[0] == "of" and re.search(r"%|[/.,]\d", before)
        return found[0] if is_share_of_something else ""

    text = re.sub(r"\b(chance|probability) of\b(?=\D*$)", r"\1", text)
    return re.sub(rf"\b(?:in|of|sur)(?= (?:{DETERMINER}|hand)\b)", dropped, text)


def unaccented(text: str) -> str:
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("œ", "oe")


def in_figures(text: str) -> str:
    """Lower-case text with its numbers and operations in signs, and without the words that change nothing."""
    text = re.sub(r"\b(?:une (?=proba)|c'(?=est)|il y a\b)|(?<=[a-z])'(?:s(?![a-z])|(?=[a-z]))", " ", text)
    _refuse_what_is_no_one_number(text)
    for phrase, sign in _PHRASES.items():
        text = re.sub(phrase, sign, text)
    text = re.sub(r"(?<=[\d%]) de (?=\d)", " of ", _numbers(text))
    text = re.sub(r"[^\W\d_]+", _idle, _without_idle_prepositions(text))
    text = re.sub(r"(?<=[\d%)]) ?¤[ ¤]*\^ ?(?:2|\(2\))(?![\d.,])", " ¤", text)  # in "5 books²", the unit is squared
    # Such a word stays between two numbers, so that they are refused and not run together.
    text = " ".join(
        re.sub(r"((?<=[\d%!)])[ ¤]*¤ ?(?=(?:[cp]?\()?[\d√]))|¤", lambda found: found[1] or " ", text).split()
    )
    text = re.sub(r"^(\d+) of (\d+)$", r"\1 in \2", text)
    text = re.sub(r"(\d ?%|\d/\d+) of (?=[\d(])", r"\1 × ", text)
    text = re.sub(r"\b(in|out of|sur) ([\d.,]+ ?[×x] ?10 ?\^ ?\d+)", r"\1 (\2)", text)  # "1 in 4.6 × 10^5"
    return re.sub(r"(?<![a-z])(?:out of|in|over|sur)(?![a-z])", "÷", text).replace("x", "×")
