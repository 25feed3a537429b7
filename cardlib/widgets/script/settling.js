// What has been typed in a form marked data-settles is sent before any other press on its screen. If it is refused,
// the press is dropped so that the reason can be read. A second press puts the form back as it was, and goes on.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  let awaited = null;
  const isChanged = (form) => [...form.querySelectorAll("input")].some((box) => box.value !== box.defaultValue);
  const contents = (form) => JSON.stringify(fieldsOf(form));

  // The forms are read before any is sent, since an answer may draw them afresh.
  function goOn([first, ...others], press) {
    awaited = first && { id: send(first.form.dataset.submit, first.fields), others, press };
    if (first) first.form.lastSent = JSON.stringify(first.fields);
    else press();
  }

  return {
    before(press, submitted) {
      const pressNow = () => {
        if (submitted) submitted.lastSent = contents(submitted);
        press();
      };
      if (awaited) {
        awaited.press = pressNow;
        return;
      }
      const forms = [...root.querySelectorAll("form[data-settles]")].filter((form) => form !== submitted);
      for (const form of forms) if (form.lastSent === contents(form)) form.reset();
      for (const form of forms) form.lastSent = null;
      const unsent = forms.filter(isChanged).map((form) => ({ form, fields: fieldsOf(form) }));
      goOn(unsent, pressNow);
    },
    answered(id, refused) {
      if (id !== awaited?.id) return;
      if (refused) awaited = null;
      else goOn(awaited.others, awaited.press);
    },
    forgetKernel() {
      awaited = null;
    },
  };
}
