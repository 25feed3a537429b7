// A data-fit element shrinks until the page needs no scrolling, as on a projector. It stops while it can still be read.
const SMALLEST_FIT = 0.45;

function fit(root) {
  const node = root.querySelector("[data-fit]");
  if (!node) return;
  node.style.cssText = "";
  const over = document.documentElement.scrollHeight - innerHeight;
  if (over <= 0 || innerWidth < innerHeight) return;
  const scale = Math.max(SMALLEST_FIT, 1 - over / node.offsetHeight);
  node.style.cssText = `transform: scale(${scale}); transform-origin: top; margin-bottom: ${(scale - 1) * node.offsetHeight}px`;
}
