// All the cells of a page, and the Python that runs them. nncourse/cells decides what must run.
import { Runner } from "../runner.js";

const PYTHON = "nncourse.cells.browser";
const PAUSE_MS = 300; // in typing, after which Python reads the code again

export class Chapter {
  cells = [];
  runner = new Runner(`${PYTHON}:warm_up`);
  #ancestors = []; // of each cell, as Python last found them
  #analysed;
  #pause;
  #queue = Promise.resolve();
  #isAltered = false; // whether code has changed Python itself, and not only its own names

  /** Show the saved edits, and mark each output that is not the result of the code now on show. */
  refresh() {
    for (const cell of this.cells) cell.refresh();
    this.#markStale();
    clearTimeout(this.#pause);
    if (this.cells.slice(0, -1).some((cell) => cell.isEdited)) this.#pause = setTimeout(() => this.#analyse(), PAUSE_MS);
  }

  /**
   * Run a cell after those that it needs, and after any earlier run. `onStep(cell, left, printed)`
   * follows the work. Resolves to the last cell that ran and its result: an error ends the run early.
   */
  run(target, { signal, onStep }) {
    const earlier = this.#queue;
    const stopped = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    const finished = Promise.race([earlier, stopped]).then(() => this.#run(target, signal, onStep));
    this.#queue = Promise.allSettled([earlier, finished]).then(() => {});
    return finished;
  }

  async #run(target, signal, onStep) {
    const cells = this.#describe();
    const codes = cells.map(({ code }) => code);
    const args = { cells, target: this.cells.indexOf(target) };
    const isFresh = this.#isAltered;
    let plan = await this.runner.run(`${PYTHON}:plan`, args, { signal, onOutput() {}, isFresh });
    this.#isAltered = false;
    for (;;) {
      signal.throwIfAborted();
      const onOutput = (printed) => onStep(this.cells[plan[0]], plan.length - 1, printed);
      const result = await this.runner.run(`${PYTHON}:advance`, args, { signal, onOutput, isFresh: false }).catch((failure) => {
        this.#isAltered = true;
        throw failure;
      });
      const cell = this.cells[result.index];
      this.#isAltered ||= result.alters_python;
      cells[result.index].seen_to_set = result.seen_to_set;
      cell.ran(result, codes);
      this.#markStale();
      if (cell === target || result.error) return { cell, result };
      plan = result.plan;
    }
  }

  #describe() {
    return this.cells.map((cell) => cell.describe());
  }

  /** An edit may use or define other names than the book's code does. */
  async #analyse() {
    const cells = this.#describe();
    if (this.#analysed === JSON.stringify(cells)) return;
    this.#analysed = JSON.stringify(cells);
    try {
      this.#ancestors = await this.runner.call(`${PYTHON}:ancestors`, { cells });
    } catch (failure) {
      this.#analysed = undefined; // the next edit or run tries again, and a run reports the failure
      console.warn(failure);
    }
    this.#markStale();
  }

  #markStale() {
    this.cells.forEach((cell, index) => {
      const { codes, ancestors } = cell.basis;
      const hasChanged = (i) => this.cells[i].code !== (codes?.[i] ?? this.cells[i].original);
      const hasJoined = (i) => this.cells[i].isEdited && !ancestors.includes(i);
      cell.markStale([index, ...ancestors].some(hasChanged) || (this.#ancestors[index] ?? []).some(hasJoined));
    });
  }
}
