// The page's cells. They arrive a stretch at a time, and all over again from a new kernel after a break.
const styles = new Set();
const screens = new Map(); // the cells of the present kernel's screens, by their models' ids
let states = {}; // of those screens and of their layouts, by id
let placed = 0; // how many cells the present kernel has given

const allCells = () => document.getElementById("cl-cells").children;

function forgetKernel() {
  screens.clear();
  states = {};
  placed = 0;
}

function arrange({ el, dataset }) {
  const { layout, _dom_classes: classes } = states[dataset.model];
  el.className = classes.join(" ");
  el.style.cssText = "";
  for (const [name, value] of Object.entries(states[layout.replace("IPY_MODEL_", "")] ?? {})) {
    if (value) el.style.setProperty(name.replaceAll("_", "-"), value);
  }
}

function showScreen(cell) {
  screens.set(cell.dataset.model, cell);
  if (cell.el) {
    arrange(cell);
    return cell.listeners["cardlib:rejoin"]();
  }
  cell.el = cell.appendChild(document.createElement("div"));
  cell.listeners = {};
  arrange(cell);
  const model = {
    get: () => cell.html ?? "<div></div>", // nothing is offered until the kernel has answered
    on: (event, listener) => (cell.listeners[event] = listener),
    send: (content, _callbacks, buffers = []) => sendToScreen(cell.dataset.model, content, buffers),
  };
  cell.stop = renderScreen({ model, el: cell.el });
}

function discard(cell) {
  cell.stop?.();
  cell.remove();
}

// A cell that is on the page already stays, with its focus and all that is typed in it. Gives the one that stands.
function place(cell) {
  const old = allCells()[placed++];
  if (!old) return document.getElementById("cl-cells").appendChild(cell);
  if (old.dataset.model && old.dataset.screen === cell.dataset.screen) old.dataset.model = cell.dataset.model;
  if (old.dataset.model ? old.dataset.model === cell.dataset.model : old.isEqualNode(cell)) return old;
  old.before(cell);
  discard(old);
  return cell;
}

// The server's `Stretches.extras` describes `extras`.
function showStretch(cells, extras) {
  for (const css of extras.styles) {
    if (!styles.has(css)) document.body.appendChild(document.createElement("style")).textContent = css;
    styles.add(css);
  }
  Object.assign(states, extras.states);
  if (extras.frontEnd && !manager) startFrontEnd(extras.frontEnd);
  for (const cell of cells.map(place)) {
    if (cell.dataset.model) showScreen(cell);
    else if (cell.dataset.voila) showWidget(cell);
  }
  if (extras.last) [...allCells()].slice(placed).forEach(discard);
}

function updateScreens(kind, { comm_id: id, data }, buffers) {
  const { html, ...others } = data.state ?? {};
  if (Object.keys(others).length) {
    Object.assign((states[id] ??= {}), others);
    screens.forEach(arrange);
  }
  const cell = screens.get(id);
  if (!cell) return;
  if (kind === "comm_close") {
    cell.before(document.createElement("div")); // so that the others keep their places
    discard(cell);
  } else if (data.method === "custom") cell.listeners["msg:custom"](data.content, buffers);
  else if (html !== undefined) {
    cell.html = html;
    cell.listeners["change:html"]();
  }
}
