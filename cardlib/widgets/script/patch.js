// Bringing what is on screen up to date with the kernel's HTML.

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;

// Make `old` look like `next` while keeping its elements, and so the focus and what is being typed.
function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  const field = old.matches("input, textarea, select");
  if (old.matches("svg") && old.isEqualNode(next)) return;
  const sent = (node) => (node.matches("textarea") ? node.textContent : node.getAttribute("value"));
  const changed = field && sent(old) !== sent(next);
  const { value, checked } = next;
  const ticked = field && old.hasAttribute("checked") !== next.hasAttribute("checked");
  const chosen = old.matches("select") && old.querySelector("[selected]")?.value !== next.querySelector("[selected]")?.value;
  for (const { name } of [...old.attributes]) {
    const ours = name === "data-older" || (name === "open" && old.matches("details")); // set in the browser
    if (!next.hasAttribute(name) && !ours) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value && !(name === "open" && old.matches("details"))) old.setAttribute(name, value);
  }
  const picked = old.matches("select") ? old.value : null;
  morphChildren(old, next);
  // Options are patched by their places, so the one that was picked may have moved or gone.
  if (picked !== null) old.value = [...old.options].some((option) => option.value === picked) ? picked : value;
  if (!field || old.type === "file") return;
  // A control that reports each change shows the kernel's value; a form's field keeps what was typed.
  const follows = old.matches("[data-change], [data-input]");
  const inUse = old === document.activeElement && old.matches("[data-input]");
  if (old.type === "checkbox" || old.type === "radio") {
    if (follows || ticked) old.checked = checked;
  } else if (follows ? !inUse && !old.isTyping : (changed || chosen) && !old.isDraft) old.value = value;
}

function morphChildren(old, next) {
  const wanted = [...next.childNodes];
  const keys = new Set(wanted.map(keyOf));
  const keyed = new Map();
  for (const child of [...old.childNodes]) {
    if (keyOf(child) === null) continue;
    if (keys.has(keyOf(child))) keyed.set(keyOf(child), child);
    else child.remove();
  }
  let place = old.firstChild;
  for (const child of wanted) {
    let twin = keyOf(child) === null ? (place && keyOf(place) === null ? place : null) : keyed.get(keyOf(child));
    keyed.delete(keyOf(child));
    if (twin?.nodeName !== child.nodeName) twin = null;
    if (twin && twin === place) place = place.nextSibling;
    else old.insertBefore(twin ?? child, place);
    if (twin) morph(twin, child);
  }
  while (place) {
    const after = place.nextSibling;
    place.remove();
    place = after;
  }
}

// A new element with data-from="a b" flies in from the first of those data-key or data-spot names that was there.
function measure(root) {
  const places = new Map();
  for (const node of root.querySelectorAll("[data-spot], [data-from]")) {
    const box = node.getBoundingClientRect();
    for (const name of [node.dataset.spot, node.dataset.key]) if (name) places.set(name, box);
  }
  return places;
}

function travel(root, before) {
  if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const node of root.querySelectorAll("[data-from]")) {
    if (before.has(node.dataset.key)) continue;
    const from = node.dataset.from.split(" ").map((name) => before.get(name)).find(Boolean);
    const to = from && node.getBoundingClientRect();
    if (!to?.width) continue;
    const dx = from.x + from.width / 2 - to.x - to.width / 2;
    const dy = from.y + from.height / 2 - to.y - to.height / 2;
    const scale = Math.min(from.height / to.height, 1.5);
    // Only what the compositor can animate by itself, so that a card in flight never delays a press.
    const own = getComputedStyle(node).transform.replace("none", "");
    const at = (x, y, size) => ({ transform: `translate(${x}px, ${y}px) scale(${size}) ${own}` });
    node.animate([at(dx, dy, scale), at(0, 0, 1)], {
      duration: 320,
      easing: "cubic-bezier(.2,.7,.3,1)",
    });
  }
}

function showTop(node) {
  const { top } = node.getBoundingClientRect();
  if (scrollY && top + scrollY < innerHeight / 2) scrollTo(0, 0);
  else if (top < 0) node.scrollIntoView();
}
