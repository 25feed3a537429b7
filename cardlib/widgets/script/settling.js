// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped and the form gets the focus, until it is mended or reset. Until then the tab keeps it,
// for a reload, a break or another screen's press. So nothing typed is lost unseen.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  const typing = new Map(); // by each changed box's name, even if another screen has since closed or changed its form
  let awaited = null;
  let submitted = []; // the names of the boxes of a form that was sent by its own button
  let greeted = false;
  const kept = (value) => stored("typing", value, "sessionStorage");
  const here = () => location.pathname + location.search;
  const allForms = () => [...root.querySelectorAll("form[data-settles]")];
  const boxesIn = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
  const isChanged = (box) => box.value !== box.defaultValue;
  const changedIn = (form) => boxesIn(form).find(isChanged);
  const changedForms = () => allForms().filter(changedIn);
  // A screen that stands inside another, as on the board, holds up none of that one's own controls.
  const heldUpBy = (origin) => changedForms().filter((form) => !root.contains(origin) || form.closest(".cl").contains(origin));
  const nameOf = (box) => JSON.stringify([box.form.dataset.settles, box.dataset.about, box.defaultValue]);

  function keep(applied = []) {
    const hadTyping = typing.size > 0; // the page's other screens have none, and must not wipe this one's
    const boxes = allForms().flatMap(boxesIn);
    for (const name of [...applied, ...boxes.map(nameOf)]) typing.delete(name);
    for (const box of boxes.filter(isChanged)) typing.set(nameOf(box), box.value);
    if (typing.size) kept(JSON.stringify({ address: here(), boxes: [...typing] }));
    else if (hadTyping) kept(null);
  }

  // Into forms that have just appeared. What is on its way to the kernel stays out of the form that answers it.
  function putBack() {
    const sent = [...submitted, ...(awaited?.names ?? [])];
    for (const form of allForms().filter((form) => !form.wasSeen)) {
      form.wasSeen = true;
      for (const box of boxesIn(form)) {
        if (typing.has(nameOf(box)) && !sent.includes(nameOf(box))) box.value = typing.get(nameOf(box));
      }
      if (changedIn(form)) form.closest("details")?.setAttribute("open", "");
    }
  }

  function recall() {
    const { address, boxes } = JSON.parse(kept() ?? "{}");
    if (address !== here() || !allForms().length) return;
    for (const [name, text] of boxes) typing.set(name, text);
    for (const form of allForms()) form.wasSeen = false;
    putBack();
  }

  function goOn([first, ...others], press) {
    awaited = first && { ...first, id: send(first.form.dataset.submit, first.fields), others, press };
    if (!first) press();
  }

  // The forms are read before any is sent, since an answer may draw them afresh.
  function before(press, origin = null) {
    const forms = heldUpBy(origin).filter((form) => form !== origin);
    const names = origin?.matches("form[data-settles]") ? boxesIn(origin).map(nameOf) : [];
    const pressing = () => {
      submitted = names;
      press();
    };
    if (awaited) awaited.press = pressing;
    else goOn(forms.map((form) => ({ form, names: boxesIn(form).map(nameOf), fields: fieldsOf(form) })), pressing);
  }

  // A link anywhere on the page waits too, since that to the other language carries the question.
  function holdLink(event) {
    const link = event.target.closest?.("a[href]");
    if (!link || !heldUpBy(link).length) return;
    event.preventDefault();
    event.stopPropagation();
    before(() => link.click(), link);
  }

  // Sending the form as it was takes the refusal off the screen.
  root.addEventListener("click", ({ target }) => {
    if (!target.matches("form[data-settles] [type=reset]")) return;
    const { form } = target;
    form.reset();
    keep();
    const [{ value }] = boxesIn(form);
    before(() => value && send(form.dataset.submit, fieldsOf(form)));
  });
  root.addEventListener("input", () => keep());
  addEventListener("click", holdLink, true);

  return {
    before,
    putBack,
    stop: () => removeEventListener("click", holdLink, true),
    answered(id, refused) {
      if (!greeted) recall();
      greeted = true;
      const isApplied = id === awaited?.id && !refused;
      if (isApplied) awaited.form.reset();
      keep([...submitted, ...(isApplied ? awaited.names : [])]);
      submitted = [];
      if (id !== awaited?.id) return;
      if (refused) {
        awaited.form.closest("details")?.setAttribute("open", "");
        changedIn(awaited.form)?.focus();
        awaited = null;
      } else goOn(awaited.others, awaited.press);
    },
    forgetKernel() {
      greeted = false;
      submitted = [];
      awaited = null;
    },
  };
}
