// Starts the page's code cells, if it has any. docs/cells.md explains the design.
import { edits } from "../exercises/store.js";
import { Cell } from "./cell.js";
import { Chapter } from "./chapter.js";
import { EditableCell } from "./editable.js";
import { offerLeftOverEdits } from "./left-over.js";

const chapter = new Chapter();
for (const root of document.querySelectorAll(".nn-code")) {
  chapter.cells.push(new (root.dataset.cell ? EditableCell : Cell)(root, chapter));
}
const editable = chapter.cells.filter((cell) => cell instanceof EditableCell);
if (editable.length) {
  offerLeftOverEdits(editable);
  edits.addEventListener("change", () => chapter.refresh());
  chapter.refresh();
}
