// Links to other pages, where the screen is not on a page that cardlib serves.

// A bare Voilà serves no Markdown page, and `voila one.ipynb` no other page at all. theme.css hides the ways to them.
function markBareVoila(root) {
  if (document.body.dataset.voila !== "voila") return;
  root.classList.add("cl-bare");
  root.classList.toggle("cl-alone", !location.pathname.endsWith(".ipynb"));
}

// In JupyterLab, following a link would load all of JupyterLab again. It opens one that it has rendered itself in a
// tab. False if this is not JupyterLab, or the address is not that of a file beside the notebook.
function openInJupyterLab(model, el, address) {
  const rendermime = model.widget_manager?.rendermime;
  const [path, query] = address.split("?");
  if (!rendermime?.linkHandler || !/^[^:#]+\.(ipynb|md)$/.test(path)) return false;
  window.cardlibOpened = { path, query }; // a notebook has no address to carry its query
  const link = Object.assign(document.createElement("a"), { href: path });
  const output = rendermime.createRenderer("text/html");
  output.renderModel(rendermime.createModel({ data: { "text/html": link.outerHTML }, trusted: true })).then(() => {
    el.append(output.node);
    output.node.querySelector("a").click();
    output.node.remove();
    output.dispose();
  });
  return true;
}

function pageQuery(model) {
  const opened = window.cardlibOpened;
  const isThatOne = opened && `/${model.widget_manager?.context?.path}`.endsWith(`/${opened.path}`);
  return Object.fromEntries(new URLSearchParams(isThatOne ? opened.query : location.search));
}
