// A notebook's page comes back scrolled to where it was. The browser cannot do that, as the cells arrive too late.
(() => {
  const page = location.pathname.split("/").pop(); // the same in both languages
  const cells = () => [...(document.getElementById("cl-cells")?.children ?? [])];
  const reader = () => window.cardlibStored?.token ?? localStorage.getItem("cardlib:token");
  let wanted = null;
  try {
    wanted = JSON.parse(sessionStorage.getItem("cardlib:place"));
  } catch {
    return; // private browsing may refuse storage
  }
  if (wanted?.page !== page) wanted = null;

  function save() {
    if (wanted || !cells().length) return;
    const index = cells().findIndex((cell) => cell.getBoundingClientRect().bottom > 0);
    const top = cells()[index]?.getBoundingClientRect().top;
    sessionStorage.setItem("cardlib:place", JSON.stringify(scrollY ? { page, reader: reader(), index, top } : null));
  }

  function restore() {
    if (wanted?.reader !== reader()) wanted = null;
    const cell = wanted && cells()[wanted.index];
    if (!cell?.getClientRects().length) return;
    const gap = () => cell.getBoundingClientRect().top - wanted.top;
    scrollBy(0, gap());
    if (Math.abs(gap()) < 2 && !document.querySelector("[data-busy]")) wanted = null;
  }

  addEventListener("DOMContentLoaded", () => cells().length && (history.scrollRestoration = "manual"));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save); // a tablet may drop a hidden page without a word
  for (const type of ["cardlib:answered", "cardlib:stretch"]) addEventListener(type, restore);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => (wanted = null), true);
})();
