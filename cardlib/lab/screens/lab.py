"""The Lab's state and actions. The state is a question's settings, just as a link holds them."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import traitlets
from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.games.cards import one_of, whole
from cardlib.lab.common import spreadsheet
from cardlib.lab.common.pacing import work_through
from cardlib.lab.house_rules import links as house_rules
from cardlib.lab.named import NAMED, from_link
from cardlib.lab.positions import edits as position_edits
from cardlib.lab.positions.solving import BooksPosition
from cardlib.lab.screens import report, setup
from cardlib.lab.screens.benches import BenchState, SentenceBench, bench_for
from cardlib.lab.sentences import device_edits, edits, model, words
from cardlib.lab.sentences.examples import SHORT, examples
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.settings import NOTHING
from cardlib.lab.trials import Trials
from cardlib.locale import _, number, speaking
from cardlib.odds.weights import some
from cardlib.storage import saves
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import address, form_fields
from cardlib.widgets.screen import Screen

NAMES = tuple(dict.fromkeys(["q", *model.NAMES, *(name for each in NAMED.values() for name in each.setting_names)]))
OPEN = "open"  # in the page's address: the part of the sentence that is being changed
QUICK_CHECK = 1000  # deals, or fewer where they would take more cards than a batch
MOST_DEALS = 10_000_000
_BATCH = 10_000  # cards dealt between two presses


class Lab(Screen):
    """`Lab()`, or with a question's settings to start from it: `Lab(pile="pack", deal=5, event="same suit")`.

    `link` holds those settings, and can be set. `answer` is a chance, a distribution, True or False for independence,
    or None. `seed` makes the deals repeat.
    """

    answer = traitlets.Any(read_only=True)
    link = traitlets.Dict()
    teaches = False

    def __init__(self, kind: str = "fits", *, seed: int | None = None, **settings: object) -> None:
        options = {name: settings.pop(name) for name in list(settings) if self.has_trait(name) and name != "link"}
        self.seed, self.house_deck = seed, house_deck()
        self.bench_state = BenchState()
        self._part_in_address = ""
        self.view = ""  # the picture that was chosen
        self.starts = 0  # examples chosen; each brings the top of the Lab into sight
        self.earlier: deque[dict[str, str]] = deque(maxlen=50)
        link = settings.pop("link", None)
        settings = dict(link) if isinstance(link, Mapping) else settings
        kind = str(settings.get("q", kind))
        names: Sequence[str] = ()
        if link:
            names = NAMES
        elif "pile" in settings:
            names = model.NAMES
        elif kind in NAMED:
            names = ("q", *NAMED[kind].setting_names)
        given = {one_of(name, "setting", names): _as_text(v) for name, v in settings.items()}
        self._pose({"q": kind, **given})
        super().__init__(**options)

    def _pose(self, link: Mapping[str, str]) -> None:
        """Ask another question. If it is refused, nothing changes."""
        self.question = question = from_link(link, self.house_deck)
        self.bench, self._posed = bench_for(question, self.bench_state), question.link
        self.check = Trials(question, None if self.seed is None else self.seed + 1)
        self.check.deal(min(QUICK_CHECK, self._batch) if question.can_deal else 0)
        self.trials, self.wanted = Trials(question, self.seed), 0
        with self.hold_trait_notifications():
            self.link = dict(self._posed)
            self.set_trait("answer", question.answer)

    @traitlets.observe("link")
    def _link_was_set(self, _change: object) -> None:
        if self.link != self._posed:
            with speaking(self.language):
                try:
                    self._change({name: _as_text(value) for name, value in self.link.items()})
                finally:
                    self.link = dict(self._posed)
            self.redraw()

    @property
    def _batch(self) -> int:
        return max(10, min(1000, _BATCH // self.question.size))

    @property
    def sentence(self) -> Sentence:
        return self.bench.sentence

    @property
    def _name(self) -> str:
        """The question's name, if its link has one."""
        return self._posed.get("q", "")

    def opened(self) -> None:
        self.teaches = bool(self.recall(saves.TEACHES))
        if self.query.keys() & set(NAMES):
            try:
                if "pile" not in self.query and self.query.keys() & {"event", "given", "count", "until", "deal"}:
                    raise Refusal(_("Part of the question is missing, or does not go with the rest."))
                self._pose(self.query)
            except Refusal as refusal:
                raise Refusal(_("This link's question cannot be asked. {why}", why=refusal)) from None
        self._part_in_address = self.query.pop(OPEN, "")
        if isinstance(self.bench, SentenceBench) and self._part_in_address in words.parts(self.sentence):
            self.bench_state.part = self._part_in_address

    def redraw(self) -> None:
        if self.bench_state.part != self._part_in_address:
            self._part_in_address = self.bench_state.part
            self.set_query(**{OPEN: self.bench_state.part or None})
        super().redraw()

    def _change(self, link: Mapping[str, str], undoing: bool = False) -> None:
        before = self._posed
        if link == before:  # a second tap on the same choice keeps the deals
            return
        self._pose(link)
        if not undoing and self._posed != before:
            self.earlier.append(before)
        self.set_query(**{**dict.fromkeys(NAMES), **self._posed})
        self.say(f"{self.question.text} {self.question.summary}")

    def draw(self) -> Markup:
        question, bench = self.question, self.bench
        controls = bench.controls()
        starts = examples(self.house_deck)
        chosen = self._name or next((name for name, (_title, link) in starts.items() if self._is(link)), "")
        others = {name: value for name, value in self.query.items() if name not in NAMES}
        return tag(
            "div.cl-lab.cl-stack",
            house_rules.onward(self.query),
            tag("div", bench.heading(bool(self.earlier)), data_key=f"start-{self.starts}", data_scroll=True),
            self.teaching(),
            tag(
                "div.cl-lab-bench",
                controls and tag("div.cl-stack.cl-lab-left", controls, data_key="left"),
                report.glance(question) if controls else None,
                tag(
                    "div.cl-stack.cl-lab-right",
                    bench.deck(),
                    report.answer(question, self.check, bench.pictures(), self.view),
                    report.reasons(question),
                    data_key="right",
                ),
                report.experiment(self.trials, self.wanted, address("lab", **others, **self._posed), self.check),
                setup.gallery(chosen),
                class_=controls and "cl-lab-editing",
                data_key="bench",
            ),
        )

    def teaching(self) -> Markup | None:
        """Only the teacher's own page can make a lesson, so this one only leads there."""
        if not (self.teaches and self.bench.can_teach):
            return None
        return tag("div", tag("a.cl-button", _("Teach this…"), href=address("teach", **self._posed)), data_key="teach")

    def _is(self, link: Mapping[str, str]) -> bool:
        return {"deal": "1", **link} == {"deal": "1", **self._posed}

    def do_ask(self, kind: Any) -> None:
        """Start from an example, or go to a position in Books as it was left."""
        kind = one_of(kind, "q", [*examples(self.house_deck), *NAMED])
        kept = self.bench_state.kept.get(NAMED[kind].family, {}) if kind in NAMED and kind not in SHORT else {}
        self.bench_state.part, self.view, self.starts = "", "", self.starts + 1
        self._change({"q": kind, **kept})

    def do_undo(self, _value: Any) -> None:
        if self.earlier:
            self._change(self.earlier.pop(), undoing=True)

    def do_view(self, view: Any) -> None:
        self.view = one_of(view, "picture", ("cards", "venn", "table", "tree", "grid", "bars", "hundred"))

    def do_open(self, part: Any) -> None:
        self.bench_state.part, self.bench_state.several = one_of(part, "part", ["", *words.parts(self.sentence)]), False

    def do_add(self, join: Any) -> None:
        after = int(self.bench_state.part[-1]) if self.bench_state.part.startswith("if") else None
        sentence, place = edits.add(self.sentence, join, after)
        self._change(sentence.settings)
        self.do_open(f"if{place}")

    def do_edit(self, value: Any) -> None:
        change, chosen = _pair([value.get("change"), value.get("card")] if isinstance(value, dict) else value)
        if change == "several":
            self.bench_state.several = chosen is True
            return
        self._change(edits.edited(self.sentence, self.bench_state.part, change, chosen).settings)
        if change in ("drop", "until"):
            self.bench_state.part = "until" if change == "until" else ""
        elif change == "then" and chosen != "none":
            self.bench_state.part = "then"

    def do_outcomes(self, form: Any) -> None:
        self._change(device_edits.from_form(self.sentence, form_fields(form)).settings)

    def do_drag(self, value: Any) -> None:
        self._change(device_edits.dragged(self.sentence, *_pair(value)).settings)

    def _move(self, settings: dict[str, str]) -> None:
        self._change({"q": self._name, **settings})

    @property
    def _position(self) -> BooksPosition:
        one_of(self._name, "q", list(NAMED))
        return self.bench.position

    def do_set(self, value: Any) -> None:
        name, chosen = _pair(value)
        position, text = self._position, _as_text(chosen)
        name = one_of(name, "setting", NAMED[position.name].setting_names)
        self._move(position_edits.changed(position, name, text))

    def do_aim(self, aim: Any) -> None:
        self.bench_state.aim = one_of(aim, "aim", list(setup.aims(self._position)))

    def do_pick(self, card: Any) -> None:
        self.do_aim(self.bench_state.aim)
        card = str(card.get("card") if isinstance(card, dict) else card)
        self._move(position_edits.picked(self._position, self.bench_state.aim, card))

    def do_remove(self, value: Any) -> None:
        self._move(position_edits.removed(self._position.settings, *_pair(value)))

    def do_players(self, players: Any) -> None:
        one_of(self._name, "q", ["steal"])
        self._move(position_edits.seated(self._position.settings, players))

    def do_deal(self, times: Any) -> None:
        times = whole(times, "deal", 1, max(report.DEALS))
        if not self.question.can_deal:
            raise Refusal(_("That choice is not available."))
        if times > (most := report.most_deals(self.question)):
            raise Refusal(_("This takes so long that one tap tries it {n} times at most.", n=number(most)))
        if self.wanted + times > MOST_DEALS:
            raise Refusal(_("The Lab stops at {n} goes. Start again to have more.", n=number(MOST_DEALS)))
        self.wanted += times
        self._deal_some()
        if self.trials.deals < self.wanted:
            self.start("deal", work_through(self, self._batches()))

    def _deal_some(self) -> None:
        self.trials.deal(min(self.wanted - self.trials.deals, self._batch))
        if self.trials.deals == self.wanted:
            self.say(report.so_far(self.trials))

    def _batches(self) -> Iterator[None]:
        while self.trials.deals < self.wanted:  # a new question, or Stop, wants no more
            self._deal_some()
            yield

    def do_stop(self, _value: Any) -> None:
        self.wanted = self.trials.deals

    def do_again(self, _value: Any) -> None:
        self.trials, self.wanted = Trials(self.question, self.seed), 0

    def do_download(self, _value: Any) -> None:
        rows = report.data(self.trials, self._posed)
        self.download(f"cardlib-{self._name or 'question'}.csv", spreadsheet.to_csv(rows), spreadsheet.MIME)


def _pair(value: Any) -> list[Any]:
    if not isinstance(value, list) or len(value) != 2:
        raise Refusal(_("That choice is not available."))
    return value


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple | Mapping):
        return ",".join(NOTHING if item is None else str(item) for item in some(value, "cards"))
    return str(int(value) if isinstance(value, bool) else value)
