// Keeps a demo's set-up and the page's address in step. The set-up is what follows the "#".
import { read, write } from "./controls.js";

const SETTLE_MS = 250; // browsers refuse to change the address many times a second

/** Whether an address's ending is a set-up, as opposed to a place on the page. */
const isSetUp = (hash) => hash.length > 1 && !document.getElementById(hash.slice(1));

/** Follow set-ups in the address and in the page's links. `input` is the demo's link control. */
export function followAddress(host, input) {
  let [shown, timer] = [read(input)];
  write(input, shown);
  const task = Object.assign(document.createElement("p"), { className: "nn-task", hidden: true });
  host.root.prepend(task);
  host.root.tabIndex = -1;

  function open(link) {
    clearTimeout(timer);
    shown = location.hash.slice(1);
    write(input, shown);
    host.send({ type: "set", name: input.name, value: shown });
    showTask(task, link ?? [...document.links].find((a) => a.href === location.href));
  }

  function openAndShow(link) {
    open(link);
    host.root.scrollIntoView({ behavior: "instant" });
    host.root.focus({ preventScroll: true });
  }

  if (isSetUp(location.hash)) open();
  window.addEventListener("hashchange", () => isSetUp(location.hash) && openAndShow());
  // A click on the set-up that is already in the address would otherwise do nothing.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link?.hash.includes("=") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.hash);
    openAndShow(link);
  });

  host.root.addEventListener("frame", () => {
    if (read(input) === shown) return;
    shown = read(input);
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", `#${shown}`), SETTLE_MS);
  });
  offerCopy(input);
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

function offerCopy(input) {
  const button = input.parentElement.querySelector("button");
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy it by hand";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}
