// The box at the end of an assignment, which downloads its answers as one file.
import { homeworkDrills } from "../practice/homework.js";
import { records } from "../practice/records.js";
import { say } from "./elements.js";
import { isBegun, store } from "./store.js";
import { quoted, withLinks } from "./titles.js";
import { exportAnswers } from "./transfer.js";

const NOTHING = "There is nothing to hand in yet. If you worked in another browser, export your answers there and import them here.";
const CHANGED = "You have changed an answer since you downloaded the file. Download it again.";

/** Marking tries every version of an answer, so one that was reset is still worth handing in. */
const hasWork = (answer) => isBegun(answer) || Boolean(answer?.solved || answer?.others?.length);

/** `names` are the assignment's exercises. */
export function offerHandIn(box, names) {
  const news = box.querySelector("[role=status]");
  const file = `${box.dataset.handIn}-answers.json`;
  const begun = () => names.filter((name) => hasWork(store.get(name)));
  const isTyped = ({ key }) => Boolean(records.get(key).typed?.trim());
  const typed = () => homeworkDrills.filter(isTyped).map(({ key }) => [key, records.get(key)]);
  const codes = () => JSON.stringify([begun().map((name) => store.get(name).code), typed()]);
  let downloaded;

  box.querySelector("button").addEventListener("click", () => {
    const answered = begun();
    if (!answered.length && !typed().length) return say(news, NOTHING);
    exportAnswers(Object.fromEntries(answered.map((name) => [name, store.get(name)])), { assignment: box.dataset.handIn, practice: Object.fromEntries(typed()) }, file);
    downloaded = codes();
    const missing = names.filter((name) => !answered.includes(name));
    missing.push(...homeworkDrills.filter((drill) => !isTyped(drill)).map(({ root }) => root.dataset.title));
    const lacks = missing.length ? ` It has no answer to ${quoted(missing)}.` : "";
    news.replaceChildren(...withLinks(`Downloaded ${file}.${lacks} Now upload it.`));
  });
  for (const source of [store, records]) {
    source.addEventListener("change", () => downloaded && downloaded !== codes() && say(news, CHANGED));
  }
  box.hidden = false;
}
