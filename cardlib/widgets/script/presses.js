// A second tap chooses nothing. A press is an echo of the one before if it comes in the same place, or by the same
// key, before anyone could have seen what the first one did. A press anywhere else never waits.
const ECHO_MS = 500; // after a press
const REACTION_MS = 300; // after its answer, or after an echo
const LONGEST_ECHO_MS = 1500; // however long the tapping goes on
const CONTROLS = "[data-do], a[href], button, summary, [type=checkbox], [type=radio], [type=file]";
const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";
// Each screen may have its own copy of this script, and an echo may land on another screen.
const presses = (window.cardlibPresses ??= watchPresses());

function watchPresses() {
  const state = { place: null, last: null };
  const listen = (type, listener) => addEventListener(type, listener, true);
  listen("pointerdown", ({ clientX, clientY }) => (state.place = { x: clientX, y: clientY, at: performance.now() }));
  listen("keydown", (event) => {
    const key = event.key === " " && !event.target.matches?.(FIELDS) ? "Enter" : event.key;
    if (event.repeat && key === "Enter" && event.target.matches?.(".cl :not(textarea)")) event.preventDefault();
    if (key !== state.last?.place?.key && key !== "Enter" && key !== "Shift") state.last = null;
    state.place = { key, at: performance.now() };
  });
  listen("input", ({ target }) => target.matches?.(FIELDS) && (state.last = null));
  const judge = (event, control) => {
    if (!control?.closest(".cl")) return;
    const { place, last } = state;
    const now = performance.now();
    state.place = null;
    if (last && isEcho(last, control, place)) {
      if (control !== last.control || control.dataset.value !== last.value) {
        last.until = Math.max(last.until, Math.min(now + REACTION_MS, last.at + LONGEST_ECHO_MS));
      }
      event.preventDefault();
      event.stopPropagation();
    } else {
      const { do: action, value } = control.dataset;
      const box = control.getBoundingClientRect();
      state.last = { control, action, value, place, box, scrollY, at: now, until: now + ECHO_MS, awaited: null };
    }
  };
  listen("click", (event) => judge(event, event.target.closest?.(CONTROLS)));
  listen("submit", (event) => event.submitter || judge(event, event.target));
  return state;
}

function isEcho(last, control, place) {
  const again = control === last.control && control.dataset.do === last.action;
  if (again && "repeats" in control.dataset) return false;
  const unanswered = last.awaited && performance.now() < last.at + SILENCE_MS;
  if (again && unanswered) return true;
  if (!place || !last.place || !(unanswered || place.at < last.until)) return false;
  if (place.key || last.place.key) return place.key === last.place.key;
  const { x, y } = place;
  const inside = x >= last.box.left && x <= last.box.right && y >= last.box.top && y <= last.box.bottom;
  const scrolled = Math.abs(scrollY - last.scrollY) > 100; // by the reader: each draw notes its own scrolling
  return !scrolled && Math.hypot(x - last.place.x, y - last.place.y) <= (inside ? 40 : 12);
}
