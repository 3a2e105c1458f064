// The copy of the whole site that "Save for offline" keeps in the browser's cache storage.

const SILENCE_MS = 20_000; // a download that brings nothing for this long has stalled
const DOWNLOADS_AT_ONCE = 4;

const root = new URL(document.documentElement.dataset.content_root, location.href);
const listAddress = new URL("offline.json", root);
const prefix = `nncourse-offline ${root} `; // service-worker.js looks for the same

/** A new edition came out while an older one was being saved. */
export class EditionChanged extends Error {}

/** Fetch all of a file from the host, past the saved copy, however long it takes while it flows. */
async function download(url) {
  const stall = new AbortController();
  let timer;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), SILENCE_MS);
  };
  try {
    keepWaiting();
    const response = await fetch(url, { cache: "no-cache", headers: { "X-Saving": "1" }, signal: stall.signal });
    if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      keepWaiting();
    }
    return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
  } finally {
    clearTimeout(timer);
  }
}

/** The published edition's `{version, files}`, where `files` gives each file's size by its name. */
export async function publishedList() {
  return JSON.parse(await (await download(listAddress)).text());
}

/** The same for the saved copy, if there is a complete one and a worker to serve it. */
export async function savedList() {
  if (!(await navigator.serviceWorker.getRegistration(root))) return undefined;
  return (await caches.match(listAddress))?.json();
}

/** Copy the files that `cache` lacks, so that a second try goes on where the first one stopped. */
async function fill(cache, files, report) {
  const queue = Object.entries(files);
  const total = Object.values(files).reduce((sum, size) => sum + size, 0);
  let copied = 0;
  let failure;

  async function work() {
    while (queue.length && !failure) {
      const [name, size] = queue.pop();
      const url = new URL(name, root);
      if (!(await cache.match(url))) {
        const content = await download(url);
        // A dropped connection can look like a finished download. Some hosts rewrite text and pictures.
        if (/\.(wasm|zip|mjs)$/.test(name) && content.size !== size) throw new Error(`${name} arrived damaged`);
        // A new response forgets any redirect, which a browser would refuse to replay for a page.
        await cache.put(url, new Response(content));
      }
      copied += size;
      report(copied / total);
    }
  }

  // Every download ends before a failure is passed on, so none can report progress after it.
  const workers = Array.from({ length: DOWNLOADS_AT_ONCE }, () => work().catch((error) => (failure ??= error)));
  await Promise.all(workers);
  if (failure) throw failure;
}

/** Save the published edition, calling `report` with the share done. An older copy stays till then. */
export async function save(report) {
  const list = await publishedList();
  const name = prefix + list.version;
  await navigator.serviceWorker.register(new URL("service-worker.js", root));
  try {
    const cache = await caches.open(name);
    await fill(cache, list.files, report);
    if ((await publishedList()).version !== list.version) throw new EditionChanged();
    await cache.put(listAddress, new Response(JSON.stringify(list))); // last, as it marks the copy complete
  } catch (error) {
    if (error instanceof EditionChanged || error.name === "QuotaExceededError") await caches.delete(name);
    throw error;
  }
  for (const old of await caches.keys()) {
    if (old.startsWith(prefix) && old !== name) await caches.delete(old);
  }
  await navigator.serviceWorker.ready;
}
