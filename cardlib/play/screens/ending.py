"""After a game: one moment of the player's, and the way to a lesson for their age."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.coach.screens.moment import your_game
from cardlib.coach.turns import Played
from cardlib.locale import _
from cardlib.play import kept, openings
from cardlib.play.screens.sitting import Sitting
from cardlib.widgets.controls import address, choices
from cardlib.widgets.course.part import among

AGES = {8: "7–8", 10: "9–10", 12: "11–12", 14: "13–14", 16: "15+"}


class Ending(Sitting):
    def _own_game(self) -> Played | None:
        """As it was kept, which leaves out the moves that others made in this seat."""
        place = self.owner, self.table.id, len(self.table.match.games), self.seat
        games = kept.select("finished AND (owner, table_id, round, seat) = (?, ?, ?, ?)", *place)
        return next(iter(kept.readable(games)[0].values()), None)

    def looking_back(self) -> Markup | None:
        """The odds of a moment are not those of a stacked deal, and a lesson counts its own game."""
        played = None if self.table.setup.opening else self._own_game()
        return your_game(played) if played else None

    def do_age(self, age: Any) -> None:
        self.keep("age", among(age, list(AGES)))

    def way_to_a_lesson(self) -> Markup | None:
        """Not at a class's table, where the teacher leads."""
        if self.shared or self.table.setup.opening or not self.table.match.over:
            return None
        age = self.recall("age")
        book = age and openings.lesson_for(age, self.game_key)
        link = book and tag("a.cl-button", _("Next: {title}", title=book.title), href=address(book.name))
        asked = choices(_("Was it luck? Tap your age for a lesson."), "age", AGES, age)
        return tag(
            "div.cl-stack.cl-to-a-lesson", asked, link, age and not book and _("No lesson here is for that age.")
        )
