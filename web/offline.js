// "Save for offline": copy the whole site into the browser's cache storage.

const root = new URL(document.documentElement.dataset.content_root, location.href);
const listAddress = new URL("offline.json", root);
const prefix = `nncourse-offline ${root} `; // service-worker.js looks for the same

async function fetchFresh(url) {
  const response = await fetch(url, { cache: "no-cache", headers: { "X-Saving": "1" } });
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  // A copy forgets any redirect, which a browser would refuse to replay for a page.
  return new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

const fetchList = async () => (await fetchFresh(listAddress)).json();
const savedList = async () => (await caches.match(listAddress))?.json();

async function save(report) {
  const list = await fetchList();
  const name = prefix + list.version;
  if ((await savedList())?.version !== list.version) {
    const cache = await caches.open(name);
    const queue = list.files.map((file) => new URL(file, root));
    const copy = async () => {
      for (let url; (url = queue.pop()); report(1 - queue.length / list.files.length)) {
        await cache.put(url, await fetchFresh(url));
      }
    };
    try {
      await Promise.all([copy(), copy(), copy(), copy()]);
      if ((await fetchList()).version !== list.version) throw new Error("a new edition came out");
      await cache.put(listAddress, Response.json(list)); // last, as it marks the copy complete
    } catch (error) {
      queue.length = 0;
      await caches.delete(name);
      throw error;
    }
  }
  for (const old of await caches.keys()) {
    if (old.startsWith(prefix) && old !== name) await caches.delete(old);
  }
  await navigator.serviceWorker.register(new URL("service-worker.js", root));
  await navigator.serviceWorker.ready;
}

export async function offerOffline(box) {
  const [button, status] = [box.querySelector("button"), box.querySelector("[role=status]")];
  if (!navigator.serviceWorker) {
    status.textContent = "This browser cannot save the course. It needs an https address.";
    return;
  }
  const SAVED = "Saved. The whole course now works on this device with no network.";
  button.disabled = false;
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await save((done) => (status.textContent = `Saving… ${10 * Math.floor(10 * done)}%`));
      status.textContent = SAVED;
    } catch (error) {
      console.warn(error);
      status.textContent = "Saving failed. Check your connection and free space, and try again.";
    }
    button.disabled = false;
  });

  const saved = await savedList().catch(() => null);
  if (!saved) return;
  const latest = await fetchList().catch(() => saved);
  if (button.disabled) return;
  status.textContent =
    latest.version === saved.version ? SAVED : "Your saved copy is of an older edition. Save again to update it.";
}
