// Answers from the saved copy when the network cannot. It is registered only by "Save for offline".
// The network comes first, so that a saved copy never hides a newer edition.

const { scope } = self.registration;

async function saved(url) {
  const address = url.split(/[?#]/)[0];
  for (const name of await caches.keys()) {
    if (!name.startsWith(`nncourse-offline ${scope} `)) continue;
    const cache = await caches.open(name);
    if (!(await cache.match(`${scope}offline.json`))) continue; // still being saved
    for (const ending of ["", "index.html", ".html"]) {
      const response = await cache.match(address + ending);
      if (response) return response;
    }
  }
  return null;
}

async function answer(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  if (fresh.ok || fresh.type === "opaqueredirect") return fresh;
  return (await saved(request.url)) ?? fresh;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  // A new copy must not be filled from the old one.
  if (request.method === "GET" && !request.headers.has("X-Saving")) event.respondWith(answer(request));
});
