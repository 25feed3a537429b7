// anywidget needs these to show a screen. The first came with Safari 16, and the second with 17.4 and Chrome 116.
// eslint-disable-next-line no-restricted-properties
AbortSignal.timeout ??= (delay) => {
  const late = new AbortController();
  setTimeout(() => late.abort(), delay);
  return late.signal;
};
// eslint-disable-next-line no-restricted-properties
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    else signal.addEventListener("abort", () => either.abort(signal.reason), { once: true });
  }
  return either.signal;
};
