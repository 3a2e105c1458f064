// Answers from the saved copy when the network cannot. It is registered only by "Save for offline".
// The network comes first, so that a saved copy never hides a newer edition.

const PATIENCE_MS = 3000;
const NEVER_CHANGES = /\/_static\/(edition|python)\//; // these folders are named after their contents

const { scope } = self.registration;

// Once a page has had to come from the saved copy, its styles and scripts do not each wait in turn.
let isNetworkDown = false;

async function savedCopyOf(url) {
  const address = url.split(/[?#]/)[0];
  for (const cacheName of await caches.keys()) {
    if (!cacheName.startsWith(`nncourse-offline ${scope} `)) continue;
    if (!(await caches.match(`${scope}offline.json`, { cacheName }))) continue; // still being saved
    for (const ending of ["", "index.html", ".html"]) {
      const response = await caches.match(address + ending, { cacheName });
      if (response) return response;
    }
  }
  return null;
}

/** The network's answer, if all of it arrives in time. A connection can also stall halfway. */
async function fetchInTime(request) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), PATIENCE_MS);
  try {
    const response = await fetch(request, { signal: deadline.signal });
    await response.clone().arrayBuffer();
    return response;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function answer(request) {
  const isPage = request.mode === "navigate";
  const saved = await savedCopyOf(request.url).catch(() => null);
  if (!saved) return fetch(request);
  if (NEVER_CHANGES.test(request.url) || (isNetworkDown && !isPage)) return saved;
  const fresh = await fetchInTime(request);
  isNetworkDown = !fresh;
  return fresh?.ok || fresh?.type === "opaqueredirect" ? fresh : saved;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  // A new copy must not be filled from the old one.
  if (request.method === "GET" && !request.headers.has("X-Saving")) event.respondWith(answer(request));
});
