// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped and the form gets the focus, until it is mended or reset. Until then the tab keeps it,
// for a reload or a break. So nothing typed is lost unseen.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  let awaited = null;
  let greeted = false;
  let isKeeping = false; // the page's other screens have no typing, and must not wipe this one's
  const kept = (value) => stored("typing", value, "sessionStorage");
  const here = () => location.pathname + location.search;
  const changedIn = (form) => [...form.querySelectorAll("input")].find((box) => box.value !== box.defaultValue);
  const changedForms = () => [...root.querySelectorAll("form[data-settles]")].filter(changedIn);

  function keep() {
    const forms = Object.fromEntries(changedForms().map((form) => [form.dataset.key, fieldsOf(form)]));
    const hasTyping = Object.keys(forms).length > 0;
    if (hasTyping) kept(JSON.stringify({ address: here(), forms }));
    else if (isKeeping) kept(null);
    isKeeping = hasTyping;
  }

  function putBack() {
    const { address, forms } = JSON.parse(kept() ?? "{}");
    if (address !== here()) return;
    for (const form of root.querySelectorAll("form[data-settles]")) {
      for (const [name, text] of Object.entries(forms[form.dataset.key] ?? {})) form.elements[name].value = text;
      if (changedIn(form)) form.closest("details")?.setAttribute("open", "");
    }
  }

  function goOn([first, ...others], press) {
    awaited = first && { id: send(first.form.dataset.submit, first.fields), form: first.form, others, press };
    if (!first) press();
  }

  // The forms are read before any is sent, since an answer may draw them afresh.
  function before(press, submitted) {
    const forms = changedForms().filter((form) => form !== submitted);
    if (awaited) awaited.press = press;
    else goOn(forms.map((form) => ({ form, fields: fieldsOf(form) })), press);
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
  root.addEventListener("input", keep);
  addEventListener("click", holdLink, true);

  return {
    before,
    stop: () => removeEventListener("click", holdLink, true),
    answered(id, refused) {
      if (!greeted) putBack();
      greeted = true;
      if (id === awaited?.id && !refused) awaited.form.reset();
      keep();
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
