// What the browser itself remembers.

// Gives what is kept under a name, after keeping `value` there if one is given. Null removes it.
// Private browsing may refuse storage; the page then remembers until it is closed.
function stored(name, value, storage = "localStorage") {
  const spare = (window.cardlibStored ??= {});
  if (value !== undefined) spare[name] = value;
  try {
    if (value === null) window[storage].removeItem(`cardlib:${name}`);
    else if (value !== undefined) window[storage].setItem(`cardlib:${name}`, value);
    return window[storage].getItem(`cardlib:${name}`);
  } catch {
    return spare[name];
  }
}

function showPreferences() {
  for (const [name, usual] of [["symbols", "on"], ["names", "off"]]) {
    const value = stored(name) ?? usual;
    document.documentElement.setAttribute(`data-cl-${name}`, value);
    for (const box of document.querySelectorAll(`[data-preference="${name}"]`)) box.checked = value === "on";
  }
}
