// The browser's half of screen.py: show the kernel's HTML, and send back what is pressed.
// The attributes that it reads are listed in docs/architecture.md.

const SILENCE_MS = 5000;
const GREETING_MS = 30000; // it is answered only once the cells below have run
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, "0")).join("");

function render({ model, el }) {
  const add = (className, role) => {
    const node = el.appendChild(document.createElement("div"));
    node.className = className;
    if (role) node.setAttribute("role", role);
    return node;
  };
  const root = add("cl-root");
  markBareVoila(root);
  const trouble = add("cl-trouble", "alert");
  const voice = add("cl-unseen", "status");
  const waiting = new Map();
  let drawnAt = performance.now();
  let pressed = false;
  let sliding = null;
  let slidTo = null;
  const token = window.cardlibStored?.token ?? stored("token") ?? stored("token", randomHex(16));
  const drafts = watchDrafts(root, send, token);
  const uploads = watchUploads(root, send, trouble);
  const settling = watchSettling(root, send);
  watchTurning(root, (action, value) => settling.before(() => slide(action, value)));
  const pressControl = (control) => sendPress(control.dataset.do, JSON.parse(control.dataset.value ?? "null"), control);
  const fitWindow = () => fit(root);
  watchDragging(root, pressControl);

  function draw() {
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const before = measure(root);
    const next = document.createElement("template");
    next.innerHTML = model.get("html");
    morphChildren(root, next.content);
    showPreferences();
    fitWindow();
    const urgent = root.querySelector('[data-focus="now"]');
    const hasJustAppeared = urgent && !urgent.wasDrawn; // later it would take the focus from somebody who is typing
    if (urgent) urgent.wasDrawn = true;
    if (focused && hasJustAppeared) {
      urgent.focus();
    } else if (focused && (document.activeElement !== focused || focused.disabled)) {
      const kept = focused.isConnected && !focused.disabled;
      const spare = root.querySelector("[data-focus]") ?? root.querySelector("button:enabled, a[href], input");
      (kept ? focused : spare)?.focus({ preventScroll: true });
    }
    for (const node of root.querySelectorAll("[data-scroll]")) {
      if (!node.wasShown && pressed) {
        if (node.dataset.scroll) node.scrollIntoView({ block: node.dataset.scroll });
        else showTop(node);
      }
      node.wasShown = true;
    }
    if (presses.last) presses.last.scrollY = scrollY;
    drafts.restore();
    settling.putBack();
    travel(root, before);
    drawnAt = performance.now();
  }

  function send(action, value, more = {}, buffers = []) {
    const id = randomHex(8);
    const late = () => {
      trouble.textContent = root.firstElementChild.dataset.silent;
      el.dispatchEvent(new CustomEvent("cardlib:silent", { bubbles: true }));
    };
    waiting.set(id, setTimeout(late, action === "hello" ? GREETING_MS : SILENCE_MS));
    root.setAttribute("data-busy", "");
    model.send({ id, do: action, value, elapsed: performance.now() - drawnAt, ...more }, undefined, buffers);
    return id;
  }

  // While one is unanswered, only the latest waits to be sent.
  function slide(action, value) {
    if (sliding) slidTo = [action, value];
    else sliding = send(action, value);
  }

  function sendPress(action, value, origin) {
    pressed = true;
    drafts.flush();
    settling.before(() => {
      const id = send(action, value);
      if (presses.last) presses.last.awaited = id;
    }, origin);
  }

  function receive(message, buffers) {
    const { last } = presses;
    if (message.done && message.done === last?.awaited) {
      last.awaited = null;
      last.until = Math.max(last.until, performance.now() + REACTION_MS);
    }
    if (waiting.has(message.done)) {
      clearTimeout(waiting.get(message.done));
      waiting.delete(message.done);
      drafts.answered(message.done, message.refused);
      uploads.answered(message.done, message.refused);
      settling.answered(message.done, message.refused);
      if (!waiting.size) root.removeAttribute("data-busy");
      if (trouble.textContent === root.firstElementChild.dataset.silent) trouble.textContent = "";
      el.dispatchEvent(new CustomEvent("cardlib:answered", { bubbles: true }));
      if (message.done === sliding) {
        sliding = slidTo && send(...slidTo);
        slidTo = null;
      }
    }
    if (message.store) stored(message.store[0], JSON.stringify(message.store[1]));
    if (message.piece) uploads.askedFor(message.piece);
    if (message.notice) trouble.textContent = message.notice;
    if (message.say) {
      voice.appendChild(document.createElement("p")).textContent = message.say;
      if (voice.children.length > 4) voice.firstChild.remove();
    }
    if (message.focus) (el.closest(".jp-Notebook") ?? document).querySelector(message.focus)?.focus();
    if (message.go && !openInJupyterLab(model, el, message.go)) location.assign(message.go);
    if (message.query && !el.closest(".jp-Notebook")) {
      const url = new URL(location);
      for (const [name, value] of Object.entries(message.query)) {
        if (value === null) url.searchParams.delete(name);
        else url.searchParams.set(name, value);
      }
      history.replaceState(history.state, "", url);
    }
    if (message.download) {
      const href = URL.createObjectURL(new Blob([buffers[0]], { type: message.mime }));
      Object.assign(document.createElement("a"), { href, download: message.download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
  }

  // A control's value goes alone, or as [its data-value, its value] if it has one.
  function valueOf(control) {
    const value = control.type === "checkbox" ? control.checked : control.value;
    return control.dataset.value ? [JSON.parse(control.dataset.value), value] : value;
  }

  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && openInJupyterLab(model, el, link.getAttribute("href"))) event.preventDefault();
    const control = event.target.closest("[data-do]");
    if (control) pressControl(control);
  });
  // A link marked data-here also carries what the page's other screens have written in the address.
  for (const type of ["pointerdown", "focusin"]) {
    root.addEventListener(type, ({ target }) => {
      const link = !el.closest(".jp-Notebook") && target.closest("a[data-here]");
      if (!link) return;
      const url = new URL(link.href);
      for (const [name, value] of new URLSearchParams(location.search)) url.searchParams.set(name, value);
      link.href = url;
    });
  }
  root.addEventListener("change", ({ target }) => {
    const { change, preference } = target.dataset;
    target.isTyping = false;
    if (preference) {
      stored(preference, target.checked ? "on" : "off");
      showPreferences();
    } else if (change && target.type !== "file") send(change, valueOf(target));
  });
  root.addEventListener("input", ({ target }) => {
    target.isTyping = "change" in target.dataset;
    if (target.dataset.input) slide(target.dataset.input, valueOf(target));
  });
  // In a question with parts, Enter goes on to the next empty box before it sends anything.
  root.addEventListener("keydown", (event) => {
    const { form } = event.target;
    if (event.key !== "Enter" || !event.target.matches("input") || !form?.dataset.enter) return;
    const boxes = [...form.querySelectorAll("input, textarea")];
    const empty = boxes.slice(boxes.indexOf(event.target) + 1).find((box) => !box.value.trim());
    if (!empty) return;
    event.preventDefault();
    (empty.type === "hidden" ? empty.parentNode.querySelector("button") : empty).focus();
  });
  root.addEventListener("submit", (event) => {
    if (!event.target.dataset.submit) return;
    event.preventDefault();
    const { target, submitter } = event;
    const own = submitter?.name ? { [submitter.name]: submitter.value } : {};
    sendPress(target.dataset.submit, { ...fieldsOf(target), ...own }, target);
  });

  // A pupil's page covers itself when their teacher pauses all screens, and what runs behind the cover waits too.
  const tellHalt = () => send("halt", window.cardlibHalted);

  function greet() {
    send("hello", null, { token, query: pageQuery(model), route: JSON.parse(stored("route") ?? "null") });
    if (window.cardlibHalted) tellHalt();
  }

  // After a break, a served page joins this screen to a new kernel. What the old one was asked is never answered.
  function rejoin() {
    waiting.forEach(clearTimeout);
    waiting.clear();
    sliding = slidTo = null;
    trouble.textContent = "";
    drafts.forgetKernel();
    uploads.forgetKernel();
    settling.forgetKernel();
    greet();
  }

  const stopKeys = watchKeys(root, el);
  model.on("change:html", draw);
  model.on("msg:custom", receive);
  model.on("cardlib:rejoin", rejoin);
  addEventListener("cardlib:halt", tellHalt);
  addEventListener("resize", fitWindow);
  draw();
  greet();
  return () => {
    removeEventListener("resize", fitWindow);
    removeEventListener("cardlib:halt", tellHalt);
    waiting.forEach(clearTimeout);
    stopKeys();
    settling.stop();
  };
}

export default { render };
