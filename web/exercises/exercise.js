// One coding exercise in the page: its editor, its buttons and its results.
import { python } from "../python.js";
import { Answer } from "./answer.js";
import { askToKeepAnswers, offerBackup } from "./backup.js";
import { check, checker } from "./checking.js";
import { NO_EDITOR, UNSAVED, element, say, showButton } from "./elements.js";
import { offerHints, offerSolution, showResultFirst } from "./help.js";
import { store } from "./store.js";
import { withLinks } from "./titles.js";
import { VersionList } from "./versions.js";

const NEW_STARTER = "The starter has changed since you began. Your answer is as you left it. Reset shows the new starter, and can be undone.";

export class ExerciseHost {
  #editor;
  #editorFailed = false;
  #wasEdited = false;
  #code; // what is on show
  #judged; // the code that the result on show is about
  #beforeReset;
  #running; // the AbortController of the check in progress

  constructor(root) {
    this.root = root;
    this.name = root.dataset.exercise;
    this.listing = root.querySelector(".nn-starter pre");
    this.result = root.querySelector(".nn-result");
    this.answer = new Answer(this.name, this.listing.textContent);
    this.versions = new VersionList(root.querySelector(".nn-versions"), this.answer, this.#button("check"));

    this.#button("check").addEventListener("click", () => this.#check());
    this.#button("stop").addEventListener("click", () => this.#running?.abort());
    this.#button("reset").addEventListener("click", () => this.#reset());
    this.#button("undo").addEventListener("click", () => this.#undoReset());
    if (this.#button("hint")) offerHints(this.#button("hint"), [...root.querySelectorAll(".nn-hint")]);
    if (this.#button("solution")) offerSolution(this.#button("solution"), root.querySelector(".nn-solution"));
    offerBackup(root.querySelector(".nn-backup"), this.#button("check"));
    const showProgress = ({ detail }) => root.style.setProperty("--progress", `${Math.round(100 * detail)}%`);
    checker.addEventListener("progress", showProgress);
    python.addEventListener("progress", showProgress); // the checker may be waiting for the demos' download
    store.addEventListener("change", () => this.#refresh());
    this.#refresh();
    root.dataset.state = "ready";
    root.querySelector(".nn-controls").hidden = false;
  }

  /** Put an editor in the listing's place. */
  async openEditor() {
    const module = await import("./editor.js").catch(console.warn);
    this.#editorFailed = !module;
    if (module) {
      const title = this.root.closest(".nn-exercise").querySelector(".nn-box-title").textContent;
      const frame = element("div", "", { className: "nn-editor" });
      this.listing.closest(".nn-starter").replaceWith(frame);
      this.#editor = module.createEditor(frame, {
        code: this.#code,
        attributes: { "aria-label": `Your code for ${title}`, "aria-describedby": `keys-${this.name}` },
        onEdit: (code) => this.#edit(code),
        onRun: () => this.#check(),
      });
    }
    this.#refresh();
  }

  #edit(code) {
    this.answer.edit(code);
    if (this.#wasEdited) return;
    this.#wasEdited = true;
    checker.prepare();
    askToKeepAnswers();
  }

  #refresh() {
    const { code, solved, others, hasNewStarter } = this.answer.read();
    this.#code = code;
    if (this.#editor) this.#editor.show(code);
    else say(this.listing, code);
    this.versions.show(others, solved);
    this.#showButton("undo", code === this.answer.starter && others.includes(this.#beforeReset), "reset");
    this.result.toggleAttribute("data-stale", this.#judged !== undefined && this.#judged !== code);
    const badge = "private" in this.root.dataset ? "✓ Public checks passed" : "✓ Solved";
    say(this.root.querySelector(".nn-badge"), !solved ? "" : solved === code ? badge : `${badge} earlier`);
    const warnings = [store.isUnsaved(this.name) && UNSAVED, hasNewStarter && NEW_STARTER, this.#editorFailed && NO_EDITOR];
    say(this.root.querySelector("[role=alert]"), warnings.filter(Boolean).join(" "));
  }

  async #check() {
    if (this.#running) return;
    const source = this.#code;
    const uses = this.root.dataset.uses.split(" ").filter(Boolean);
    let shown;
    const onOutput = (output) => {
      // Only the first lines are shown meanwhile, or a screen reader would never finish.
      if (!shown && shown !== output) this.#report({ state: "running", message: "Checking…", output });
      shown ||= output;
    };
    this.#running = new AbortController();
    if (checker.ready) this.#report({ state: "waiting", message: "Waiting for Python…" });
    else this.#report({ state: "loading", message: "Loading Python…" });
    const outcome = await check(this.name, source, uses, { signal: this.#running.signal, onOutput });
    this.#running = undefined;
    if (outcome.state === "passed") this.answer.markSolved(source);
    this.#report(outcome, ["passed", "failed"].includes(outcome.state) ? source : undefined);
  }

  #reset() {
    if (this.#code === this.answer.starter) return;
    this.#beforeReset = this.#code;
    this.answer.swap(this.answer.starter);
    this.#remark("Back to the starter. Anything you wrote is kept under “Other versions”.");
  }

  #undoReset() {
    this.answer.swap(this.#beforeReset);
    this.#remark("Your answer is back.");
  }

  #remark(message) {
    if (!this.#running) this.#report({ state: "ready", message });
  }

  #report({ state, message, output }, judged) {
    this.#judged = judged;
    this.root.dataset.state = state;
    // Prose can reflow on a phone, but the checker's indented lines need a fixed-width font.
    const paragraphs = message.split("\n\n").map((text) => {
      const paragraph = element(/^ {2}/m.test(text) ? "pre" : "p", "");
      paragraph.append(...withLinks(text));
      return paragraph;
    });
    const printed = output ? [element("p", "Your code printed:"), element("pre", output, { className: "nn-output", tabIndex: 0 })] : [];
    this.result.replaceChildren(...paragraphs, ...printed);
    showResultFirst(this.result);
    // A disabled button would drop the keyboard's focus.
    this.#button("check").setAttribute("aria-disabled", Boolean(this.#running));
    this.#showButton("stop", Boolean(this.#running), "check");
    this.#refresh();
  }

  #showButton(name, isShown, heir) {
    showButton(this.#button(name), isShown, this.#button(heir));
  }

  #button(name) {
    return this.root.querySelector(`button[name=${name}]`);
  }
}
