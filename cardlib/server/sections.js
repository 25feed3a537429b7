// A lesson, one section at a time. `sections.py` numbers its cells, and a gate or the teacher says how far it goes.
(() => {
  const [where, onward] = ["cl-where", "cl-onward"].map((id) => document.getElementById(id));
  const [menu, back, next] = [where.querySelector("select"), ...onward.querySelectorAll("button")];
  const hiding = document.head.appendChild(document.createElement("style"));
  const cells = () => [...document.querySelectorAll("#cl-cells > *")];
  const count = Number(where.dataset.count);
  let held = Infinity;
  let shown = 1;

  const spare = {};
  function kept(name, value) {
    if (value !== undefined) spare[name] = value;
    try {
      if (value !== undefined) localStorage.setItem(`cardlib:${name}`, value);
      return localStorage.getItem(`cardlib:${name}`);
    } catch {
      return spare[name]; // private browsing may refuse storage
    }
  }
  const place = (value) =>
    kept(`section:${window.cardlibStored?.token ?? kept("token")}:${location.pathname.split("/").pop()}`, value);
  const write = (node, name, value) => node[name] === value || (node[name] = value);

  // Of the sections down to the first gate, or to the first screen that has not come up.
  function titlesSoFar() {
    const titles = [];
    for (const cell of cells()) {
      const { section, title } = cell.dataset;
      if (section) titles[section - 1] = title;
      if (cell.querySelector(".cl-gate") || (cell.matches(".cl-live") && !cell.querySelector(".cl-ready"))) break;
    }
    return titles;
  }

  function update() {
    const titles = titlesSoFar();
    const reached = Math.max(1, Math.min(titles.length, held));
    const whole = kept("whole") === "on";
    shown = whole ? reached : Math.min(Number(place()) || 1, reached);
    const hidden = [...Array(count).keys()].map((n) => n + 1).filter((n) => (whole ? n > held : n !== shown));
    const rules = hidden.map((n) => `#cl-cells > [data-section="${n}"] { display: none }`);
    write(hiding, "textContent", `@media screen { ${rules.join(" ")} }`);
    [...menu.options].slice(0, count).forEach((option, n) => {
      write(option, "disabled", n >= reached);
      write(option, "text", option.dataset.text + (n < reached && titles[n] ? ` · ${titles[n]}` : ""));
    });
    write(menu, "value", whole ? "whole" : String(shown));
    where.querySelectorAll("i").forEach((part, n) => write(part, "className", n < shown ? "cl-passed" : ""));
    write(back, "hidden", whole || shown === 1);
    write(next, "hidden", whole || shown >= reached);
    write(onward.querySelector("p"), "hidden", !(shown >= held && held < count));
  }

  function turnTo(section) {
    kept("whole", "off");
    place(section);
    update();
    const first = cells().find((cell) => cell.dataset.section === String(shown) && cell.offsetHeight);
    if (shown === 1) scrollTo(0, 0);
    else first?.scrollIntoView();
    return first;
  }

  // The other button may have come to lie under the finger, so a second tap is let pass.
  let turnedAt = -Infinity;
  for (const [button, by] of [[back, -1], [next, 1]]) {
    button.addEventListener("click", () => {
      if (performance.now() - turnedAt < 500) return;
      turnedAt = performance.now();
      const first = turnTo(shown + by);
      first?.setAttribute("tabindex", -1);
      first?.focus({ preventScroll: true });
    });
  }
  menu.addEventListener("change", () => {
    if (menu.value !== "whole") return turnTo(Number(menu.value));
    kept("whole", "on");
    update();
  });
  // Whoever works in a section stays there, even if they had once been further on.
  for (const type of ["click", "input"]) {
    addEventListener(type, ({ target }) => target.closest?.("[data-section] :is([data-do], input, textarea)") && place(shown), true);
  }
  addEventListener("cardlib:held", ({ detail }) => {
    held = detail ?? Infinity;
    update();
  });
  new MutationObserver(update).observe(document.getElementById("cl-cells"), { subtree: true, childList: true, attributeFilter: ["class"] });
  update();
})();
