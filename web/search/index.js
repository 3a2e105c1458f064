// The search page: results follow what is typed, and the address holds the query.
import { prepare, rank } from "./ranking.js";
import { MATHS, stems, testsFor } from "./words.js";

const MOST_RESULTS = 30;
const SNIPPET_WORDS = 40;
const LEAD_IN_WORDS = 12;
const WORD = new RegExp(`(?:${MATHS.source}|\\S)+`, "g"); // a formula is never cut in two

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The words around the first match of the whole query, or else of any part of it. */
function snippet(entry, wanted) {
  const words = entry.text.match(WORD) ?? [];
  const tests = testsFor(wanted);
  const isMatch = words.map((word) => tests.some((matches) => stems(word).some(matches)));
  const together = isMatch.findIndex((_, i) => wanted.every((_, ahead) => isMatch[i + ahead]));
  const place = together >= 0 ? together : isMatch.indexOf(true);
  const start = Math.max(0, place - LEAD_IN_WORDS);
  const end = start + SNIPPET_WORDS;
  const shown = words.slice(start, end).map((word, i) => (isMatch[start + i] ? element("mark", {}, word) : word));
  return [start > 0 ? "… " : "", ...shown.flatMap((word) => [word, " "]), end < words.length ? "…" : ""];
}

function result(entry, wanted) {
  return element(
    "li",
    {},
    element("a", { href: entry.url }, entry.title),
    element("p", { className: "nn-found-in" }, entry.page === entry.title ? "" : entry.page),
    element("p", {}, ...snippet(entry, wanted)),
  );
}

function summary(count) {
  if (count === 0) return "Nothing found. Try fewer words, or another spelling.";
  if (count > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${count} results.`;
  return count === 1 ? "1 result." : `${count} results.`;
}

export async function offerSearch(root) {
  const input = root.querySelector("input");
  const status = root.querySelector("[role=status]");
  const list = root.querySelector("ol");
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  if (!input.value) input.focus();

  let entries;
  try {
    entries = (await (await fetch("search.json", { cache: "no-cache" })).json()).map(prepare);
  } catch {
    status.textContent = "The search index did not arrive. Check your connection, and reload the page.";
    return;
  }

  function show() {
    const wanted = stems(input.value);
    const found = wanted.length ? rank(entries, wanted) : [];
    status.textContent = wanted.length ? summary(found.length) : "";
    window.MathJax?.typesetClear?.([list]);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((entry) => result(entry, wanted)));
    window.MathJax?.typesetPromise?.([list]); // if it has not loaded yet, it typesets the page when it has
  }

  show();
  input.addEventListener("input", () => {
    show();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    input.blur(); // puts a phone's keyboard away
  });
}
