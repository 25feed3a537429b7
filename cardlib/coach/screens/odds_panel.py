"""The coach at the table: the panel of odds. A screen that shows it loads coach.css."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.chance import percent
from cardlib.art.inks import chip, colour_name
from cardlib.art.markup import tag
from cardlib.coach.books import next_draw, next_steal
from cardlib.coach.color_addict import next_follows
from cardlib.course.course import current
from cardlib.games.books import BooksView
from cardlib.games.bots.books import ace_turns_needed
from cardlib.games.cards import JOKER, ColourCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.locale import _, ngettext, pgettext
from cardlib.odds import Chance
from cardlib.odds.books import needed_for_book
from cardlib.odds.steals import REWARDS, reward_name
from cardlib.widgets.controls import address, fold


def odds_panel(view: ColorAddictView | BooksView) -> Markup:
    """The odds that this seat could work out for itself."""
    over = bool(view.events) and view.events[-1].kind in ("out", "blocked", "dry", "stalled", "time")
    if over:
        parts = [tag("p", _("The game is over."))]
    else:
        parts = _following(view) if isinstance(view, ColorAddictView) else [*_drawing(view), *_stealing(view)]
    return tag("section.cl-panel.cl-odds", parts, aria_label=_("The odds"), data_key="odds")


def _figure(key: str, label: Any, chance: Fraction, exact: bool, *working: Any, picture: Any = None) -> Markup:
    """A row with a bar, which opens into its working."""
    summary = [
        picture and tag("span.cl-odds-picture", picture, aria_hidden=True),
        tag(
            "span.cl-odds-label",
            label,
            tag("span.cl-odds-bar", tag("span", style=f"width:{float(chance):.1%}"), aria_hidden=True),
        ),
        tag(
            "span.cl-odds-value",
            tag("b", percent(chance, 0)),
            " ",
            tag("small", pgettext("figure", "exact") if exact else _("estimate")),
        ),
    ]
    return fold(summary, tag("div.cl-odds-working", working), data_key=f"odds:{key}")


def _lesson(idea: str) -> Markup:
    """A link to the lesson that teaches it, if the course has one."""
    book = current().teaching(idea)
    if book is None:
        return Markup()
    return tag("a.cl-odds-lesson", _("Learn how in lesson {n}", n=book.number), href=address(book.name))


def _assumption(text: str) -> Markup:
    return fold(_("What does this assume?"), tag("p.cl-odds-working", text), class_="cl-odds-note", data_key="assumes")


def _steps(chance: Chance) -> Markup:
    return chance.working().html()


def _following(view: ColorAddictView) -> list[Markup]:
    playable = [card for card in view.hand if card.fits(view.to_match)] if view.turn in (None, view.seat) else []
    cards = list(dict.fromkeys(playable or view.hand))
    named = [ColourCard(f"{colour}/{colour}") for colour in view.colours] if JOKER in cards else []
    chances = next_follows(view, [card for card in cards if not card.is_joker] + named)
    fresh = all(event.seat == view.seat for event in view.events)
    rows = []
    for card in cards:
        top = min(named, key=chances.__getitem__) if card.is_joker else card
        chance, label, picture, more = chances[top], card.name, card.picture(), None
        if card.is_joker:
            label, picture = _("joker, as {colour}", colour=colour_name(top.word or "")), faces.joker(top.word)
            each = (tag("li", chip(other.word or ""), " ", percent(chances[other], 0)) for other in named)
            more = [tag("p", _("No colour is harder to follow. Here are all of them:")), tag("ul.cl-odds-list", each)]
        rows.append(_figure(card, label, chance, fresh or chance in (0, 1), _steps(chance), more, picture=picture))
    assumption = _(
        "Counted from the cards you have seen and the times that player was stuck. It assumes that their choices "
        "tell nothing more. Estimates can be a few points too high, because cards that fit tend to have been played, "
        "or too low against someone who saves jokers."
    )
    return [
        tag(
            "h3", _("Could the player on your left follow?") if view.turn is None else _("Can the next player follow?")
        ),
        tag("p.cl-soft", _("If you play:") if playable else _("If one of your cards were on top now:")),
        *rows,
        _assumption(assumption),
        _lesson("blocked hands"),
    ]


def _drawing(view: BooksView) -> list[Markup]:
    heading, draw = tag("h3", _("If you drew from the pile now")), next_draw(view)
    if draw is None:
        return [heading, tag("p", _("There is nothing but aces left to draw."))]
    outs = tag("div.cl-row.cl-odds-outs", tag("span", _("Your outs:")), (card.picture() for card in draw.outs))
    needed = ace_turns_needed(view)
    threes = 1 in needed_for_book(view.hand).values()
    size = ngettext("To go out, you need {n} more ace turn.", "To go out, you need {n} more ace turns.", needed)
    counting = _lesson("outs")
    assumption = _(
        "Estimates assume that the others throw their aces away first, and that their choices tell nothing more. "
        "But players keep what matches, so outs come a little more often than this, and a high chance of a match "
        "is often too high."
    )
    return [
        heading,
        outs if draw.outs else tag("p.cl-soft", _("You have no outs: no card from the pile would complete a book.")),
        _figure(
            "book",
            _("It completes a book"),
            draw.completes,
            draw.exact or not threes,
            _steps(draw.completes),
            counting,
        ),
        _figure("helps", _("It matches a rank you hold"), draw.helps, draw.exact, _steps(draw.helps), counting),
        _figure(
            "ace",
            _("You get an ace turn"),
            draw.ace,
            draw.ace_exact,
            _steps(draw.ace),
            tag(
                "p", size if needed else _("Your hand is the right size to go out, so an ace turn would set you back.")
            ),
            _lesson("going out"),
        ),
        _assumption(assumption),
    ]


def _stealing(view: BooksView) -> list[Markup]:
    heading, rewards = tag("h3", _("Your next colour card steals")), next_steal(view)
    if rewards is None:
        return [heading, tag("p", _("Your stack of colour cards is used up."))]
    working = [rewards.working().html(), _lesson("steals")]
    return [
        heading,
        *(_figure(f"steal-{won}", reward_name(won), rewards[won], True, working) for won in REWARDS if rewards[won]),
        tag("p.cl-soft", _("This assumes that nobody turns a colour card first, and that there are books to steal.")),
    ]
