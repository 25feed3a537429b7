// A notebook's page: join it to its kernel, and after a break join it to a new one without reloading.
const LONGEST_SILENCE_MS = 60000; // after a press, before the kernel is taken to be stuck
const ownData = document.currentScript.dataset;
const loading = document.getElementById("cl-loading");
const lost = document.getElementById("cl-lost");
let renderScreen = null;
let socket = null;
let sent = 0;
let resting = document.documentElement.id === "cl-too-old";
let broken = false;
let tries = 0; // to come back, since the last answer
let silentSince = null;
let leftAt = -Infinity;
let timer;

const life = (kernel = ownData.kernel) => `${ownData.base}cardlib/kernel/${kernel}`;

function later(work, delay) {
  clearTimeout(timer);
  timer = setTimeout(work, delay);
}

// Null if there is no whole answer in that time. Empty for a redirect, which leads to another page than this.
function fetchText(address, ms) {
  const stop = new AbortController();
  const late = setTimeout(() => stop.abort(), ms);
  const text = fetch(address, { redirect: "manual", signal: stop.signal }).then((reply) => reply.text());
  return text.catch(() => null).finally(() => clearTimeout(late));
}

// A question that goes unanswered proves nothing on poor Wi-Fi: the websocket may well outlast it.
async function check() {
  const answer = await fetchText(life(), 8000);
  if (resting) return;
  // Firefox drops the connection as soon as a link is followed, and this page is then on its way out.
  if (performance.now() - leftAt < 15000) return later(check, 1500);
  broken ||= /"alive": false/.test(answer) || (silentSince && Date.now() - silentSince > LONGEST_SILENCE_MS);
  if (!broken) return later(check, 5000);
  if (!lost.textContent) lost.textContent = lost.dataset.text;
  lost.setAttribute("data-busy", "");
  if (/"alive"/.test(answer)) later(rejoin, Math.min(1500 * tries++, 15000));
  else later(check, 1500);
}

// The page is asked for again. Only if it is now another page, or has Voilà's widgets, must the browser load it.
async function rejoin() {
  hangUp();
  if (manager) return reload();
  const text = await fetchText(location.href, 120000);
  if (text === null) return later(check, 1500);
  const page = new DOMParser().parseFromString(text, "text/html");
  const kernel = page.querySelector("[data-kernel]")?.dataset.kernel;
  const identity = (whole) => [
    whole.querySelector("[data-kernel]")?.dataset.version,
    whole.querySelector("[data-pupil]")?.dataset.pupil,
    Boolean(whole.querySelector("[data-fault]")),
  ].join();
  if (identity(page) !== identity(document) || !page.getElementById("cl-extras")) {
    if (kernel) navigator.sendBeacon(life(kernel));
    const [was, now] = [document, page].map((whole) => JSON.parse(whole.querySelector("[data-pupil]")?.dataset.pupil ?? "{}"));
    return was.greeting && now.id && now.id !== was.id ? location.assign(was.greeting) : reload();
  }
  ownData.kernel = kernel;
  broken = false;
  silentSince = null;
  connect(page);
  later(check, 5000);
}

function reload() {
  later(check, 15000); // should the network fail again before the page has gone
  location.reload();
}

function hangUp() {
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  navigator.sendBeacon(life());
}

function sendToScreen(id, content, buffers) {
  if (!screens.has(id) || socket.readyState !== WebSocket.OPEN) return;
  const { kernel } = ownData;
  const header = { msg_id: `${kernel}-${sent++}`, msg_type: "comm_msg", session: kernel, version: "5.3" };
  socket.send(pack(header, { comm_id: id, data: { method: "custom", content } }, buffers));
}

function showLoading(shown) {
  loading.hidden = !shown;
  loading.toggleAttribute("data-busy", shown);
}

function receive({ kind, content, buffers }) {
  if (kind === "gate_open") return showLoading(true);
  if (kind !== "stretch") return updateScreens(kind, content, buffers);
  const holder = document.createElement("div");
  holder.append(document.createRange().createContextualFragment(content.html)); // whose scripts run, as the page's do
  showStretch([...holder.children], content.extras);
  showLoading(false);
  dispatchEvent(new Event("cardlib:stretch"));
  if (content.kernel !== "usable") rest(content.kernel === "dead");
}

function connect(page) {
  const extras = JSON.parse(page.getElementById("cl-extras").textContent);
  const cells = [...page.getElementById("cl-cells").children];
  const address = `${location.origin.replace("http", "ws")}${ownData.base}api/kernels/${ownData.kernel}/channels?screens`;
  forgetKernel();
  socket = new WebSocket(address, "v1.kernel.websocket.jupyter.org");
  socket.binaryType = "arraybuffer";
  socket.onopen = () => showStretch(cells, extras);
  socket.onmessage = ({ data }) => receive(unpack(data));
  socket.onclose = () => {
    broken = true;
    later(check, 0);
  };
}

// What may have been bad luck gets a second try, and no third.
function tryOnceMore() {
  if (Date.now() < history.state?.triedAt + 60000) return;
  history.replaceState({ triedAt: Date.now() }, "");
  setTimeout(() => location.reload(), 1500);
}

// For a page that has no widgets, or no kernel for them.
function rest(died) {
  resting = true;
  showLoading(false);
  if (died) tryOnceMore();
}

later(check, 5000);
addEventListener("cardlib:silent", () => (silentSince ??= Date.now()));
addEventListener("cardlib:answered", () => {
  silentSince = null;
  tries = 0;
  if (!loading.hasAttribute("data-busy")) showLoading(false);
  if (broken) return;
  lost.textContent = "";
  lost.removeAttribute("data-busy");
});
addEventListener("error", ({ target }) => target.matches?.("script") && tryOnceMore(), true); // one of Voilà's was lost
addEventListener("beforeunload", () => void (leftAt = performance.now()));
addEventListener("pagehide", () => navigator.sendBeacon(life()));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

window.cardlibRest = rest;
window.cardlibConnect = (render) => {
  renderScreen = render;
  if (!resting) connect(document);
};
