// A page with no kernel asks whether a test has closed it. One that has a kernel finds out by losing it.
(() => {
  async function ask() {
    const live = document.getElementById("cl-extras") && !document.querySelector("[data-fault]");
    if (live || document.hidden || document.readyState === "loading") return;
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 8000);
    const reply = await fetch(location.href, { method: "HEAD", redirect: "manual", signal: stop.signal }).catch(() => null);
    if (reply?.ok && reply.headers.has("Retry-After")) location.reload();
  }
  const keepAsking = () => setTimeout(() => ask().finally(keepAsking), 3000);
  keepAsking();
  document.addEventListener("visibilitychange", ask);
})();
