// Fetches the files of Python, for worker.js, and reports the progress to the page.
/* global RUNTIME */

export const folder = new URL(RUNTIME.folder, import.meta.url);
const RARE = "rare.zip";
const total = Object.entries(RUNTIME.sizes)
  .filter(([name]) => name !== RARE)
  .reduce((sum, [, size]) => sum + size, 0);
let received = 0;
let rareModules;

// A runtime's files never change, and are too large to trust to the browser's ordinary cache.
// Where storage is blocked or full they are simply fetched again.
const opening = self.caches?.open(`nncourse-python ${new URL("..", folder)}`).catch(() => null);

async function shelve(shelf, url, bytes) {
  for (const old of await shelf.keys()) {
    if (!old.url.startsWith(folder.href)) await shelf.delete(old);
  }
  await shelf.put(url, new Response(bytes));
}

export async function download(name, base = folder) {
  const url = new URL(name, base);
  const shelf = await opening;
  const kept = await shelf?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  const count = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      postMessage({ progress: Math.min(1, received / total) });
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(count)).arrayBuffer();
  if (base === folder && !kept) {
    // A dropped connection or a network's sign-in page can look like a finished download.
    if (bytes.byteLength !== RUNTIME.sizes[name]) throw new Error(`${name} arrived damaged`);
    if (shelf) await shelve(shelf, url, bytes).catch(() => {});
  }
  return bytes;
}

/** Import a script by way of a copy, because many hosts serve ".mjs" as the wrong type. */
export async function downloadModule(name) {
  return import(URL.createObjectURL(new Blob([await download(name)], { type: "text/javascript" })));
}

/** The archive of rarely used modules, or nothing. This blocks, as Python's `import` cannot wait. */
export function downloadRareModules() {
  if (rareModules) return rareModules;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(RARE, folder), false);
  request.responseType = "arraybuffer";
  request.timeout = 45_000;
  try {
    request.send();
  } catch (error) {
    console.warn(error);
  }
  if (request.response?.byteLength === RUNTIME.sizes[RARE]) rareModules = new Uint8Array(request.response);
  return rareModules;
}
