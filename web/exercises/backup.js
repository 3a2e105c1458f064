// Browsers may delete a site's storage: Safari does after seven days without a visit. We ask to be
// spared, and where that is refused we offer a backup as work builds up.
import { records } from "../practice/records.js";
import { say } from "./elements.js";
import { attempt, edits, isBegun, store } from "./store.js";
import { exportAnswers } from "./transfer.js";

const KEY = "nncourse/backup"; // the code of each answer and edit, as it was last exported
const WORTH_A_BACKUP = 2; // answers

const offers = []; // a function for each offer in the page, which brings it up to date
let isKept = true; // until we know better
let wasAsked = false;

/** Take in the browser's answer to whether it will keep our storage. With no https there is none. */
async function learn(answer) {
  isKept = await Promise.resolve(answer).catch(() => false);
  refresh();
}

/** Firefox puts this question to the learner, so it waits until they have something to keep. */
export function askToKeepAnswers() {
  if (!wasAsked) learn(navigator.storage?.persist?.());
  wasAsked = true;
}

/** A cell's name has a slash in it, so it is never an exercise's. */
const everything = () => Object.entries({ ...store.all(), ...edits.all() });

export function backUp() {
  exportAnswers(store.all(), { practice: records.all(), edits: edits.all() });
  const codes = everything().map(([name, { code }]) => [name, code]);
  attempt(() => localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(codes))));
  store.markExported();
  edits.markExported();
}

function countNotBackedUp() {
  const backup = attempt(() => JSON.parse(localStorage.getItem(KEY)));
  return everything().filter(([name, answer]) => isBegun(answer) && answer.code !== backup?.[name]).length;
}

function refresh() {
  const count = isKept || store.isFailing ? 0 : countNotBackedUp(); // failing storage has its own warning
  for (const offer of offers) offer(count);
}

/** Show `line` while a backup is due. `heir` takes the keyboard's focus when it goes. */
export function offerBackup(line, heir) {
  const [text, button] = line.children;
  button.addEventListener("click", () => {
    heir.focus({ preventScroll: true });
    backUp();
  });
  if (!offers.length) {
    for (const kept of [store, edits]) kept.addEventListener("change", refresh);
    learn(navigator.storage?.persisted?.());
  }
  offers.push((count) => {
    line.hidden = count < WORTH_A_BACKUP;
    say(text, `${count} of your answers and edits have no backup. This browser may delete them, even after just a week away.`);
  });
}
