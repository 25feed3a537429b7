// An extension of Voilà's front end, in the form in which it loads them. It hands the page Voilà's widget manager.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.cardlib = {
  init() {},
  get: async () => () => ({
    id: "cardlib:manager",
    autoStart: true,
    activate(app) {
      app.widgetManagerPromise.promise.then(window.cardlibTakeManager);
    },
  }),
};
