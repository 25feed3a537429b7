"""A plain model of who earned what. It knows the rules of the manual, and nothing of the data file."""

from dataclasses import dataclass, field, replace
from itertools import count

_clock = count()


@dataclass
class Given:
    """One answer. `asked` is the question's words, and `truth` is its true answer."""

    asked: str
    truth: int
    typed: str
    when: int = field(default_factory=lambda: next(_clock), compare=False)


@dataclass(eq=False)
class Attempt:
    pupil: str | None  # a token; None for a file that has been taken back
    source: str
    answers: dict[int, Given] = field(default_factory=dict)
    teacher: dict[int, int] = field(default_factory=dict)
    handed_in: bool = False
    released: bool = False
    removed: bool = False
    chosen: bool = False
    aside: dict[tuple[int, str], int] = field(default_factory=dict)  # the teacher's marks for earlier entries

    def answer(self, place, given):
        if given == self.answers.get(place):
            return
        if before := self.answers.get(place):
            self.aside[place, before.typed] = self.teacher.pop(place, None)
        self.answers[place] = given
        if (marks := self.aside.get((place, given.typed))) is not None:
            self.teacher[place] = marks

    @property
    def counts(self):
        return not self.removed and bool(self.answers or self.teacher)


@dataclass(eq=False)
class Paper:
    """A set in one class. Its first key is `slip` too large, as the lesson's was when the set was made."""

    id: int
    worth: list[int]
    slip: int
    void: set[int] = field(default_factory=set)
    state: str = "ready"
    attempts: list[Attempt] = field(default_factory=list)

    def of(self, pupil):
        return [attempt for attempt in self.attempts if attempt.pupil == pupil]

    def by_the_key(self, place, given):
        """None if only the teacher can tell."""
        if given and not given.typed.isdigit():
            return None
        is_right = given and int(given.typed) == given.truth + (self.slip if place == 0 else 0)
        return self.worth[place] if is_right else 0

    def earned(self, attempt):
        places = set(range(len(self.worth))) - self.void
        return sum(attempt.teacher.get(n, self.by_the_key(n, attempt.answers.get(n)) or 0) for n in places)

    def counted(self, pupil):
        real = [attempt for attempt in self.of(pupil) if attempt.counts]
        return max(reversed([one for one in real if one.chosen] or real), key=self.earned, default=None)

    def mark(self, pupil):
        counted = self.counted(pupil)
        return self.earned(counted) if counted else None

    def latest(self, pupil, source):
        return next((one for one in reversed(self.of(pupil)) if one.source == source and not one.removed), None)

    def is_due(self, pupil):
        screen = self.latest(pupil, "screen")
        knows = any(one.source == "paper" and one.released and not one.removed for one in self.of(pupil))
        return self.state == "running" and not knows and not (screen and screen.handed_in)

    def become(self, state):
        for attempt in self.attempts if "released" in (state, self.state) else ():
            attempt.handed_in = attempt.released = True
        self.state = state

    def begin(self, pupil, source):
        """The attempt that a new answer or mark goes to."""
        if not (attempt := self.latest(pupil, source)):
            self.attempts.append(attempt := Attempt(pupil, source))
        return attempt

    def alike(self, attempt, place):
        """Those with this very answer, for all of which a teacher's mark holds."""
        same_sort = [one for one in self.of(attempt.pupil) if one.source == attempt.source != "paper"]
        return [one for one in same_sort if one.answers.get(place) == attempt.answers.get(place)] or [attempt]

    def give(self, attempt, place, marks):
        for one in self.alike(attempt, place):
            one.teacher[place] = marks
            if one.source != "paper" and marks == self.by_the_key(place, one.answers[place]):
                del one.teacher[place]

    def take_teachers_marks(self, attempt):
        for place in attempt.answers.keys() - attempt.teacher.keys():
            for other in self.alike(attempt, place):
                if place in other.teacher:
                    attempt.teacher[place] = other.teacher[place]

    def choose(self, pupil, attempt):
        for one in self.of(pupil):
            one.chosen = one is attempt

    def merge(self, source, target):
        counted = [one for one in map(self.counted, (source, target)) if one]
        has_a_choice = any(one.chosen for one in counted)
        both = [self.latest(pupil, "screen") for pupil in (source, target)]
        if all(any(not one.removed for one in self.of(pupil)) for pupil in (source, target)):
            for one in self.of(source) + self.of(target):
                one.chosen = (one.chosen and one.counts) or (has_a_choice and one in counted)
        parts = sorted(filter(None, both), key=self.attempts.index)
        for attempt in self.of(source):
            attempt.pupil = target
        if both[0]:
            earlier, later = parts[0], parts[-1]
            brought = {
                place: given
                for place, given in earlier.answers.items()
                if place not in later.answers or given.when > later.answers[place].when
            }
            goes_on = not (earlier.handed_in and later.handed_in)
            if brought or (goes_on and (later is both[0] or later.handed_in)):
                teacher = {place: marks for place, marks in later.teacher.items() if place not in brought}
                teacher |= {place: marks for place, marks in earlier.teacher.items() if place in brought}
                whole = replace(later, answers=later.answers | brought, teacher=teacher)
                whole.chosen, whole.released = earlier.chosen or later.chosen, earlier.released or later.released
                whole.aside = {}
                whole.handed_in = not goes_on
                self.attempts.append(whole)
