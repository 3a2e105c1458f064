// The learner's answers as one program: show it, download it, train it and pass on its weights.
import { saveFile } from "../nncourse/demos/files.js";
import { element, say } from "./exercises/elements.js";
import { isBegun, store } from "./exercises/store.js";
import { keep, recall } from "./memory.js";
import { Interrupted, LIMIT_SECONDS, Runner } from "./runner.js";

const PACKAGE = "nncourse.exercises.program";
const STOPPED = {
  stopped: "Stopped.",
  time: `Stopped after ${LIMIT_SECONDS} seconds. Use fewer epochs or units, or download the program and run it yourself.`,
  memory: "Stopped: the program used up Python’s memory. Use fewer units.",
  broke: "Stopped: Python could not go on after your code.",
};

export class ProgramHost {
  #runner = new Runner(`${PACKAGE}.assembly:warm_up`);
  #running; // the AbortController of the work in progress
  #settings;
  #listing;

  constructor(root) {
    this.root = root;
    this.result = root.querySelector(".nn-result");
    this.output = root.querySelector(".nn-output");
    this.#settings = recall("program settings") ?? root.querySelector(".nn-program-settings").textContent;

    this.#button("train").addEventListener("click", () => this.#work((program) => this.#train(program)));
    this.#button("show").addEventListener("click", () => this.#work((program) => this.#show(program)));
    this.#button("download").addEventListener("click", () => this.#work((program) => this.#download(program)));
    this.#button("stop").addEventListener("click", () => this.#running?.abort());
    store.addEventListener("change", () => this.#showStored());
    this.#showStored();
    this.#offerSettings().catch(console.warn); // without an editor, the usual settings still run
    root.dataset.state = "ready";
    root.querySelector(".nn-actions").hidden = false;
    if (!navigator.connection?.saveData) this.#runner.prepare();
  }

  async #offerSettings() {
    const { createEditor } = await import("./exercises/editor.js");
    const frame = element("div", "", { className: "nn-editor" });
    this.root.querySelector(".nn-program-settings").replaceWith(frame);
    createEditor(frame, {
      code: this.#settings,
      attributes: { "aria-label": "Settings for your program. Once you type, press Escape and then Tab to leave" },
      onEdit: (code) => keep("program settings", (this.#settings = code)),
      onRun: () => this.#button("train").click(),
    });
  }

  /** What the saved answers suggest. Assembling the program checks them again. */
  #showStored() {
    for (const row of this.root.querySelectorAll("[data-part]")) {
      const answer = store.get(row.dataset.part);
      const isOwn = isBegun(answer) && answer.code === answer.solved;
      this.#showPart(row, isOwn, isBegun(answer) ? "not passed yet" : "the course's");
    }
  }

  #showPart(row, isOwn, whose) {
    say(row.lastElementChild, isOwn ? "✓ yours" : whose);
  }

  /** Assemble the program from the answers as they are now, and then `use` it. */
  async #work(use) {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    this.#report("running", this.#runner.ready ? "Checking your answers…" : "Loading Python…");
    let outcome;
    try {
      outcome = await use(await this.#assemble(signal));
    } catch (failure) {
      if (failure instanceof Interrupted || signal.aborted) {
        outcome = ["stopped", failure.advice ?? STOPPED[failure.why ?? "stopped"]];
      } else {
        console.warn(failure, failure.cause);
        outcome = ["error", `${failure.message} Press the button to try again.`];
      }
    }
    this.#running = undefined;
    this.#report(...outcome);
  }

  async #assemble(signal) {
    const begun = Object.entries(store.all()).filter(([, answer]) => isBegun(answer));
    const answers = Object.fromEntries(begun.map(([name, { code }]) => [name, code]));
    const args = { answers, settings: this.#settings, solutions: this.root.dataset.solutions === "true" };
    const onOutput = () => say(this.result, "Checking your answers…");
    const program = await this.#runner.run(`${PACKAGE}:assemble`, args, { signal, onOutput }).catch((failure) => {
      if (failure instanceof Interrupted) {
        failure.advice = "Stopped while checking your answers. If this keeps happening, check those that have not passed, and look for a loop that never ends.";
      }
      throw failure;
    });
    for (const { name, is_own: isOwn, whose } of program.parts) {
      const row = this.root.querySelector(`[data-part="${name}"]`);
      if (row) this.#showPart(row, isOwn, whose);
    }
    this.#listing?.show(program.listing);
    return program;
  }

  async #show(program) {
    const { createEditor } = await import("./exercises/editor.js");
    const frame = this.root.querySelector(".nn-program-listing");
    frame.hidden = false;
    this.#listing ??= createEditor(frame, {
      code: program.listing,
      attributes: { "aria-label": "Your program" },
      isReadOnly: true,
      onEdit: () => {},
      onRun: () => this.#button("train").click(),
    });
    return ["ready", `Here is your program. ${share(program)}`];
  }

  #download(program) {
    saveFile("my_network.py", program.text);
    return ["ready", `Saved as my_network.py. ${share(program)}`];
  }

  async #train(program) {
    const onOutput = (output) => this.#print(output);
    const options = { signal: this.#running.signal, onOutput };
    say(this.result, "Training…");
    const { weights, error, output } = await this.#runner.run(`${PACKAGE}.training:train_in_page`, { text: program.text }, options);
    this.#print(output);
    if (error) return ["failed", error];

    // The demo takes these weights just as it takes the file that the downloaded program saves.
    const chooser = document.querySelector("[data-demo] [type=file]");
    const transfer = new DataTransfer();
    transfer.items.add(new File([weights], "my_weights.json"));
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event("change"));
    return ["passed", `Trained. ${share(program)} Now draw a digit below.`];
  }

  #print(output) {
    say(this.output, output);
    this.output.hidden = !output;
    this.output.scrollTop = this.output.scrollHeight;
  }

  #report(state, message) {
    this.root.dataset.state = state;
    say(this.result, message);
    const stop = this.#button("stop");
    if (!this.#running && stop === document.activeElement) this.#button("train").focus();
    stop.hidden = !this.#running;
    // A disabled button would drop the keyboard's focus.
    for (const name of ["train", "show", "download"]) {
      this.#button(name).setAttribute("aria-disabled", Boolean(this.#running));
    }
  }

  #button(name) {
    return this.root.querySelector(`button[name=${name}]`);
  }
}

function share({ parts }) {
  return `You wrote ${parts.filter((part) => part.is_own).length} of its ${parts.length} parts.`;
}
