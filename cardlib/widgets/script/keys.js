// A screen's keys: arrows, shortcuts, and Enter or Space on whatever acts as a button.

const itemsOf = (group) => (group ? [...group.querySelectorAll("button:enabled, [role=button]")] : []);

// Gives the function that stops it.
function watchKeys(root, el) {
  function onKey(event) {
    const { target, key } = event;
    if (!key || key === "Tab" || event.ctrlKey || event.metaKey || event.altKey || target.matches(FIELDS)) return;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    const group = step && root.contains(target) && target.closest("[data-arrows]");
    // Up and down are left to scroll the page.
    const sideways = /^Arrow(Left|Right)$/.test(key) && !target.matches("[type=radio]");
    const mainItems = sideways ? itemsOf(root.querySelector("[data-main-arrows]")) : [];
    const name = /^Digit(\d)$/.exec(event.code)?.[1] ?? key.toLowerCase(); // a French keyboard's digits need Shift
    const shortcut = root.querySelector(`[aria-keyshortcuts="${CSS.escape(name)}"]:not(:disabled)`);
    if (group) {
      const items = itemsOf(group);
      const across = /Up|Down/.test(key) ? Number(group.dataset.arrows) || 1 : 1;
      items.at((items.indexOf(target) + step * across) % items.length)?.focus();
    } else if (mainItems.length) {
      mainItems.at(step > 0 ? 0 : -1).focus();
    } else if (shortcut || (root.contains(target) && target.matches("[role=button]") && ["Enter", " "].includes(key))) {
      if (!event.repeat) (shortcut ?? target).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    } else return;
    event.preventDefault();
  }
  root.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation(); // JupyterLab has shortcuts on most single keys
    onKey(event);
  });
  // With the focus on no screen, a shortcut goes to the first screen in sight that has it. A notebook keeps its keys.
  function onStrayKey(event) {
    const { top, bottom } = root.getBoundingClientRect();
    if (!event.defaultPrevented && bottom > 0 && top < innerHeight && !el.closest(".jp-NotebookPanel")) onKey(event);
  }
  // On a screen, JupyterLab's only shortcut is the one that saves the notebook.
  function keepFromJupyterLab(event) {
    const saving = (event.ctrlKey || event.metaKey) && event.key?.toLowerCase() === "s";
    el.toggleAttribute("data-lm-suppress-shortcuts", !saving);
  }
  document.addEventListener("keydown", onStrayKey);
  addEventListener("keydown", keepFromJupyterLab, true);
  return () => {
    document.removeEventListener("keydown", onStrayKey);
    removeEventListener("keydown", keepFromJupyterLab, true);
  };
}
