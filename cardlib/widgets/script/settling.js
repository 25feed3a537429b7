// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped and the form gets the focus, until it is mended or reset. So nothing typed is lost unseen.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  let awaited = null;
  const changedIn = (form) => [...form.querySelectorAll("input")].find((box) => box.value !== box.defaultValue);
  const changedForms = () => [...root.querySelectorAll("form[data-settles]")].filter(changedIn);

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
    const { value } = form.querySelector("input:not([type=hidden])");
    before(() => value && send(form.dataset.submit, fieldsOf(form)));
  });
  addEventListener("click", holdLink, true);

  return {
    before,
    stop: () => removeEventListener("click", holdLink, true),
    answered(id, refused) {
      if (id !== awaited?.id) return;
      if (refused) {
        awaited.form.closest("details")?.setAttribute("open", "");
        changedIn(awaited.form)?.focus();
        awaited = null;
      } else {
        awaited.form.reset();
        goOn(awaited.others, awaited.press);
      }
    },
    forgetKernel() {
      awaited = null;
    },
  };
}
