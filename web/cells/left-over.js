// Edits to cells that this edition has changed or removed. They wait under the scratch cell.
import { element } from "../exercises/elements.js";
import { edits, isBegun } from "../exercises/store.js";
import { VersionList } from "../exercises/versions.js";

const TITLE = "Your edits to cells that have since changed";

const workIn = (record) => [...(isBegun(record) ? [record.code] : []), ...(record.others ?? [])];

/** `cells` are the page's editable cells, which end with the scratch cell. */
export function offerLeftOverEdits(cells) {
  const scratch = cells.at(-1);
  const page = scratch.name.replace(/scratch$/, "");
  const isLeftOver = ([name]) => name.startsWith(page) && !cells.some((cell) => cell.name === name);
  const records = () => Object.entries(edits.all()).filter(isLeftOver);

  function discard(code) {
    for (const [name] of records()) {
      edits.update(name, (saved) => ({ ...saved, code: saved.code === code ? "" : saved.code, others: saved.others?.filter((other) => other !== code) }));
    }
  }

  const fold = element("details", "", { className: "nn-versions nn-left-over" });
  fold.append(element("summary", ""), element("div", ""));
  scratch.root.append(fold);
  const list = new VersionList(fold, { swap: (code) => scratch.answer.swap(code), discard }, scratch.root.querySelector("button"), TITLE);
  const notice = element("p", "The course has changed a cell that you had edited. Your code is kept ", { className: "nn-stale" });
  notice.append(element("a", "under the scratch cell", { href: `#${scratch.root.id}`, onclick: () => (fold.open = true) }), ".");
  cells[0].root.before(notice);

  function refresh() {
    const codes = [...new Set(records().flatMap(([, record]) => workIn(record)))];
    list.show(codes);
    notice.hidden = !codes.length;
  }
  edits.addEventListener("change", refresh);
  refresh();
}
