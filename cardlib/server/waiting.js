// A page that is waiting for something asks whether it still is. A blind reload would end on the browser's own error
// page if the network were down. A redirect is no answer either: a hub sends one while the server is stopped.
(function ask() {
  setTimeout(async () => {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 8000);
    const reply = await fetch(location.href, { method: "HEAD", redirect: "manual", signal: stop.signal }).catch(() => null);
    if (reply?.ok && !reply.headers.has("Retry-After")) location.reload();
    else ask();
  }, 2000 + 2000 * Math.random());
})();
