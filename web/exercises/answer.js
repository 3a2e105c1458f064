// One exercise's answer or one cell's edit, and the ways to change it. None but `discard` loses any work.
import { combine, isBegun, store as answers } from "./store.js";

export class Answer {
  #seen; // the stored code that the page last showed

  constructor(name, starter, store = answers) {
    this.store = store;
    this.name = name;
    this.starter = starter;
  }

  /**
   * What to show now. An answer that was never begun follows the present edition's starter.
   * `others` starts with the code that passed, once that has been edited.
   */
  read() {
    const saved = this.store.get(this.name);
    this.#seen = saved?.code;
    const isUntouched = !saved || saved.code === saved.starter;
    const code = isUntouched ? this.starter : saved.code;
    return {
      code,
      solved: saved?.solved,
      others: [...new Set([saved?.solved, ...(saved?.others ?? [])])].filter((other) => other !== undefined && other !== code),
      hasNewStarter: isBegun(saved) && (saved.starter ?? this.starter) !== this.starter,
    };
  }

  edit(code) {
    this.#update((saved) => {
      const edited = { ...saved, code, starter: isBegun(saved) ? saved.starter : this.starter };
      // Code that this page has not shown came from another tab, and is kept as another version.
      return saved.code === this.#seen ? edited : combine(edited, saved);
    });
  }

  /** Put other code in the editor, and keep what was there as another version. */
  swap(code) {
    this.#update((saved) => combine({ code, starter: this.starter }, without(saved, code)));
  }

  discard(other) {
    this.#update((saved) => without(saved, other));
  }

  markSolved(code) {
    this.#update((saved) => ({ ...saved, solved: code, starter: saved.code === code ? this.starter : saved.starter }));
  }

  #update(change) {
    this.store.update(this.name, (saved) => change(saved ?? { code: this.starter, starter: this.starter }));
  }
}

const without = (saved, code) => ({ ...saved, others: saved.others?.filter((other) => other !== code) });
