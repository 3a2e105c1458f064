// The buttons under a demo: full screen, and the link and snippet that show it elsewhere.
import { button, openDialog } from "./dialog.js";
import { element } from "./exercises/elements.js";
import { keepFitted } from "./fit.js";

export function offerSharing(host) {
  const frame = host.root.parentElement;
  const tool = (name) => frame.querySelector(`[data-tool=${name}]`);
  const address = () => new URL(host.root.dataset.page, location.href).href + (host.link && `#${host.link}`);
  keepFitted(frame);
  offerFullScreen(frame, tool("full-screen"), address);

  const title = frame.querySelector("legend").textContent;
  tool("embed").hidden = false;
  tool("embed").addEventListener("click", () => showSnippet(title, address()));
  if (tool("alone")) host.root.addEventListener("frame", () => setLink(tool("alone"), address()));
  const linkInput = frame.querySelector("[data-link]");
  if (linkInput) offerCopy(linkInput.parentElement.querySelector("button"), linkInput);
}

function setLink(link, address) {
  if (link.href !== address) link.href = address;
}

function offerFullScreen(frame, toggle, address) {
  const isAlwaysFitted = frame.classList.contains("nn-fitted");
  const holder = frame.parentElement;
  // An iPhone has no full screen for a part of a page, so it opens the demo's own page instead.
  toggle.hidden = isAlwaysFitted && !document.fullscreenEnabled;
  toggle.addEventListener("click", () => {
    if (!document.fullscreenEnabled) return location.assign(address());
    if (document.fullscreenElement === frame) return document.exitFullscreen();
    if (!isAlwaysFitted) holder.style.minHeight = `${holder.offsetHeight}px`; // so the page stays put
    frame.requestFullscreen();
  });
  frame.addEventListener("fullscreenchange", () => {
    const isFull = document.fullscreenElement === frame;
    frame.classList.toggle("nn-fitted", isFull || isAlwaysFitted);
    frame.dispatchEvent(new Event("rearranged"));
    toggle.textContent = isFull ? "Leave full screen" : "Full screen";
    if (!isFull) holder.style.minHeight = "";
  });
}

function showSnippet(title, address) {
  const iframe = element("iframe", "", { src: address, title, width: "100%", height: 560, allow: "fullscreen" });
  iframe.style.border = 0;
  const fields = { Link: address, "HTML to embed it in another site": iframe.outerHTML };
  const parts = Object.entries(fields).map(([name, value]) => {
    const field = element("textarea", "", { value, readOnly: true, rows: value === address ? 2 : 5 });
    const [label, copy, part] = [element("label", name), button("Copy"), element("p", "")];
    label.append(field);
    offerCopy(copy, field);
    part.append(label, copy);
    return part;
  });
  openDialog("nn-share", title, [], element("p", "Both open this demo alone, with its present settings."), ...parts);
}

function offerCopy(copy, field) {
  copy.setAttribute("aria-live", "polite");
  copy.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it by hand";
    }
    setTimeout(() => (copy.textContent = "Copy"), 2000);
  });
}
