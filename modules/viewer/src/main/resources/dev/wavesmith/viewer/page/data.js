// Gets documents: from the server, or in an exported page from the elements that hold them.

export const exported = document.getElementById("/index") !== null;

/** Whether asking for a document can succeed. An exported page may lack fine detail. @param {string} path */
export function available(path) {
  return !exported || document.getElementById(`/${path}`) !== null;
}

let pending = 0;

/** @template T @param {string} path @returns {Promise<T>} */
export async function load(path) {
  pending++;
  document.body.ariaBusy = "true";
  try {
    return await (exported ? unpack(path) : request(path));
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}

/** @param {string} path */
async function request(path) {
  const response = await fetch(path).catch(() => {
    throw new Error("The server does not answer. Is `wavesmith view` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} path */
function unpack(path) {
  const element = document.getElementById(`/${path}`);
  if (!element) throw new Error("This file does not hold that part of the capture.");
  const gzipped = new Blob([bytesOf(element.textContent)]).stream();
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).json();
}
