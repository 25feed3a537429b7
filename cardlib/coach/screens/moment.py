"""A player's game in a sentence or two, with the cards of its best moment."""

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.coach.moments import best_moment, in_counts
from cardlib.coach.turns import Played


def your_game(played: Played) -> Markup:
    counts, moment = in_counts([played]), best_moment(played)
    pictured = moment and tag(
        "div.cl-row.cl-centred",
        tag("span.cl-row", (card.picture() for card in moment.cards), style="--card:3.2em;gap:.25em"),
        tag("p", tag("b", moment.words), style="flex:1 1 12em"),
        data_moment=moment.step,
    )
    return join(pictured, counts and tag("p", counts, data_counts=True))
