"""Playing by clicking, with only what is on screen."""

import json

from tests.browser.harness import settle

NEXT = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    if (document.querySelector('[data-busy]')) return null;
    if (all('.cl-result').length) return 'over';
    const handOver = ['[data-do=cover]', '[data-do=uncover]'].find((selector) => all(selector).length);
    if (handOver) return handOver;
    if (!all('.cl-my-move').length) return null;
    if (all('.cl-naming').length) return '.cl-naming button';
    const cards = all('[data-card]').map((card) => card.dataset.card);
    const top = document.querySelector('[data-top]')?.dataset.top.split('/');
    if (top) {
        const shares = (card) => card.split('/').some((colour) => top.includes(colour));
        const fit = cards.find((card) => [card, ...top].includes('joker') || shares(card));
        const stuck = all('[data-do=pause]').length && !all('.cl-stock .cl-card').length;
        return fit ? `[data-card="${fit}"]` : stuck ? null : '.cl-stock';
    }
    if (all('.cl-seat button').length) return '.cl-seat button';
    if (all('.cl-open').length) return '.cl-open';
    const held = (card) => cards.filter((other) => other[0] == card[0]).length;
    const worth = (card) => card[0] == 'A' ? 0 : held(card) + Math.random() / 2;
    return `[data-card="${cards.sort((a, b) => worth(a) - worth(b))[0]}"]`;
}"""


def next_press(page):
    """Waits for this player's move, and gives the selector to press, or "over"."""
    return page.wait_for_function(NEXT).json_value()


def make_move(page):
    """One click. False once the game is over."""
    if (selector := next_press(page)) == "over":
        return False
    # In a race the game may end, or the card go, between the look and the click.
    point = page.evaluate(
        """(selector) => {
            const target = document.querySelector(selector);
            target?.getAnimations({subtree: true}).forEach((animation) => animation.finish());
            target?.scrollIntoView({block: 'nearest'});
            const box = target?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )
    if point:
        page.mouse.click(*point)
    return True


def play_to_the_end(page):
    for _press in range(1500):
        if not make_move(page):
            return
    raise AssertionError("the game did not end")


def deal(page, **settings):
    page.click("[data-do=settings]")
    for name, value in settings.items():
        if name in ("colours", "jokers", "copies", "packs", "sequence", "scoring"):
            page.locator("[data-key=house]").evaluate("fold => fold.open = true")
        page.click(f"[data-value='{json.dumps([name, value])}']")
        settle(page)
    page.locator("[data-do=deal]").last.click()
    settle(page)


def hand(page):
    return page.eval_on_selector_all("button[data-card]", "cards => cards.map(card => card.dataset.card)")
