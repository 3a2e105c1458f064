// Messages name an exercise by its title in double quotes, and the page makes that a link.
import { element } from "./elements.js";

const root = new URL(document.documentElement.dataset.content_root, location.href);
const catalogue = JSON.parse(document.querySelector("[data-progress]")?.dataset.progress ?? "{}");
const titles = new Map();
const addresses = new Map();
for (const [name, [title, page]] of Object.entries(catalogue)) {
  titles.set(name, title);
  addresses.set(title, new URL(`${page}#exercise-${name}`, root));
}

export const exerciseNames = [...titles.keys()];

/** Exercises as a message lists them. One that this edition lacks has only its name. */
export function quoted(names) {
  return new Intl.ListFormat("en-GB").format(names.map((name) => `"${titles.get(name) ?? name}"`));
}

/** A message as pieces of text, with a link in place of each quoted title. */
export function withLinks(message) {
  const pieces = message.split(/(")/);
  return pieces.map((piece, i) => {
    const href = pieces[i - 1] === '"' && pieces[i + 1] === '"' && addresses.get(piece);
    return href ? element("a", piece, { href }) : piece;
  });
}
