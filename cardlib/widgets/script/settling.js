// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped and the form gets the focus, until it is mended or reset. Until then the tab keeps it,
// for a reload, a break or another screen's press. So nothing typed is lost unseen.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  const typing = new Map(); // the fields of each changed form by its name, even if another screen has since closed it
  let awaited = null;
  let submittedAs = null; // the name of a form that was sent by its own button
  let greeted = false;
  const kept = (value) => stored("typing", value, "sessionStorage");
  const here = () => location.pathname + location.search;
  const allForms = () => [...root.querySelectorAll("form[data-settles]")];
  const boxesIn = (form) => [...form.querySelectorAll("input")];
  const nameOf = (form) => JSON.stringify([form.dataset.key, boxesIn(form).map((box) => box.defaultValue)]);
  const changedIn = (form) => boxesIn(form).find((box) => box.value !== box.defaultValue);
  const changedForms = () => allForms().filter(changedIn);

  function keep(...applied) {
    const hadTyping = typing.size > 0; // the page's other screens have none, and must not wipe this one's
    for (const name of [...applied, ...allForms().map(nameOf)]) typing.delete(name);
    for (const form of changedForms()) typing.set(nameOf(form), fieldsOf(form));
    if (typing.size) kept(JSON.stringify({ address: here(), forms: [...typing] }));
    else if (hadTyping) kept(null);
  }

  function putBack() {
    for (const form of allForms().filter((form) => !form.wasSeen)) {
      form.wasSeen = true;
      for (const [name, text] of Object.entries(typing.get(nameOf(form)) ?? {})) form.elements[name].value = text;
      if (changedIn(form)) form.closest("details")?.setAttribute("open", "");
    }
  }

  function recall() {
    const { address, forms } = JSON.parse(kept() ?? "{}");
    if (address !== here() || !allForms().length) return;
    for (const [name, fields] of forms) typing.set(name, fields);
    for (const form of allForms()) form.wasSeen = false;
    putBack();
  }

  function goOn([first, ...others], press) {
    awaited = first && { ...first, id: send(first.form.dataset.submit, first.fields), others, press };
    if (!first) press();
  }

  // The forms are read before any is sent, since an answer may draw them afresh.
  function before(press, submitted) {
    const forms = changedForms().filter((form) => form !== submitted);
    const pressing = () => {
      submittedAs = submitted && nameOf(submitted);
      press();
    };
    if (awaited) awaited.press = pressing;
    else goOn(forms.map((form) => ({ form, name: nameOf(form), fields: fieldsOf(form) })), pressing);
  }

  // A link anywhere on the page waits too, since that to the other language carries the question.
  function holdLink(event) {
    const link = event.target.closest?.("a[href]");
    if (!link || !changedForms().length) return;
    event.preventDefault();
    event.stopPropagation();
    before(() => link.click());
  }

  // Sending the form as it was takes the refusal off the screen.
  root.addEventListener("click", ({ target }) => {
    if (!target.matches("form[data-settles] [type=reset]")) return;
    const { form } = target;
    form.reset();
    keep();
    const { value } = form.querySelector("input:not([type=hidden])");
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
      keep(submittedAs, isApplied && awaited.name);
      if (id !== awaited?.id) return;
      if (refused) {
        awaited.form.closest("details")?.setAttribute("open", "");
        changedIn(awaited.form)?.focus();
        awaited = null;
      } else goOn(awaited.others, awaited.press);
    },
    forgetKernel() {
      greeted = false;
      awaited = null;
    },
  };
}
