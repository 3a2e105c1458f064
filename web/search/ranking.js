// Finds and orders the entries that nnbook/search.py lists.
import { stems, testsFor } from "./words.js";

const USUAL_LENGTH = 150; // words; a longer entry needs more mentions to score as well

const phrase = (text) => stems(text).join(" ");

/** An entry, with its words worked out once. */
export function prepare(entry) {
  const words = { title: stems(entry.title), text: stems(entry.text), unshown: stems(entry.unshown) };
  const name = phrase(entry.title.replace(/^(\w+\.)+(?=\w+$)/, "")); // a function goes without its module
  return { ...entry, words, name, introduces: entry.bold.map(phrase) };
}

/** How well an entry suits the stems `wanted`. It is 0 if the entry lacks any of them. */
function score(entry, wanted) {
  const query = wanted.join(" ");
  const { title, text, unshown } = entry.words;
  let total = 0;
  for (const matches of testsFor(wanted)) {
    const mentions = text.filter(matches).length / Math.max(1, text.length / USUAL_LENGTH);
    const points = Math.log1p(mentions) + (title.some(matches) ? 2 : 0) + (unshown.some(matches) ? 0.1 : 0);
    if (points === 0) return 0;
    total += points / wanted.length;
  }
  if ([...title, ...text].join(" ").includes(query)) total += 2;
  if (entry.name === query) total += 4;
  if (entry.introduces.includes(query)) total += 8;
  return total;
}

/** The entries that suit `wanted`, best first. For a glossary term, that is where it is taught. */
export function rank(entries, wanted) {
  const found = entries
    .map((entry) => ({ entry, score: score(entry, wanted) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
  const term = found.find((entry) => entry.taught_in.length && entry.name === wanted.join(" "));
  if (!term) return found;
  const [lesson] = term.taught_in.flatMap((page) => found.filter(({ url }) => url.startsWith(`${page}#`)));
  return [...new Set([lesson ?? term, term, ...found])];
}
