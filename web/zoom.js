// Pressing a figure enlarges it over the page, where it can also be saved.
import { saveFiles } from "../nncourse/demos/files.js";
import { button, openDialog } from "./dialog.js";
import { element } from "./exercises/elements.js";

const STEP = 1.5;
const PNG_WIDTH = 2400;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.nn-image");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  zoom(link, event).catch(() => location.assign(link.href)); // the browser then says what is wrong
});

async function loaded(src, alt = "") {
  const image = element("img", "", { src, alt });
  await image.decode();
  return image;
}

async function zoom(link, press) {
  const isDark = document.documentElement.dataset.theme === "dark";
  const file = link.pathname.split("/").pop();
  const address = new URL(isDark ? `dark/${file}` : file, link.href).href;
  const shown = [...link.querySelectorAll("img, svg")].find((part) => part.getClientRects().length);
  const image = await loaded(shown.currentSrc || address, shown.alt ?? shown.getAttribute("aria-label"));
  const view = element("div", "", { className: "nn-view", tabIndex: 0 });
  view.append(image);

  /** Give the image a width, with the point (x, y) of it, from 0 to 1, in the middle of the view. */
  function show(width, x, y) {
    image.style.width = `${Math.min(Math.max(width, 200), 8000)}px`;
    view.scrollTo(x * image.width - view.clientWidth / 2, y * image.height - view.clientHeight / 2);
  }

  function scaler(text, label, factor) {
    const scale = button(text, () => {
      const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
      const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
      show(factor * image.width, x, y);
    });
    scale.setAttribute("aria-label", label);
    return scale;
  }

  const tools = [
    scaler("−", "Zoom out", 1 / STEP),
    scaler("+", "Zoom in", STEP),
    element("a", "Save SVG", { href: address, download: file }),
    button("Save PNG", () => savePng(address, file.replace(/svg$/, "png"))),
  ];
  const title = link.closest("figure, li")?.querySelector(".caption-number, strong")?.textContent ?? "Figure";
  openDialog("nn-zoom", title, tools, view);

  const box = shown.getBoundingClientRect();
  const filling = Math.min(view.clientWidth, (view.clientHeight * image.naturalWidth) / image.naturalHeight);
  const [x, y] = press.detail ? [(press.x - box.x) / box.width, (press.y - box.y) / box.height] : [0, 0];
  show(Math.max(filling, STEP * box.width, STEP * image.naturalWidth), x, y);
}

async function savePng(address, name) {
  const image = await loaded(address);
  const height = (PNG_WIDTH * image.naturalHeight) / image.naturalWidth;
  const canvas = element("canvas", "", { width: PNG_WIDTH, height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  saveFiles({ [name]: canvas.toDataURL().split(",")[1] });
}
