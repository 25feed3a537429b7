// Jupyter's binary protocol: a count, that many offsets, and between them a channel, four JSON parts and buffers.
function pack(header, content, buffers) {
  const texts = ["shell", ...[header, {}, {}, content].map((part) => JSON.stringify(part))];
  const parts = [...texts.map((text) => new TextEncoder().encode(text)), ...buffers.map((b) => new Uint8Array(b))];
  const offsets = [8 * (parts.length + 2)];
  for (const part of parts) offsets.push(offsets.at(-1) + part.length);
  const whole = new Uint8Array(offsets.at(-1));
  [offsets.length, ...offsets].forEach((n, place) => new DataView(whole.buffer).setUint32(8 * place, n, true));
  parts.forEach((part, place) => whole.set(part, offsets[place]));
  return whole;
}

function unpack(whole) {
  const number = (place) => new DataView(whole).getUint32(8 * place, true);
  const parts = Array.from({ length: number(0) - 1 }, (_, n) => whole.slice(number(n + 1), number(n + 2)));
  const read = (part) => JSON.parse(new TextDecoder().decode(part));
  return { kind: read(parts[1]).msg_type, content: read(parts[4]), buffers: parts.slice(5) };
}
