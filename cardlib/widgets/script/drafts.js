// What is typed inside [data-draft] goes to the kernel as it is typed. It stays in the browser until the kernel has
// kept it, so that a lost connection loses no key.
function watchDrafts(root, send, token) {
  const unanswered = new Map(); // by the message's id
  const sentLate = new Set(); // keys
  let unsent = null; // the holder that has been typed in since its last message

  const boxesOf = (holder) => [...holder.querySelectorAll(`form :is(${FIELDS}):not(select)`)];
  const typedIn = (holder) => JSON.stringify(boxesOf(holder).map((box) => box.value));
  const gist = (texts) => JSON.stringify(texts.map((text) => text.trim()));
  const drawnIn = (holder) => gist(boxesOf(holder).map((box) => box.defaultValue));
  // A draft has what is `typed` in every box, the `fields` to send, and a list of what the kernel may hold instead.
  // The screen has a key of its own while it shows the work of another child than the browser's first.
  const nameOf = (key) => `draft:${root.firstElementChild.dataset.key ?? token}:${key}`;
  const recall = (key) => JSON.parse(stored(nameOf(key)) ?? "null");

  // A box with `isDraft` is ahead of the kernel, and is not drawn over. Only those are sent: another tab may have
  // filled in the others.
  function caughtUp(holder) {
    for (const box of boxesOf(holder)) box.isDraft = false;
  }

  function note(holder, alsoKnown = []) {
    const { key } = holder.dataset;
    const known = [...(recall(key)?.known ?? [drawnIn(holder)]), ...alsoKnown];
    const fields = Object.fromEntries(boxesOf(holder).filter((box) => box.isDraft).map((box) => [box.name, box.value]));
    const draft = { typed: typedIn(holder), fields, known };
    stored(nameOf(key), JSON.stringify(draft));
    return draft;
  }

  function flush() {
    const holder = unsent;
    unsent = null;
    if (!holder?.querySelector("form")) return;
    const { key } = holder.dataset;
    const { typed, fields } = note(holder, [gist(JSON.parse(typedIn(holder)))]);
    unanswered.set(send("draft", [key, fields]), { key, holder, typed });
  }

  function changed(holder) {
    if (unsent !== holder) flush();
    note(holder);
    unsent = holder;
    if (!unanswered.size) flush();
  }

  function answered(id, refused) {
    if (!unanswered.has(id)) return;
    const { key, holder, typed } = unanswered.get(id);
    unanswered.delete(id);
    if (!refused && (recall(key)?.typed ?? typed) === typed) {
      stored(nameOf(key), null);
      if (holder) caughtUp(holder);
    }
    flush();
  }

  // After a reload or a break. If the kernel holds something else, the pupil has since gone on in another window.
  function putBack(holder) {
    const [draft, boxes] = [recall(holder.dataset.key), boxesOf(holder)];
    if (!draft || !boxes.length || boxes.some((box) => box.isDraft)) return;
    const stands = draft.known.includes(drawnIn(holder)) && !boxes[0].disabled;
    for (const box of boxes) {
      box.isDraft = stands && box.name in draft.fields;
      const text = box.isDraft ? draft.fields[box.name] : box.defaultValue;
      if (box.value !== text) box.value = text;
    }
    if (stands) changed(holder);
    else stored(nameOf(holder.dataset.key), null);
  }

  // Its form was closed before this arrived. The kernel tells the pupil so.
  function sendLate(key) {
    const draft = recall(key);
    if (!draft || sentLate.has(key)) return;
    sentLate.add(key);
    unanswered.set(send("draft", [key, draft.fields]), { key, typed: draft.typed });
  }

  function restore() {
    root.querySelectorAll(".cl-ready [data-draft]").forEach(putBack);
    for (const closed of root.querySelectorAll(".cl-ready [data-closed-drafts]")) {
      JSON.parse(closed.dataset.closedDrafts).forEach(sendLate);
    }
  }

  function forgetKernel() {
    unanswered.clear();
    sentLate.clear();
    unsent = null;
    root.querySelectorAll("[data-draft]").forEach(caughtUp);
  }

  root.addEventListener("input", ({ target }) => {
    const holder = target.form && target.closest("[data-draft]");
    if (!holder) return;
    target.isDraft = true;
    changed(holder);
  });
  // A box may be closed under somebody who is typing. Their next space would scroll the page.
  root.addEventListener("keydown", (event) => {
    if (event.key === " " && event.target.matches("textarea[readonly]")) event.preventDefault();
  });
  return { flush, answered, restore, forgetKernel };
}
