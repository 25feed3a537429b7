// Reading aloud, with a voice that is on the device: one that needs the network would send the text away.
addEventListener("DOMContentLoaded", () => {
  const [switcher, bar] = ["cl-aloud", "cl-reader"].map((id) => document.getElementById(id));
  const speech = window.speechSynthesis;
  if (!speech) return;
  const words = JSON.parse(bar.dataset.words);
  const BLOCKS = "h1, h2, h3, h4, p, li, tr, legend, figure, .cl-asked, .cl-options, .cl-formula, .cl-good, .cl-bad, .cl-note";
  const usable = ({ localService, lang }) => localService && lang.toLowerCase().startsWith(document.documentElement.lang);
  // Safari calls every voice the default one, and lists some that sing or bleat first. It may translate their names.
  const NOVELTY = /(^|\.)(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good ?News|Hysterical|Jester|Organ|Pipe Organ|Princess|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
  const ROBOTIC = /(^|\.)(Eddy|Flo|Fred|Grandma|Grandpa|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley)\b|eloquence/;
  const is = (sort, { name, voiceURI }) => sort.test(name) || sort.test(voiceURI);
  function voice() {
    const serious = speech.getVoices().filter((one) => usable(one) && !is(NOVELTY, one));
    const natural = serious.filter((one) => !is(ROBOTIC, one));
    const defaults = natural.filter((one) => one.default);
    const likeliest = defaults.length ? defaults : natural;
    return likeliest.find(({ lang }) => lang === navigator.language) ?? likeliest[0] ?? serious[0];
  }
  let current = null;

  const seen = (node) => node.getClientRects().length > 0;
  function spoken(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.nodeValue;
    if (!node.matches?.(':not(style, script, annotation, [aria-hidden="true"], [hidden])')) return "";
    if (node.matches("svg, [role=img], img")) return ` ${node.getAttribute("aria-label") ?? node.alt ?? ""}. `;
    const parts = [...node.childNodes].map(spoken);
    if (node.matches('mfrac[linethickness^="0"]')) return ` ${words.choose.replace(/{(\d)}/g, (_, n) => parts[n])} `;
    if (node.matches("mfrac, msup")) return ` ${parts.join(` ${words[node.localName]} `)} `;
    if (node.matches("mo, mi, mn")) return ` ${words[node.textContent] ?? node.textContent} `;
    return parts.join("") + (node.matches("button, td, th, li, figcaption") ? ". " : "");
  }

  // The innermost ones, in the page's order. A gate hides what the pupil has not reached.
  const blocks = () => [...document.querySelectorAll(`main :is(${BLOCKS})`)].filter(
    (node) => seen(node) && !node.querySelector(BLOCKS) && spoken(node).trim());

  function read(block) {
    speech.cancel();
    current?.classList.remove("cl-spoken");
    current = block;
    if (!block) return;
    block.classList.add("cl-spoken");
    block.scrollIntoView({ block: "nearest" });
    const text = spoken(block).replace(/[✓✗●]/g, "").replace(/\s+/g, " ").replace(/([.?!:])( ?\.)+/g, "$1").trim();
    for (const sentence of text.replace(/([.?!]) /g, "$1\n").split("\n")) { // some voices give up on a long text
      const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { lang: voice().lang, rate: 0.9 });
      utterance.voice = voice();
      speech.speak(utterance);
    }
  }

  function step(by) {
    const all = blocks();
    const place = all.indexOf(current);
    read(place < 0 ? all.find((node) => node.getBoundingClientRect().top >= 0) : all[place + by] ?? current);
  }

  function turn(on) {
    switcher.setAttribute("aria-pressed", on);
    bar.hidden = !on;
    if (on) bar.querySelector('[data-step="1"]').focus();
    else switcher.focus();
    on ? step(0) : read(null);
  }

  const offer = () => (switcher.hidden = !voice());
  offer();
  speech.onvoiceschanged = offer;
  addEventListener("pagehide", () => speech.cancel());
  addEventListener("click", ({ target }) => {
    const control = target.closest("#cl-reader [data-step]");
    if (target.closest("#cl-aloud, #cl-reader-off")) turn(bar.hidden);
    else if (control) step(Number(control.dataset.step));
    else if (!bar.hidden && !target.closest("a, button, input, textarea, select, summary, [role=button]")) {
      const block = target.closest("main") && target.closest(BLOCKS);
      if (block) read(block);
    }
  });
});
