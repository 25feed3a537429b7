// Widgets that are not screens need Voilà's front end, which is fetched when the first of them arrives.
let manager = null; // a promise of its widget manager

function startFrontEnd(config) {
  const add = (properties) => document.body.appendChild(Object.assign(document.createElement("script"), properties));
  // It starts on the window's "load", which is long past for a widget under a gate.
  const listen = window.addEventListener.bind(window);
  window.addEventListener = (type, listener, ...options) => {
    if (type === "load" && document.readyState === "complete") setTimeout(listener);
    else listen(type, listener, ...options);
  };
  manager = new Promise((take) => (window.cardlibTakeManager = take));
  add({ id: "jupyter-config-data", type: "application/json", textContent: JSON.stringify(config) });
  for (const name of ["voila-style.js", "voila.js"]) add({ src: `${config.fullStaticUrl}/${name}`, async: false });
}

async function showWidget(cell) {
  const output = JSON.parse(cell.dataset.voila);
  const view = (await manager).rendermime.createRenderer("application/vnd.jupyter.widget-view+json");
  view.addClass("jp-OutputArea-output");
  view.constructor.attach(view, cell);
  await view.renderModel({ ...output, trusted: true });
}
