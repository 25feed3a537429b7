// A pupil's page follows their class: it works under their token, pauses, and goes where the teacher calls.
(() => {
  const data = JSON.parse(document.currentScript.dataset.pupil);
  const pupil = data.token ? data : null;
  if (pupil) window.cardlibStored = { token: pupil.token };
  try {
    const own = localStorage.getItem("cardlib:own-token");
    if (pupil) {
      if (own === null) localStorage.setItem("cardlib:own-token", localStorage.getItem("cardlib:token") ?? "");
      localStorage.setItem("cardlib:token", pupil.token);
    } else if (own !== null) {
      if (own) localStorage.setItem("cardlib:token", own);
      else localStorage.removeItem("cardlib:token");
      localStorage.removeItem("cardlib:own-token");
    }
  } catch {
    // Private browsing: the screens use the copy in `cardlibStored`.
  }
  if (data.ask) location.replace(data.ask);
  if (!pupil) return;

  const me = document.getElementById("cl-me");
  const curtain = document.getElementById("cl-paused");
  document.querySelector(".cl-header nav").prepend(me);
  const codeBoxPlace = document.createComment("");
  let calledAt = -Infinity;
  let halted = false;

  // The home page's code box comes in front of the curtain, for a pupil of another class.
  function drawCurtain() {
    if (halted === curtain.open) return;
    const codeBox = document.querySelector(".cl-code-box");
    if (halted) {
      if (codeBox && !curtain.contains(codeBox)) {
        codeBox.replaceWith(codeBoxPlace);
        document.getElementById("cl-way-in").replaceChildren(codeBox);
      }
      curtain.showModal();
      curtain.focus();
    } else {
      curtain.close();
      if (codeBox) codeBoxPlace.replaceWith(codeBox);
    }
  }
  // A browser lets a second Escape, or Android's Back, close a dialog whatever its "cancel" handler says.
  curtain.addEventListener("cancel", (event) => event.preventDefault());
  curtain.addEventListener("close", drawCurtain);
  addEventListener("keydown", (event) => {
    if (!halted) return;
    event.stopImmediatePropagation(); // no shortcut reaches the table behind
    if (event.key === "Escape") event.preventDefault();
  }, true);

  function obey({ go, paused, section, name, id }) {
    if (id !== pupil.id) document.body.inert = true; // this page is no longer its pupil's
    if (go || id !== pupil.id) {
      if (performance.now() - calledAt < 30000) return; // asking again would cut short a page that is on its way
      calledAt = performance.now();
      const onward = (id !== pupil.id && pupil.greeting) || go;
      return onward ? location.assign(onward) : location.reload();
    }
    document.body.inert = false;
    me.firstChild.textContent = name;
    dispatchEvent(new CustomEvent("cardlib:held", { detail: section }));
    if (halted !== paused) {
      window.cardlibHalted = halted = paused;
      dispatchEvent(new Event("cardlib:halt"));
    }
    drawCurtain();
  }

  async function ask() {
    if (document.hidden) return;
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 8000);
    const ago = (time) => Math.max(0, Math.round((Date.now() - time) / 1000));
    const address = `${pupil.now}&untouched=${ago(cardlibUse.touched)}&picked_up=${ago(cardlibUse.pickedUp)}`;
    const answer = await fetch(address, { signal: stop.signal }).then((r) => r.json()).catch(() => null);
    if (answer) obey(answer);
  }
  const keepAsking = () => ask().finally(() => setTimeout(keepAsking, 1500));
  keepAsking();
  document.addEventListener("visibilitychange", ask);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
