// Answers to and from a file.
import { saveFile } from "../../nncourse/demos/files.js";
import { isRecord, records } from "../practice/records.js";
import { quoted } from "./titles.js";
import { VERSION, combine, edits, isAnswer, isBegun, store } from "./store.js";

const FORMAT = "nncourse-answers";
const MOST_BYTES = 20e6;

/** `extras` holds the file's optional fields: `assignment`, `practice` and `edits`. Empty ones are left out. */
export function exportAnswers(answers, extras, download = `${FORMAT}.json`) {
  const filled = Object.entries(extras).filter(([, field]) => Object.keys(field).length);
  const text = JSON.stringify({ format: FORMAT, version: VERSION, answers, ...Object.fromEntries(filled) }, null, 2);
  saveFile(download, text, "application/json");
}

/** Add a file's answers to those here, all or none. Returns what to tell the learner. */
export async function importAnswers(file) {
  const contents = file.size > MOST_BYTES ? null : await file.text().then(JSON.parse).catch(() => undefined);
  const problem = problemWith(contents);
  if (problem) return `Nothing was imported: ${file.name} ${problem}.`;

  const clashes = merge(store, contents.answers);
  const counts = [count(contents.answers, "answer")];
  if (contents.edits) {
    merge(edits, contents.edits);
    counts.push(count(contents.edits, "edited cell"));
  }
  const practice = Object.entries(contents.practice ?? {});
  for (const [key, record] of practice) records.merge(key, record);
  const also = practice.length ? ", and your drills and quick checks" : "";
  const done = `Imported ${counts.join(" and ")}${also}.`;
  if (!clashes.length) return done;
  return `${done} You already had a different answer to ${quoted(clashes)}. Yours stays in the \
editor, and the imported one is below it, under “Other versions”.`;
}

/** Returns the names under which both had work of their own. */
function merge(into, field) {
  const clashes = [];
  for (const [name, theirs] of Object.entries(field)) {
    into.update(name, (ours) => {
      if (!isBegun(ours)) return combine(theirs, ours);
      if (isBegun(theirs) && theirs.code !== ours.code) clashes.push(name);
      return combine(ours, theirs);
    });
  }
  return clashes;
}

function count(field, noun) {
  const { length } = Object.keys(field);
  return `${length} ${noun}${length === 1 ? "" : "s"}`;
}

const holdsOnly = (field, isSound) => isRecord(field) && Object.values(field).every(isSound);

function problemWith(contents) {
  if (contents === undefined) return "is damaged, or is not a file of answers from this course";
  if (contents?.format !== FORMAT) return "is not a file of answers from this course";
  if (contents.version > VERSION) return "comes from a newer edition of the course. Reload the page and try again";
  const { version, answers, edits: edited = {}, practice = {} } = contents;
  const isSound = holdsOnly(answers, isAnswer) && holdsOnly(edited, isAnswer) && holdsOnly(practice, isRecord);
  return version === VERSION && isSound ? null : "is damaged";
}
