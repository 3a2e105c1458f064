// Download links. A notebook is told where it came from, so that it can fetch the course's package.
import { saveFile } from "../nncourse/demos/files.js";

const site = new URL(document.documentElement.dataset.content_root, location.href).href;

/** Fill in the first cell's address, unless the build knew it, and point links at the site's pages. */
function withSite(text) {
  return text
    .replace('COURSE_SITE = \\"\\"', () => `COURSE_SITE = \\"${site}\\"`)
    .replace(/\]\(([\w-]+)\.ipynb\)/g, (_, page) => `](<${site}book/${page}.html>)`);
}

/** Browsers send a download link straight to the network, so with a saved copy we fetch any file. */
export async function download(event) {
  const link = event.target.closest("a[download]");
  if (!link?.href.startsWith(location.origin)) return;
  const isNotebook = link.pathname.endsWith(".ipynb");
  if (!isNotebook && !navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const response = await fetch(link.href, { cache: "no-cache" }).catch(() => Response.error());
  if (!response.ok) return location.assign(link.href); // the browser then says what is wrong
  const contents = isNotebook ? withSite(await response.text()) : await response.blob();
  saveFile(link.download || link.pathname.split("/").pop(), contents);
}
