// What every page does by itself: light or dark, remembering the language, and noting when it is in use.
(() => {
  const root = document.documentElement;
  const saved = (value) => {
    try {
      if (value) localStorage.setItem("cardlib:theme", value);
      return localStorage.getItem("cardlib:theme");
    } catch {
      return value;
    }
  };
  root.dataset.theme = saved() ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.classList.toggle("cl-no-mathml", !window.MathMLElement);
  const base = new URL(root.dataset.base, location.href).pathname; // a static site's is relative
  const lasting = `path=${base}; max-age=31536000${location.protocol === "https:" ? "; secure" : ""}`;
  document.cookie = `cardlib-lang=${root.lang}; ${lasting}; samesite=lax`;
  // So that the home page can show what this browser has done.
  addEventListener("pagehide", showToken);
  addEventListener("cardlib:answered", showToken);
  function showToken() {
    try {
      document.cookie = `cardlib-token=${localStorage.getItem("cardlib:token")}; ${lasting}; samesite=strict`;
    } catch {}
  }
  // For follow.js: when this browser was last touched, and when it was picked up after two minutes or more.
  const use = (window.cardlibUse = { touched: Date.now(), pickedUp: 0 });
  const recallUse = () => Object.assign(use, JSON.parse(localStorage.getItem("cardlib:use")));
  try {
    recallUse();
    addEventListener("storage", recallUse);
  } catch {}
  function noteTouch() {
    if (Date.now() - use.touched > 120000) use.pickedUp = Date.now();
    use.touched = Date.now();
    try {
      localStorage.setItem("cardlib:use", JSON.stringify(use));
    } catch {}
  }
  for (const type of ["pointerdown", "keydown", "input", "click", "wheel"]) {
    addEventListener(type, noteTouch, { capture: true, passive: true });
  }
  addEventListener("click", ({ target }) => {
    if (target.closest("#cl-theme")) root.dataset.theme = saved(root.dataset.theme === "dark" ? "light" : "dark");
    const other = target.closest("a.cl-language");
    if (other && !other.search) other.search = location.search;
  });
})();
