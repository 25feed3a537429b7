// What has been typed in a form marked data-settles is sent before any other press on its screen.
// If it is refused, the press is dropped so that the reason can be read. Pressing again goes on without it.

const fieldsOf = (form) => Object.fromEntries(new FormData(form)); // older browsers cannot be given the submitter

function watchSettling(root, send) {
  let awaited = null;

  function isUnsent(form) {
    const changed = [...form.querySelectorAll("input")].some((box) => box.value !== box.defaultValue);
    return changed && form.lastSent !== JSON.stringify(fieldsOf(form));
  }

  function goOn(forms, press) {
    const [form, ...others] = forms;
    if (!form) return press();
    const fields = fieldsOf(form);
    form.lastSent = JSON.stringify(fields);
    awaited = { id: send(form.dataset.submit, fields), then: () => goOn(others, press) };
  }

  return {
    before(press, submitted) {
      const forms = [...root.querySelectorAll("form[data-settles]")].filter((form) => form !== submitted);
      if (submitted) submitted.lastSent = JSON.stringify(fieldsOf(submitted));
      goOn(forms.filter(isUnsent), press);
    },
    answered(id, refused) {
      if (id === awaited?.id && !refused) awaited.then();
    },
  };
}
