// A code cell that the reader can change and run.
import { Answer } from "../exercises/answer.js";
import { askToKeepAnswers } from "../exercises/backup.js";
import { NO_EDITOR, UNSAVED, element, say, showButton } from "../exercises/elements.js";
import { edits } from "../exercises/store.js";
import { VersionList } from "../exercises/versions.js";
import { python } from "../python.js";
import { Cell } from "./cell.js";
import { explain, needsEarlier, progress } from "./messages.js";
import { drawResult } from "./result.js";

const BOOKS_OUTPUT = "This shows the book’s version. Press Run to see it with your edits.";
const OLD_OUTPUT = "This is from before your last edit. Press Run to bring it up to date.";

const CONTROLS = `<div class="nn-controls"><p class="nn-actions">
<button type="button" name="run">Run</button><button type="button" name="edit">Edit</button>
<button type="button" name="reset" hidden>Reset</button><button type="button" name="stop" hidden>Stop</button>
<span class="nn-run-status" role="status"></span></p>
<p class="nn-keys" hidden>Ctrl+Enter or ⌘+Enter runs. Once you type, Tab indents: press Esc, then Tab, to leave.</p>
<p class="nn-warning" role="alert"></p>
<details class="nn-versions" hidden><summary></summary><div></div></details></div>`;

export class EditableCell extends Cell {
  #chapter;
  #editor;
  #opening;
  #editorFailed = false;
  #running; // the AbortController of the run in progress

  constructor(root, chapter) {
    super(root);
    this.#chapter = chapter;
    this.name = root.dataset.cell;
    this.answer = new Answer(this.name, this.original, edits);
    const number = 1 + chapter.cells.filter((cell) => cell.name).length;
    this.label = this.name.endsWith("/scratch") ? "Scratch cell" : `Code cell ${number}`;
    root.id = `cell-${this.name.split("/").pop()}`;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", this.label);

    root.querySelector(".cell_input").insertAdjacentHTML("afterend", CONTROLS);
    this.result = element("div", "", { className: "nn-cell-result" });
    this.result.setAttribute("aria-live", "polite");
    root.querySelector(".nn-controls").after(this.note, this.result);
    this.status = root.querySelector(".nn-run-status");
    this.versions = new VersionList(root.querySelector(".nn-versions"), this.answer, this.#button("run"), "Your other versions");

    this.#button("run").addEventListener("click", () => this.#run());
    this.#button("edit").addEventListener("click", () => this.#beginEditing(0));
    this.#button("reset").addEventListener("click", () => this.#reset());
    this.#button("stop").addEventListener("click", () => this.#running?.abort());
    // Someone who drags over the code wants to copy it.
    this.listing.addEventListener("click", () => getSelection().isCollapsed && this.#beginEditing(caretIn(this.listing)));
    const showProgress = ({ detail }) => this.#running && root.style.setProperty("--progress", `${Math.round(100 * detail)}%`);
    for (const loading of [chapter.runner, python]) loading.addEventListener("progress", showProgress);
  }

  refresh() {
    const { code, others } = this.answer.read();
    this.code = code;
    if (this.#editor) this.#editor.show(code);
    else if (this.isEdited || this.#opening) {
      say(this.listing, code);
      this.#opening ??= this.#openEditor();
    }
    this.versions.show(others);
    this.#showButton("reset", this.isEdited && !this.#running);
    const warnings = [edits.isUnsaved(this.name) && UNSAVED, this.#editorFailed && NO_EDITOR];
    say(this.root.querySelector("[role=alert]"), warnings.filter(Boolean).join(" "));
  }

  ran(result, codes) {
    super.ran(result, codes);
    this.#show(result, { codes, ancestors: result.ancestors });
    if (!this.#running) this.#report(result.error ? "error" : "done");
  }

  markStale(isStale) {
    const isBooks = this.basis === this.booksBasis;
    const hasOutput = isBooks ? Boolean(this.bookOutput) : this.result.hasChildNodes();
    super.markStale(isStale && hasOutput, isBooks ? BOOKS_OUTPUT : OLD_OUTPUT);
    if (isStale && !this.#running) say(this.status, "");
  }

  async #beginEditing(position) {
    this.#chapter.runner.prepare();
    await (this.#opening ??= this.#openEditor());
    this.#editor?.focus(position);
  }

  /** Put an editor in the listing's place. */
  async #openEditor() {
    const module = await import("../exercises/editor.js").catch(console.warn);
    this.#editorFailed = !module;
    if (module) {
      const frame = element("div", "", { className: "nn-editor" });
      const keys = Object.assign(this.root.querySelector(".nn-keys"), { id: `keys-${this.root.id}`, hidden: false });
      this.listing.closest(".cell_input").replaceWith(frame);
      this.#editor = module.createEditor(frame, {
        code: this.code,
        attributes: { "aria-label": this.label, "aria-describedby": keys.id },
        onEdit: (code) => {
          this.answer.edit(code);
          askToKeepAnswers();
        },
        onRun: () => this.#run(),
      });
      this.#showButton("edit", false);
    }
    this.refresh();
  }

  async #run() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    // Without a result, we cannot tell which of the cells above mattered.
    const above = this.#chapter.cells.slice(0, this.#chapter.cells.indexOf(this));
    const basis = { codes: this.#chapter.cells.map(({ code }) => code), ancestors: [...above.keys()] };
    let current = this;
    const onStep = (cell, left, output) => {
      current = cell;
      this.#report("running", progress(left));
      if (cell === this && output) this.#show({ output }, basis);
    };
    this.#report("running", this.#chapter.runner.ready ? "Waiting for Python…" : "Loading Python…");
    let hasFailed = true;
    try {
      const { cell, result } = await this.#chapter.run(this, { signal, onStep });
      hasFailed = Boolean(result.error);
      if (cell !== this) this.#show({ lead: needsEarlier(cell, "has an error"), error: result.error }, basis);
    } catch (failure) {
      const lead = current === this ? undefined : needsEarlier(current, "did not finish");
      this.#show({ lead, output: failure.output, error: explain(failure, signal) }, basis);
    }
    this.#running = undefined;
    this.#report(hasFailed ? "error" : "done", hasFailed ? "" : "Done.");
    this.#chapter.refresh();
  }

  #reset() {
    this.#show({}, this.booksBasis);
    this.answer.swap(this.original);
    this.#report("static", "Back to the original.");
  }

  #show(result, basis) {
    this.basis = basis;
    this.root.toggleAttribute("data-has-run", basis !== this.booksBasis);
    this.result.replaceChildren(...drawResult(result));
  }

  #report(state, message = "") {
    this.root.dataset.state = state;
    this.root.toggleAttribute("data-loading", state === "running" && !this.#chapter.runner.ready);
    this.result.setAttribute("aria-busy", state === "running"); // a screen reader waits for the end
    say(this.status, message);
    // A disabled button would drop the keyboard's focus.
    this.#button("run").setAttribute("aria-disabled", Boolean(this.#running));
    this.#showButton("stop", Boolean(this.#running));
    this.refresh();
  }

  #showButton(name, isShown) {
    showButton(this.#button(name), isShown, this.#button("run"));
  }

  #button(name) {
    return this.root.querySelector(`button[name=${name}]`);
  }
}

/** How many characters into `listing` the reader has just clicked. */
function caretIn(listing) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!listing.contains(anchorNode)) return 0;
  const before = new Range();
  before.setStart(listing, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}
