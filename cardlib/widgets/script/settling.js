// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped and the form gets the focus, until it is mended or reset. So nothing typed is lost unseen.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  let awaited = null;
  const changedIn = (form) => [...form.querySelectorAll("input")].find((box) => box.value !== box.defaultValue);

  function goOn([first, ...others], press) {
    awaited = first && { id: send(first.form.dataset.submit, first.fields), form: first.form, others, press };
    if (!first) press();
  }

  return {
    // The forms are read before any is sent, since an answer may draw them afresh.
    before(press, submitted) {
      const forms = [...root.querySelectorAll("form[data-settles]")].filter((form) => form !== submitted);
      if (awaited) awaited.press = press;
      else goOn(forms.filter(changedIn).map((form) => ({ form, fields: fieldsOf(form) })), press);
    },
    answered(id, refused) {
      if (id !== awaited?.id) return;
      if (refused) {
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
