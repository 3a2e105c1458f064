// The panel above a page's exercises: how many are solved, and export and import.
import { backUp, offerBackup } from "./backup.js";
import { say } from "./elements.js";
import { store } from "./store.js";
import { exerciseNames, withLinks } from "./titles.js";
import { importAnswers } from "./transfer.js";

const KEEPING = "Your answers are saved in this browser as you type. Export them for a copy, or to move to another device.";
const FAILING = "This browser’s storage is full or blocked, so new work is not saved. Export your answers before you leave.";
const NEWER = " A newer edition of the course has also saved answers here. Reload the page to see them.";

/** `onPage` names the exercises on this page. */
export function showProgress(panel, onPage, isHomework) {
  const solved = (names) => names.filter((name) => store.get(name)?.solved).length;
  const tally = (names) => `${solved(names)} of ${names.length}`;
  const part = (selector) => panel.querySelector(selector);

  function refresh() {
    part(".nn-count").parentElement.hidden = !onPage.length;
    part("progress").value = solved(onPage) / (onPage.length || 1);
    const inBook = `Solved: ${tally(onPage)} in this chapter, ${tally(exerciseNames)} in the course.`;
    say(part(".nn-count"), isHomework ? `${tally(onPage)} answers have passed their checks.` : inBook);
    say(part(".nn-keeping"), (store.isFailing ? FAILING : KEEPING) + (store.hasNewerAnswers ? NEWER : ""));
    part(".nn-keeping").classList.toggle("nn-warning", store.isFailing);
  }

  const chooser = part("[type=file]");
  part("[name=export]").addEventListener("click", backUp);
  part("[name=import]").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    say(part(".nn-news"), "");
    part(".nn-news").replaceChildren(...withLinks(await importAnswers(file)));
    chooser.value = ""; // so that the same file can be chosen again
  });
  offerBackup(part(".nn-backup"), part("[name=export]"));
  store.addEventListener("change", refresh);
  refresh();
  panel.hidden = false;
}
