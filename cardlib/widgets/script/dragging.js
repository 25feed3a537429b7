// Dragging a data-drag element onto a data-drop one is the same as pressing the first and then the second.
const LEAST_DRAG = 8; // pixels, so that an unsteady tap is still a tap

function watchDragging(root, press) {
  let held = null;
  const targetAt = (x, y) =>
    document.elementsFromPoint(x, y).map((node) => node.closest("[data-drop]")).find((node) => root.contains(node));

  function letGo() {
    held.source.style.transform = "";
    held.source.classList.remove("cl-dragged");
    held = null;
  }

  root.addEventListener("pointerdown", ({ target, pointerId, pageX, pageY }) => {
    const source = target.closest?.("[data-drag]");
    if (source) held = { source, pointerId, pageX, pageY, scale: source.getBoundingClientRect().width / source.offsetWidth };
  });
  root.addEventListener("pointermove", ({ pointerId, pageX, pageY }) => {
    if (held?.pointerId !== pointerId) return;
    const [dx, dy] = [pageX - held.pageX, pageY - held.pageY];
    if (!held.moved && Math.hypot(dx, dy) < LEAST_DRAG) return;
    held.moved = true;
    root.setPointerCapture(pointerId); // so that no click follows on the source
    held.source.classList.add("cl-dragged");
    held.source.style.transform = `translate(${dx / held.scale}px, ${dy / held.scale}px)`;
  });
  root.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (held?.pointerId !== pointerId) return;
    const { source, moved } = held;
    letGo();
    const target = moved && targetAt(clientX, clientY);
    if (target) [source, target].filter((node) => node.dataset.do).forEach(press);
  });
  root.addEventListener("pointercancel", () => held && letGo());
}
