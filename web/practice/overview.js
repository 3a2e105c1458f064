// The progress page: ticks off what is done, and says where to go on.
import { element, say } from "../exercises/elements.js";
import { store } from "../exercises/store.js";
import { records } from "./records.js";

const tasksIn = (root) => [...root.querySelectorAll("[data-kind]")];
const isLeft = (task) => !isDone(task);

function isDone({ dataset: { kind, name } }) {
  return Boolean(kind === "exercise" ? store.get(name)?.solved : records.get(`${kind}/${name}`).right);
}

function showTallies(line, tasks) {
  for (const tally of line.querySelectorAll("[data-tally]")) {
    const ofKind = tasks.filter((task) => task.dataset.kind === tally.dataset.tally);
    const done = ofKind.filter(isDone).length;
    say(tally.querySelector("span"), `${done} of ${ofKind.length}`);
    tally.querySelector("progress").value = done / ofKind.length;
  }
}

const titleOf = (chapter) => `chapter ${parseInt(chapter.querySelector(".nn-chapter-title").textContent)}`;
const linkTo = (chapter) => element("a", titleOf(chapter), { href: chapter.querySelector("a").href });

function firstLeftIn(chapter) {
  return [tasksIn(chapter).find(isLeft).querySelector("a").cloneNode(true), `, in ${titleOf(chapter)}`];
}

/** Go on from the furthest chapter that was begun, and mention the first gap before it. */
function advice(chapters) {
  const hasGaps = (chapter) => tasksIn(chapter).some(isLeft);
  const furthest = chapters.findLastIndex((chapter) => tasksIn(chapter).some(isDone));
  if (furthest < 0) return ["Start with ", linkTo(chapters[0]), "."];
  const [current, following] = chapters.slice(furthest);
  const earlier = chapters.slice(0, furthest).find(hasGaps);
  const back = earlier ? [" To fill an earlier gap, go back to ", ...firstLeftIn(earlier), "."] : [];
  if (hasGaps(current)) return ["Next is ", ...firstLeftIn(current), ".", ...back];
  if (following) return ["Read on, in ", linkTo(following), ".", ...back];
  return earlier ? ["You have reached the end.", ...back] : ["You have done everything. The drills always have new numbers."];
}

export function showOverview(root) {
  const chapters = [...root.querySelectorAll(".nn-chapter")];
  const onward = root.querySelector(".nn-onward");

  function refresh() {
    for (const task of tasksIn(root)) {
      const tick = task.firstElementChild;
      tick.setAttribute("role", "img");
      tick.setAttribute("aria-label", isDone(task) ? "Done:" : "To do:");
      say(tick, isDone(task) ? "✓" : "○");
      task.classList.toggle("nn-done", isDone(task));
    }
    showTallies(root.querySelector(".nn-tallies"), tasksIn(root));
    for (const chapter of chapters) showTallies(chapter, tasksIn(chapter));
    onward.lastElementChild.replaceChildren(...advice(chapters));
    onward.hidden = false;
  }
  if (!chapters.length) return;
  for (const source of [store, records]) source.addEventListener("change", refresh);
  refresh();
}
