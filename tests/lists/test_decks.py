import io
import zipfile
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardlib
from cardlib import Deck, Unreadable, load_deck
from cardlib.lists import deck_file, sheets
from tests.lists.workbooks import workbook

CARDS = Counter({"red/blue": 2, "grey/purple": 1, "green/green": 1, "joker": 3})
CLEAN = "word,ink,count\nred,blue,2\ngrey,purple,1\ngreen,green,1\njoker,,3\n"
FRENCH = "Mot;Encre;Quantité\r\nRouge;bleue;2\r\nGRIS;violette;1\r\nvert;Verte;1\r\nMulticolore;;3\r\n"


def refusal(content):
    with pytest.raises(Unreadable) as caught:
        load_deck(content.encode() if isinstance(content, str) else content)
    return str(caught.value)


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "stated separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "capitals and gray": CLEAN.upper().replace("GREY", "Gray"),
    "stray spaces": CLEAN.replace(",", "\u00a0, ").replace("\n", " \u200b\n"),
    "title and empty rows": "Our box: word, ink and count\nClass,Blue\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "total and repeated header": CLEAN + "Word,Ink,Count\nTotal,,7\n",
    "each line in one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "other order": "Qty,Notes,Ink colour,Word on card\n3,,,Jokers\nx2,torn,blue,red\n1.0,,purple,grey\n1,,green,green",
    "word colour": CLEAN.replace("ink", "Word colour"),
    "numbered rows": "No.,word,colour\n1,red,blue\n2,red,blue\n3,grey,purple\n4,green,green\n5,joker\n6,joker\n7,joker",
    "only repeats counted": CLEAN.replace(",1", ","),
    "none of a card": CLEAN + "pink,pink,0\n",
    "whole cards": "card,count\nred/blue,2\ngrey/purple,1\ngreen/green,1\njoker,3",
    "whole cards, no header": "\n".join(sorted(CARDS.elements())),
    "French with a decimal comma": FRENCH.replace(";2", ";2,0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_typing_gives_the_same_deck(form):
    assert Counter(load_deck(SAVED[form].encode())) == CARDS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "cp850", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_encoding_gives_the_same_deck(encoding):
    assert Counter(load_deck(FRENCH.encode(encoding))) == CARDS


def test_a_workbook_with_a_title_a_margin_and_a_sheet_of_notes():
    rows = [[None, *(int(c) if c.isdigit() else c for c in line.split(","))] for line in CLEAN.splitlines()]
    assert Counter(load_deck(workbook(["Our box"], [], *rows, before=[["Bought in May"], ["red"]]))) == CARDS


def test_a_path_and_an_open_file_whatever_their_name(tmp_path):
    path = tmp_path / "déck.xlsx"
    path.write_text(CLEAN, encoding="utf-8")
    with path.open(encoding="utf-8") as file:
        assert load_deck(path) == load_deck(str(path)) == load_deck(file) == load_deck(CLEAN.encode())
    with pytest.raises(Unreadable, match="cannot read"):
        load_deck(tmp_path / "missing.csv")


def test_our_own_cards_in_any_order_are_the_standard_deck():
    rows = [card.replace("/", ",") for card in reversed(Deck.standard())]
    deck = load_deck("\n".join(["word,ink", *rows]).encode())
    assert deck == Deck.standard()
    assert len(cardlib.ColorAddict(players=3, deck=deck).view(0).hand) == 3


@given(st.lists(st.sampled_from(Deck.standard()), min_size=1, max_size=40), st.sampled_from(["en", "fr"]))
def test_a_downloaded_deck_loads_again(cards, language):
    cardlib.set_language(language)
    assert Counter(load_deck(deck_file(Deck(cards)))) == Counter(cards)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("red,bleau,1", "Did you mean “blue”"),
        ("purpel,red,1", "Did you mean “purple”"),
        ("white,red,1", "red, blue, yellow"),
        ("jokr,,1", "Did you mean “joker”"),
        ("red,,1", "both a word and an ink"),
        ("red,multicolour,1", "write “joker”"),
        ("red,red,", "count is empty"),
        *((f"red,red,{count}", "whole number") for count in ["two", "-1", "1.5", "1.000", "nan", "9" * 5000]),
        ("red,red,999999", "at most 2,000"),
        ('red,"red,1\nblue,blue,1', "quotation mark"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_refused_with_its_row_and_what_to_do(row, said):
    message = refusal(f"Title\n\n{CLEAN}{row}\n")
    assert message.startswith("Row 8: ") and said in message and len(message) < 200


def test_all_the_faults_are_named_at_once_and_in_french():
    cardlib.set_language("fr")
    first, second = refusal("mot;encre\nrouje;bleu\nvert;vert\nnoir;jaun").replace("\u00a0", " ").splitlines()
    assert first.startswith("Ligne 2") and "« rouge »" in first
    assert second.startswith("Ligne 4") and "« jaune »" in second


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        ("word,ink\n", "no cards"),
        ("red,blue\nblue,green\n", "No header"),
        ("red,blue\n" + CLEAN, "No header"),
        (CLEAN.replace("count", "stock"), "column 3 the number of copies"),
        (CLEAN.replace("count", "count,copies"), "mean the same"),
        (workbook(["word", "ink", "count"], ["red", "blue", "=1+1"]), "“=1+1” is not a count"),
        (workbook(["word", "ink"], ["red", "blue"], after=[["word", "ink"], ["red", "red"]]), "different decks"),
        (workbook(["word", "ink"], ["red", "blue"])[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0 and so on", "old .xls"),
        (b"%PDF-1.7\n", "not a CSV"),
        (CLEAN + "\x00" * 20, "damaged"),
        (FRENCH.replace("Rouge", "Rou\x01ge"), "damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "file",
)
def test_what_is_ambiguous_or_no_list_is_refused(content, said):
    assert said in refusal(content)


def test_limits_are_kept_without_reading_on():
    class Endless:
        def read(self, size):
            return b"a" * size

    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (sheets.MOST_UNPACKED + 1))
    for source in (Endless(), swollen.getvalue(), "word,ink\n" + "red,red\n" * sheets.MOST_ROWS, "a," * 101):
        assert "too big" in refusal(source)
    assert len(load_deck(b"word,ink\n" + b"red,red\n" * 2000)) == 2000


@given(st.binary(max_size=60), st.integers(0, len(CLEAN)))
def test_damage_gives_a_deck_or_a_refusal(noise, place):
    try:
        assert load_deck(CLEAN[:place].encode() + noise + CLEAN[place:].encode())
    except Unreadable as unreadable:
        assert str(unreadable)
