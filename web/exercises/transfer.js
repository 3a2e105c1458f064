// Answers to and from a file.
import { quoted } from "./titles.js";
import { VERSION, combine, isAnswer, isBegun, store } from "./store.js";

const FORMAT = "nncourse-answers";
const MOST_BYTES = 20e6;

export function exportAnswers(answers, download = `${FORMAT}.json`) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, answers }, null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Add a file's answers to those here, all or none. Returns what to tell the learner. */
export async function importAnswers(file) {
  const contents = file.size > MOST_BYTES ? null : await file.text().then(JSON.parse).catch(() => undefined);
  const problem = problemWith(contents);
  if (problem) return `Nothing was imported: ${file.name} ${problem}.`;

  const answers = Object.entries(contents.answers);
  const clashes = [];
  for (const [name, theirs] of answers) {
    store.update(name, (ours) => {
      if (!isBegun(ours)) return combine(theirs, ours);
      if (isBegun(theirs) && theirs.code !== ours.code) clashes.push(name);
      return combine(ours, theirs);
    });
  }
  const done = `Imported ${answers.length} ${answers.length === 1 ? "answer" : "answers"}.`;
  if (!clashes.length) return done;
  return `${done} You already had a different answer to ${quoted(clashes)}. Yours stays in the \
editor, and the imported one is below it, under “Other versions”.`;
}

function problemWith(contents) {
  if (contents === undefined) return "is damaged, or is not a file of answers from this course";
  if (contents?.format !== FORMAT) return "is not a file of answers from this course";
  if (contents.version > VERSION) return "comes from a newer edition of the course. Reload the page and try again";
  const { version, answers } = contents;
  const isSound = version === VERSION && answers instanceof Object && !Array.isArray(answers);
  return isSound && Object.values(answers).every(isAnswer) ? null : "is damaged";
}
