// A notebook's page: join its screens to their kernel, and come back after a break.
(() => {
  const { base, kernel } = document.currentScript.dataset;
  const life = `${base}cardlib/kernel/${kernel}`;
  const loading = document.getElementById("cl-loading");
  let resting = document.documentElement.id === "cl-too-old";
  let broken = false;
  let failures = 0;
  let silentSince = null;
  let loadedAt = Infinity;
  let leftAt = -Infinity;
  let timer;

  // Screens save as they go, so the cure for a dead kernel or a broken connection is to reload.
  async function check() {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 8000);
    const answer = await fetch(life, { signal: stop.signal }).then((reply) => reply.json()).catch(() => null);
    if (resting) return;
    // Firefox drops the connection as soon as a link is followed, and a reload would call the browser back.
    if (performance.now() - leftAt < 15000) return later(check, 1500);
    failures = answer ? 0 : failures + 1;
    const unborn = Date.now() - loadedAt > 60000 && document.querySelector("[data-voila]"); // one of Voilà's scripts was lost
    broken ||= unborn && !document.querySelector("[data-voila] .lm-Widget");
    broken ||= (silentSince && Date.now() - silentSince > 20000) || failures > 1 || answer?.alive === false;
    const notice = document.getElementById("cl-lost");
    if (broken) notice.textContent = notice.dataset.text;
    later(broken && answer ? () => resting || location.reload() : check, broken || failures ? 1500 : 5000);
  }

  function later(work, delay) {
    clearTimeout(timer);
    timer = setTimeout(work, delay);
  }

  later(check, 5000);
  addEventListener("load", () => (loadedAt = Date.now()));
  addEventListener("cardlib:silent", () => (silentSince ??= Date.now()));
  addEventListener("cardlib:answered", () => {
    silentSince = null;
    loading.remove();
  });
  addEventListener("beforeunload", () => void (leftAt = performance.now()));
  addEventListener("pagehide", () => navigator.sendBeacon(life));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  // For a page that has no widgets, or no kernel for them. One that died may have been unlucky, and gets a second try.
  window.cardlibRest = (died) => {
    resting = true;
    loading.remove();
    if (!died || Date.now() < history.state?.triedAt + 60000) return;
    history.replaceState({ triedAt: Date.now() }, "");
    later(() => location.reload(), 1500);
  };

  // Jupyter's binary protocol: a count, that many offsets, and between them a channel, four JSON parts and buffers.
  function pack(header, content, buffers) {
    const texts = ["shell", ...[header, {}, {}, content].map((part) => JSON.stringify(part))];
    const parts = [...texts.map((text) => new TextEncoder().encode(text)), ...buffers.map((b) => new Uint8Array(b))];
    const offsets = [8 * (parts.length + 2)];
    for (const part of parts) offsets.push(offsets.at(-1) + part.length);
    const whole = new Uint8Array(offsets.at(-1));
    [offsets.length, ...offsets].forEach((n, place) => new DataView(whole.buffer).setUint32(8 * place, n, true));
    parts.forEach((part, place) => whole.set(part, offsets[place]));
    return whole;
  }

  function unpack(whole) {
    const number = (place) => new DataView(whole).getUint32(8 * place, true);
    const parts = Array.from({ length: number(0) - 1 }, (_, n) => whole.slice(number(n + 1), number(n + 2)));
    const read = (part) => JSON.parse(new TextDecoder().decode(part));
    return { kind: read(parts[1]).msg_type, content: read(parts[4]), buffers: parts.slice(5) };
  }

  // `render` is screen.js's. `states` has those of the screens and of their layouts, by id.
  window.cardlibConnect = (render, states) => {
    if (resting) return;
    const cells = [...document.querySelectorAll("[data-model]")];
    const address = `${location.origin.replace("http", "ws")}${base}api/kernels/${kernel}/channels?screens`;
    const socket = new WebSocket(address, "v1.kernel.websocket.jupyter.org");
    let sent = 0;

    function arrange({ el, dataset }) {
      const { layout, _dom_classes: classes } = states[dataset.model];
      el.className = classes.join(" ");
      el.style.cssText = "";
      for (const [name, value] of Object.entries(states[layout.replace("IPY_MODEL_", "")] ?? {})) {
        if (value) el.style.setProperty(name.replaceAll("_", "-"), value);
      }
    }

    function show(cell) {
      const id = cell.dataset.model;
      cell.el = cell.appendChild(document.createElement("div"));
      cell.listeners = {};
      arrange(cell);
      const model = {
        get: (name) => states[id][name] ?? "<div></div>", // nothing is offered until the kernel has answered
        on: (event, listener) => (cell.listeners[event] = listener),
        send(content, _callbacks, buffers = []) {
          const header = { msg_id: `${kernel}-${sent++}`, msg_type: "comm_msg", session: kernel, version: "5.3" };
          const message = pack(header, { comm_id: id, data: { method: "custom", content } }, buffers);
          if (socket.readyState === WebSocket.OPEN) socket.send(message);
        },
      };
      render({ model, el: cell.el });
    }

    socket.binaryType = "arraybuffer";
    socket.onopen = () => cells.forEach(show);
    socket.onmessage = ({ data: whole }) => {
      const { kind, content: { comm_id: id, data }, buffers } = unpack(whole);
      if (data.state) Object.assign((states[id] ??= {}), data.state);
      for (const cell of cells) {
        if (data.state && !("html" in data.state)) arrange(cell);
        if (cell.dataset.model !== id) continue;
        if (kind === "comm_close") cell.remove();
        else if (data.method === "custom") cell.listeners["msg:custom"](data.content, buffers);
        else if ("html" in (data.state ?? {})) cell.listeners["change:html"]();
      }
    };
    socket.onclose = () => {
      broken = true;
      later(check, 0);
    };
  };
})();
