// Turns what a cell printed, drew or raised into elements.
import { element } from "../exercises/elements.js";

const SHAPES = new Set(["svg", "g", "path", "rect", "text", "image"]); // all that nncourse.drawing writes

/** `lead` is a sentence, as a list of nodes and strings, that says where the rest comes from. */
export function drawResult({ lead, output, figures = [], error }) {
  const parts = [];
  if (lead) {
    parts.push(element("p", ""));
    parts[0].append(...lead);
  }
  if (output) parts.push(element("pre", output, { className: "nn-output", tabIndex: 0 }));
  parts.push(...figures.map(drawFigure));
  // Prose can reflow on a phone, but a traceback needs a fixed-width font.
  if (error) parts.push(element(error.includes("\n") ? "pre" : "p", error, { className: "nn-warning" }));
  return parts;
}

/** The reader's code wrote this SVG, so only shapes are let through: it must not act on the page. */
function drawFigure(svg) {
  const parsed = new DOMParser().parseFromString(svg, "text/html").body;
  for (const node of parsed.querySelectorAll("*")) {
    if (!SHAPES.has(node.localName)) node.remove();
    for (const { name, value } of [...node.attributes]) {
      if (/^(on|id$|data-)/.test(name) || (name.endsWith("href") && !value.startsWith("data:image/png"))) node.removeAttribute(name);
    }
  }
  const frame = element("div", "", { className: "nn-figure" });
  frame.append(...parsed.children);
  return frame;
}
