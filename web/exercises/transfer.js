// Answers to and from a file.
import { isRecord, records } from "../practice/records.js";
import { quoted } from "./titles.js";
import { VERSION, combine, isAnswer, isBegun, store } from "./store.js";

const FORMAT = "nncourse-answers";
const MOST_BYTES = 20e6;

export function exportAnswers(answers, download = `${FORMAT}.json`, practice = records.all()) {
  const contents = { format: FORMAT, version: VERSION, answers, ...(Object.keys(practice).length && { practice }) };
  const text = JSON.stringify(contents, null, 2);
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
  const practice = Object.entries(contents.practice ?? {});
  for (const [key, record] of practice) records.merge(key, record);
  const also = practice.length ? ", and your drills and quick checks" : "";
  const done = `Imported ${answers.length} ${answers.length === 1 ? "answer" : "answers"}${also}.`;
  if (!clashes.length) return done;
  return `${done} You already had a different answer to ${quoted(clashes)}. Yours stays in the \
editor, and the imported one is below it, under “Other versions”.`;
}

function problemWith(contents) {
  if (contents === undefined) return "is damaged, or is not a file of answers from this course";
  if (contents?.format !== FORMAT) return "is not a file of answers from this course";
  if (contents.version > VERSION) return "comes from a newer edition of the course. Reload the page and try again";
  const { version, answers, practice = {} } = contents;
  const isSound = version === VERSION && [answers, practice].every(isRecord) && Object.values(practice).every(isRecord);
  return isSound && Object.values(answers).every(isAnswer) ? null : "is damaged";
}
