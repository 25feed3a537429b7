// Files go to the kernel one at a time. It is sent the start of each, and then only the pieces that it asks for.

// Adds a dropped file, or the files of a dropped folder, to `found`. One too many is enough for the kernel to refuse.
async function gather(entry, found, most) {
  const name = entry.fullPath.slice(1);
  const unreadable = { size: 1, slice: () => new Blob() };
  if (entry.isFile) {
    found.push({ name, file: await new Promise((give) => entry.file(give, () => give(unreadable))) });
    return;
  }
  const [reader, before] = [entry.createReader(), found.length];
  while (found.length <= most) {
    const some = await new Promise((give) => reader.readEntries(give, () => give(null)));
    if (!some) found.push({ name, file: unreadable });
    if (!some?.length) break;
    for (const child of some) if (found.length <= most) await gather(child, found, most);
  }
  if (found.length === before) found.push({ name: `${name}/`, file: new Blob() }); // so that something is said of it
}

function watchUploads(root, send, trouble) {
  let queue = Promise.resolve();
  let awaited = null; // the piece that the kernel has yet to answer
  let sending = null; // the chooser's settings, until its files have gone or the kernel is lost

  // False if the kernel has refused, or is lost.
  async function sendFile(settings, file, about) {
    let at = 0;
    let wanted = Number(settings.limit) + 1; // one byte past the limit is enough for the kernel to refuse it
    while (wanted !== undefined) {
      const content = await file.slice(at, at + wanted).arrayBuffer().catch(() => new ArrayBuffer(0));
      if (sending !== settings) return false;
      const [value, length] = [{ ...about, size: file.size, at }, content.byteLength];
      const piece = { id: send(settings.change, value, {}, [content]) };
      awaited = piece;
      if (!(await new Promise((settle) => (piece.settle = settle)))) return false;
      at += length;
      wanted = piece.next;
    }
    return true;
  }

  // `finding` gives the files, each with its name. What is chosen meanwhile waits for its turn.
  function enqueue(chooser, finding) {
    const settings = { ...chooser.dataset };
    if (trouble.textContent === settings.lost) trouble.textContent = "";
    queue = queue.then(async () => {
      const found = await finding;
      sending = settings;
      for (const [place, { name, file }] of found.entries()) {
        const about = { name, place, files: found.length, more: place < found.length - 1 };
        if (!(await sendFile(settings, file, about))) break;
      }
      sending = null;
    });
  }

  function askedFor({ after, bytes }) {
    if (awaited?.id === after) awaited.next = bytes;
  }

  function answered(id, refused) {
    if (awaited?.id === id) awaited.settle(!refused);
  }

  function forgetKernel() {
    if (sending?.lost) trouble.textContent = sending.lost;
    sending = null;
    awaited?.settle(false);
  }

  root.addEventListener("change", ({ target }) => {
    if (!target.matches("[type=file][data-change]")) return;
    enqueue(target, [...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    target.value = "";
  });
  // By itself, a chooser does not look inside a folder that is dropped on it.
  root.addEventListener("dragover", (event) => {
    if (event.target.matches?.("[data-most-files]")) event.preventDefault();
  });
  root.addEventListener("drop", (event) => {
    const { target, dataTransfer } = event;
    if (!target.matches?.("[data-most-files]")) return;
    event.preventDefault();
    const items = [...dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]); // which work only at once
    const find = async () => {
      const found = [];
      for (const [entry, file] of dropped) {
        if (entry?.isDirectory) await gather(entry, found, Number(target.dataset.mostFiles));
        else if (file) found.push({ name: file.name, file });
      }
      return found;
    };
    enqueue(target, find());
  });
  return { askedFor, answered, forgetKernel };
}
