// Keeps a demo's set-up and the page's address in step. The set-up is what follows the "#".
import { onLeaving } from "./memory.js";

const SETTLE_MS = 250; // browsers refuse to change the address many times a second

/** The set-up in the address, or null if it names a place on the page. */
function setUpInAddress(home) {
  if (!location.href.includes("#")) return home;
  const ending = location.hash.slice(1);
  if (ending === home) return home; // which may be empty
  return ending && !document.getElementById(ending) ? ending : null;
}

/**
 * Follow set-ups in the address and in the page's links.
 *
 * The demo is kept under each set-up that the reader leaves, and comes back with it. Entries in the
 * history that differ only in the place on the page share a `visit`: moving between those leaves
 * the demo alone.
 */
export function followAddress(host) {
  const home = host.link;
  let shown = home; // the demo's set-up
  let held = home; // the one in the address, which lags behind
  let visit, timer;
  const task = Object.assign(document.createElement("p"), { className: "nn-task", hidden: true });
  host.root.prepend(task);
  host.root.tabIndex = -1;

  function writeAddress() {
    clearTimeout(timer);
    held = shown;
    history.replaceState(visit, "", held ? `#${held}` : location.pathname + location.search);
  }

  function open(setUp, isNew = false) {
    clearTimeout(timer);
    shown = held = setUp;
    visit = history.state?.id ? history.state : { id: Math.random(), from: location.href };
    host.link = setUp;
    if (!host.resume(setUp) && !(isNew && setUp === home)) host.followLink();
    showTask(task, [...document.links].find((a) => a.hash.includes("=") && a.href === visit.from));
  }

  function moveTo(setUp) {
    host.keep(held);
    const isFirstTime = !history.state?.id; // otherwise the browser goes to where the reader was
    open(setUp);
    if (!isFirstTime) return;
    host.root.scrollIntoView({ behavior: "instant" });
    host.root.focus({ preventScroll: true });
  }

  open(setUpInAddress(home) ?? home, true);
  onLeaving(() => host.keep(held));
  window.addEventListener("hashchange", () => {
    const setUp = setUpInAddress(home);
    if (setUp === null || history.state?.id === visit.id) writeAddress();
    else moveTo(setUp);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    writeAddress(); // so that Back finds the newest set-up
    if (!link.matches("[href^='#'][href*='=']")) return;
    // A click on the set-up that is already in the address would otherwise do nothing.
    event.preventDefault();
    history.pushState(null, "", link.hash);
    moveTo(link.hash.slice(1));
  });

  host.root.addEventListener("frame", () => {
    if (host.link === shown) return;
    shown = host.link;
    clearTimeout(timer);
    timer = setTimeout(writeAddress, SETTLE_MS);
  });
}

/** Repeat the paragraph around a link above the demo, with a way back to where it came from. */
function showTask(task, link) {
  const [paragraph, section] = [link?.closest("p"), link?.closest("section[id]")];
  task.hidden = !paragraph || !section;
  if (task.hidden) return;
  const copy = paragraph.cloneNode(true);
  const back = Object.assign(document.createElement("a"), { href: `#${section.id}` });
  back.textContent = "Back to the text.";
  [...copy.querySelectorAll("a")].find((a) => a.href === link.href).replaceWith(back);
  task.replaceChildren(...copy.childNodes);
}
