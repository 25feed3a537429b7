// A handle marked data-turn is dragged round the data-pivot of its picture. It reports the share of a turn from the top.
function watchTurning(root, slide) {
  let held = null;
  root.addEventListener("pointerdown", (event) => {
    const handle = event.target.closest?.("[data-turn]");
    if (!handle) return;
    const { turn, value } = handle.dataset;
    held = { id: event.pointerId, action: turn, value: JSON.parse(value), picture: handle.closest("svg") };
    root.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  root.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (held?.id !== pointerId || !held.picture.isConnected) return;
    const { x, y, width, height } = held.picture.querySelector("[data-pivot]").getBoundingClientRect();
    const angle = Math.atan2(clientX - x - width / 2, y + height / 2 - clientY);
    slide(held.action, [held.value, (angle / (2 * Math.PI) + 1) % 1]);
  });
  for (const type of ["pointerup", "pointercancel"]) root.addEventListener(type, () => (held = null));
}
