// What is typed inside [data-draft] goes to the kernel as it is typed. It stays in the browser until the kernel has
// kept it, so that a lost connection loses no key.
function watchDrafts(root, send, token) {
  const unanswered = new Map(); // by the message's id
  let unsent = null; // the holder that has been typed in since its last message

  const boxesOf = (holder) => [...holder.querySelectorAll(`form :is(${FIELDS}):not(select)`)];
  const typedIn = (holder) => JSON.stringify(boxesOf(holder).map((box) => box.value));
  const gist = (texts) => JSON.stringify(texts.map((text) => text.trim()));
  const drawnIn = (holder) => gist(boxesOf(holder).map((box) => box.defaultValue));
  // A draft is `typed`, with a list of what the kernel may hold in its place.
  const nameOf = (holder) => `draft:${token}:${holder.dataset.key}`;
  const recall = (holder) => JSON.parse(stored(nameOf(holder)) ?? "null");

  // The kernel's copy lags behind, and must not be drawn over what is typed.
  function protect(holder, on) {
    for (const box of boxesOf(holder)) box.isDraft = on;
  }

  function note(holder, alsoKnown = []) {
    const known = [...(recall(holder)?.known ?? [drawnIn(holder)]), ...alsoKnown];
    stored(nameOf(holder), JSON.stringify({ typed: typedIn(holder), known }));
    protect(holder, true);
  }

  function flush() {
    const holder = unsent;
    unsent = null;
    const form = holder?.querySelector("form");
    if (!form) return;
    note(holder, [gist(JSON.parse(typedIn(holder)))]);
    const id = send(holder.dataset.draft, [holder.dataset.key, Object.fromEntries(new FormData(form))]);
    unanswered.set(id, { holder, typed: typedIn(holder) });
  }

  function changed(holder) {
    if (unsent !== holder) flush();
    note(holder);
    unsent = holder;
    if (!unanswered.size) flush();
  }

  function answered(id, refused) {
    if (!unanswered.has(id)) return;
    const { holder, typed } = unanswered.get(id);
    unanswered.delete(id);
    if (!refused && (recall(holder)?.typed ?? typed) === typed) {
      stored(nameOf(holder), null);
      protect(holder, false);
    }
    flush();
  }

  // After a reload or a break. If the kernel holds something else, the pupil has since gone on in another window.
  function restore() {
    for (const holder of root.querySelectorAll(".cl-ready [data-draft]")) {
      const [draft, boxes] = [recall(holder), boxesOf(holder)];
      if (!draft || !boxes.length || boxes[0].isDraft) continue;
      const stands = draft.known.includes(drawnIn(holder)) && !boxes[0].disabled;
      const texts = stands ? JSON.parse(draft.typed) : boxes.map((box) => box.defaultValue);
      boxes.forEach((box, place) => box.value === texts[place] || (box.value = texts[place]));
      if (stands) changed(holder);
      else stored(nameOf(holder), null);
    }
  }

  function forgetKernel() {
    unanswered.clear();
    unsent = null;
    for (const holder of root.querySelectorAll("[data-draft]")) protect(holder, false);
  }

  root.addEventListener("input", ({ target }) => {
    const holder = target.form && target.closest("[data-draft]");
    if (holder) changed(holder);
  });
  return { flush, answered, restore, forgetKernel };
}
