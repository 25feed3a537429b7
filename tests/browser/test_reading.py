"""Reading aloud, with a stand-in for the device's voices; and the home page's note of what was done."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import serious_findings, settle

VOICES = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => [{ lang: "fr-FR", localService: false }, { lang: "en-GB", localService: true }],
        speak: ({ text, voice }) => voice.localService && said.push(text),
        cancel: () => (said.length = 0),
    } });"""


def test_a_lesson_is_read_aloud_by_a_voice_on_the_device_and_then_marked_as_begun(visit, server):
    page = visit(size="phone")
    page.add_init_script(VOICES)
    page.goto(server.notebook("07-colour-match", "fr"))
    expect(page.locator("#cl-aloud")).to_be_hidden()
    page.goto(server.notebook("07-colour-match"))
    settle(page)
    page.get_by_role("button", name="Read aloud").click()
    assert page.evaluate("said") == ["Will my colour card match hers?"] and not serious_findings(page)
    page.locator("[data-part=prediction] .cl-asked").click()
    assert page.evaluate("said")[0] == "There are 48 colour cards, 8 of each colour."
    heard = []
    for _step in range(8):
        page.get_by_role("button", name="Read the next").press("Enter")
        heard += page.evaluate("said")
    assert "Less than 1 in 6." in heard and heard[-1] == "It is not marked.", "it must stop at the gate"

    page.locator("[data-do=predict]").first.click()
    page.locator("[data-do=reveal]").click()
    page.locator(".cl-formula").first.click()
    assert page.evaluate("said") == ["8 over 48 times 7 over 47 = 7 over 282"]
    page.get_by_role("button", name="Stop reading").click()
    assert page.evaluate("said") == []

    page.get_by_role("link", name="cardlib: home").click()
    expect(page.locator(".cl-tile").filter(has_text="Begun")).to_contain_text("Will my colour card")


@pytest.mark.parametrize(
    ("language", "voices", "chosen"),
    [
        ("en", {"Albert": "Albert", "Bad News": "BadNews", "Fred": "Fred", "Samantha": "Samantha"}, "Samantha"),
        ("en", {"Bulles": "Bubbles", "Bouffon": "Hysterical", "Daniel": "Daniel"}, "Daniel"),
        ("en", {"Zarvox": "Zarvox", "Kathy": "Kathy"}, "Kathy"),
        ("fr", {"Grandma": "Grandma", "Rocko": "Rocko", "Florence": "Florence"}, "Florence"),
    ],
)
def test_no_novelty_voice_is_taken_though_safari_calls_each_the_default(visit, server, language, voices, chosen):
    usual = {"lang": language, "localService": True, "default": True}
    listed = [
        {"name": name, "voiceURI": f"com.apple.speech.synthesis.voice.{id}", **usual} for name, id in voices.items()
    ]
    page = visit()
    page.add_init_script(VOICES)
    page.goto(f"{server.url}?lang={language}")
    page.evaluate("voices => void (speechSynthesis.getVoices = () => voices)", listed)
    page.evaluate("speechSynthesis.speak = ({ voice }) => said.push(voice?.name); speechSynthesis.onvoiceschanged()")
    page.click("#cl-aloud")
    assert set(page.evaluate("said")) == {chosen}
