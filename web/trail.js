// How to make a demo again in another Python, as it stands now.
import { python } from "./python.js";

const SAVE_AFTER_MS = 1000;

/**
 * A page that is closing cannot wait for Python. So we ask for the demo's `state` now and then, and
 * note the `events` since. Until there is a state, the demo starts from its controls' `values`.
 */
export class Trail {
  #isSaving = false;
  #isClosed = false;

  constructor(name, { values = {}, state = "", events = [] } = {}) {
    Object.assign(this, { name, values, state, events });
  }

  get isEmpty() {
    return !this.state && !this.events.length && !Object.keys(this.values).length;
  }

  /** Note events that are on their way to Python. */
  add(events) {
    this.events.push(...events);
  }

  /** Swap the events for the state that they led to, soon, so that there are few to repeat. */
  shorten() {
    if (this.#isSaving || !this.events.length) return;
    this.#isSaving = true;
    setTimeout(() => this.#save().finally(() => (this.#isSaving = false)), SAVE_AFTER_MS);
  }

  /** Stop following the demo, which has failed or has been replaced. */
  close() {
    this.#isClosed = true;
  }

  async #save() {
    if (this.#isClosed || !python.ready) return;
    const count = this.events.length; // Python answers in turn, so it will have had just these
    const saving = python.call("nncourse.demos.browser:save", { name: this.name });
    const state = await saving.catch(console.warn);
    if (!state) return; // it is too large, and the events will have to do
    this.state = state;
    this.events.splice(0, count);
  }
}
