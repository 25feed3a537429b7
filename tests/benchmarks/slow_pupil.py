"""A pupil in lesson 7, at a person's pace, who keeps an account of all that they do.

Each thing that they do is a generator, which yields the seconds for which they then sit still.
"""

import random
from collections import Counter

from cardlib import exercises
from cardlib.exercises import Choice, Fill, Number
from cardlib.locale import speaking
from tests.browser.harness import new_page, settle
from tests.course.lessons import places

LESSON = 7
REASONS = ("Her red card is gone, so there are fewer reds", "Il reste sept cartes rouges, pas huit")
HIDE = """hidden => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}"""
# All that the pupil has entered and can see, and where the page stands.
ON_SCREEN = """() => ({
    typed: [...document.querySelectorAll('#cl-cells :is(textarea, form input)')].map((box) => box.value),
    pressed: [...document.querySelectorAll('#cl-cells [aria-pressed=true]')].map((one) => one.dataset.value),
    tally: [...document.querySelectorAll('.cl-tally b')].map((count) => count.textContent),
    scrolled: Math.round(scrollY / 4),
})"""


class SlowPupil:
    def __init__(self, browser, line, name, language, size, seed):
        self.name, self.language, self.line, self.rng = name, language, line, random.Random(seed)
        self.page = new_page(browser, size, locale=language, reduced_motion="reduce")
        self.page.set_default_timeout(90_000)
        self.loads = self.loads_asked_for = 0
        self.page.on("domcontentloaded", self._loaded)
        self.did, self.faults = Counter(), []
        self.guess, self.goes, self.reasons, self.answers = None, 0, {}, []
        self.finished = set()  # the kinds that they have answered rightly
        self.held_up = False  # by the teacher, who has paused the screens or is starting cardlib again

    def _loaded(self, _page):
        self.loads += 1

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def tap(self, control):
        control.click()
        settle(self.page)

    def until_free(self):
        while self.held_up:
            yield 1
        settle(self.page)

    def join(self, code):
        self.page.goto(f"http://127.0.0.1:{self.line.port}/join/{code}")
        self.page.locator("#cl-name").press_sequentially(self.name)
        yield self.rng.uniform(3, 15)
        self.page.keyboard.press("Enter")
        while "07-colour-match" not in self.page.url:
            yield 1
        settle(self.page)
        self.loads_asked_for = self.loads

    def compare(self, what, before, **except_for):
        settle(self.page)
        now = self.page.evaluate(ON_SCREEN) | except_for
        if now != before | except_for:
            self.faults.append(f"{self.name}, after {what}: {before} became {now}")
        if notices := "".join(self.page.locator(".cl-notice, .cl-trouble, .cl-fault").all_text_contents()):
            self.faults.append(f"{self.name}, after {what}: {notices}")

    def lose_connection(self, seconds):
        self.line.down = True
        yield seconds
        self.line.down = False
        yield 30  # the page finds out by itself

    def distraction(self):
        """Something that must change nothing on screen."""
        what = self.rng.choices(["reading", "another tab", "sleep", "no Wi-Fi", "a reload"], [4, 1, 1, 1, 1])[0]
        yield from self.until_free()
        before, had_answer = self.page.evaluate(ON_SCREEN), self.part("questions").count()
        self.did[what] += 1
        if what == "reading":
            yield self.rng.choice([10, 25, 70, 130])
        elif what == "another tab":
            other = self.page.context.new_page()
            self.page.evaluate(HIDE, True)
            other.goto(self.page.url.replace("07-colour-match.ipynb", "rules/books.md"))
            yield self.rng.uniform(20, 60)
            other.close()
            self.page.evaluate(HIDE, False)
        elif what == "sleep":
            browser = self.page.context.new_cdp_session(self.page)
            self.page.evaluate(HIDE, True)
            browser.send("Page.setWebLifecycleState", {"state": "frozen"})
            self.line.down = True
            yield self.rng.uniform(45, 120)
            browser.send("Page.setWebLifecycleState", {"state": "active"})
            self.page.evaluate(HIDE, False)
            yield from self.lose_connection(3)
        elif what == "no Wi-Fi":
            yield from self.lose_connection(self.rng.choice([8, 25, 70]))
        else:
            self.loads_asked_for += 1
            self.page.reload()
            yield 5
        yield from self.until_free()
        if had_answer < self.part("questions").count():  # the teacher has revealed it, and the lesson goes on below
            self.compare(what, before, typed=None, pressed=None, scrolled=None)
        else:
            self.compare(what, before)

    def type_slowly(self, box, text):
        """Half of it, a distraction, and the rest, which may be typed while the Wi-Fi is down."""
        box.fill("")
        box.press_sequentially(text[: len(text) // 2], delay=40)
        yield from self.distraction()
        offline = self.rng.random() < 0.25
        self.line.down = offline
        box.press("End")
        box.press_sequentially(text[len(text) // 2 :], delay=40)
        if offline:
            self.did["typing with no Wi-Fi"] += 1
            yield from self.lose_connection(self.rng.choice([8, 60]))
        yield from self.until_free()
        if (typed := box.input_value()) != text:
            self.faults.append(f"{self.name} typed {text!r}, and the box holds {typed!r}")

    def give_reason(self, name, panel):
        text = f"{REASONS[self.language == 'fr']} ({self.name}, {name})"
        yield from self.type_slowly(panel.locator("textarea"), text)
        self.tap(panel.locator("[type=submit]"))
        self.reasons[name] = text

    def have_goes(self):
        yield from self.until_free()
        goes = self.rng.choice([1, 1, 100, 1000] if self.goes < 3000 else [1])
        self.tap(self.part("experiment").locator(f"[data-do=run][data-value='{goes}']"))
        self.goes += goes

    def answer_one(self):
        """Open a question, look at another and come back, and answer it rightly or with a known mistake."""
        panel = self.part("questions").first
        kinds = [kind for kind in exercises.lesson(LESSON).kinds if not kind.stretch and not kind.exam]
        place = self.rng.choice([n for n, kind in enumerate(kinds) if kind.id not in self.finished] or [0])
        kind = kinds[place]
        if kind.id in self.finished:
            return
        yield from self.until_free()
        self.tap(panel.locator(f".cl-choices [data-value='{place}']"))
        token = self.page.evaluate("localStorage['cardlib:token']")
        with speaking(self.language):
            question = kind.draw(f"{token}:0")
        right = any(id == kind.id for id, _right in self.answers) or self.rng.random() < 0.6
        value = question.answer if right else question.mistakes[0].value
        if isinstance(question, Number):
            yield from self.type_slowly(panel.locator("input"), str(value))
        elif isinstance(question, Fill):
            for letter, text in zip(question.blanks, question.typed(value), strict=True):
                panel.locator(f"input[name={letter}]").fill(text)
        elif not isinstance(question, Choice):
            for picked in reversed(panel.locator("[data-do=choose][aria-pressed=true]").all()):
                self.tap(picked)
            for option in places(question, value):
                self.tap(panel.locator(f"[data-do=choose][data-value='{option}']"))
        yield from self.dither(panel, place)
        if isinstance(question, Choice):
            self.tap(panel.locator(f"[data-do=choose][data-value='{places(question, value)[0]}']"))
        else:
            self.tap(panel.locator("[type=submit], [data-do=check]"))
        self.answers.append((kind.id, right))
        self.finished |= {kind.id} if right else set()
        if (shown := panel.locator("[data-verdict]").get_attribute("data-verdict")) != str(right).lower():
            self.faults.append(f"{self.name} gave {value} to {kind.id}, and its verdict was {shown}")

    def dither(self, panel, place):
        yield from self.until_free()
        before = self.page.evaluate(ON_SCREEN)
        self.tap(panel.locator(f".cl-choices [data-value='{1 if place == 0 else 0}']"))
        yield self.rng.uniform(5, 30)
        yield from self.until_free()
        self.tap(panel.locator(f".cl-choices [data-value='{place}']"))
        self.did["another question"] += 1
        self.compare("another question", before, scrolled=None)

    def sit_through(self, code, arrival, is_over):
        yield arrival
        yield from self.join(code)
        yield self.rng.uniform(10, 40)
        yield from self.until_free()
        self.guess = self.rng.randrange(self.part("prediction").locator("button").count())
        self.tap(self.part("prediction").locator("button").nth(self.guess))
        yield from self.give_reason("guess", self.part("explain").first)
        yield from self.have_goes()
        self.tap(self.page.locator("[data-do=reveal]"))
        while not self.part("questions").count():
            if self.page.evaluate("document.querySelector('.cl-gate') && document.querySelector('.cl-formula')"):
                self.faults.append(f"{self.name} was sent the explanation early")
            yield from self.have_goes()
            yield from self.distraction()
        yield from self.until_free()
        yield from self.give_reason("answer", self.part("explain").nth(1))
        while not is_over():
            yield from self.answer_one()
            yield from self.distraction()
