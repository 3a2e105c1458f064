// What the learner has done in quick checks and drills. docs/answers.md describes the format.
import { attempt } from "../exercises/store.js";

const PREFIX = "nncourse/practice/1/";

export const isRecord = (value) => value instanceof Object && !Array.isArray(value);

/** Fires "change" whenever a record may have changed, in this tab or another. */
class Records extends EventTarget {
  #unsaved = new Map(); // what the browser refused, which lasts as long as the page

  constructor() {
    super();
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.#announce());
  }

  get(key) {
    const record = this.#unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)));
    return isRecord(record) ? record : {};
  }

  /** Set some of a record's fields, and keep the others. */
  update(key, fields) {
    this.#unsaved.set(key, { ...this.get(key), ...fields });
    attempt(() => {
      localStorage.setItem(PREFIX + key, JSON.stringify(this.get(key)));
      this.#unsaved.delete(key);
    });
    this.#announce();
  }

  /** Take in a record from a file. What is here stays, and so does the better score. */
  merge(key, theirs) {
    const ours = this.get(key);
    const merged = ours.typed === "" ? { ...ours, ...theirs } : { ...theirs, ...ours };
    this.update(key, theirs.right > (ours.right ?? 0) ? { ...merged, right: theirs.right } : merged);
  }

  all() {
    const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    const keys = [...stored.map((key) => key.slice(PREFIX.length)), ...this.#unsaved.keys()];
    return Object.fromEntries(keys.sort().map((key) => [key, this.get(key)]));
  }

  isUnsaved(key) {
    return this.#unsaved.has(key);
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const records = new Records();
