// The page's one Python. It starts on the first call, and again on the first call after a failure.

const SILENCE_WHILE_LOADING_MS = 60_000;
const PATIENCE_MS = 15_000;

/** A failure with a message fit for the reader. `cause` holds the technical detail. */
export class PythonFailure extends Error {}

/** The reader's code was cut short while it ran: it was stopped, ran out of time or crashed. */
export class Interrupted extends PythonFailure {}

class Python extends EventTarget {
  #worker = null;
  #started = null;
  #queue = Promise.resolve();
  #waiting = null; // what the worker owes an answer to: {resolve, reject, limit, timer}
  #checkpoint = null; // the demos' state, waiting for the next worker
  #failedToLoad = false;
  ready = false;

  /**
   * Call `target`, a "module:function", with keyword arguments, after any earlier calls.
   * A worker that has died sends no word of it, so after `limit` ms we give up on it.
   */
  call(target, args = {}, limit = PATIENCE_MS) {
    return this.#inTurn(() => this.#send(target, args, limit));
  }

  /**
   * Like `call`, for the reader's own code, which `signal` can stop. Only ending the worker stops a
   * loop, so the demos' state is put aside first. Their calls wait, and go to the next worker.
   */
  run(target, args, { signal, limit, onStart }) {
    return new Promise((resolve, reject) => {
      let isRunning = false;
      signal.addEventListener("abort", () => (isRunning ? this.stop() : reject(signal.reason)));
      this.#inTurn(async () => {
        const checkpoint = await this.#send("nncourse.demos.checkpoint:save").catch((failure) => {
          if (!this.ready) throw failure;
          console.warn(failure.cause); // the demos would start again from their controls
        });
        signal.throwIfAborted();
        isRunning = true;
        onStart();
        try {
          return await this.#send(target, args, limit);
        } catch (failure) {
          if (this.ready) throw failure;
          this.#checkpoint = checkpoint;
          this.#inTurn(() => {}); // start again now, while the reader looks at their code
          throw new Interrupted(failure.message, { cause: failure.cause });
        } finally {
          isRunning = false;
        }
      }).then(resolve, reject);
    });
  }

  /** End the worker, failing whatever it is busy with. */
  stop(failure = new PythonFailure("Python was stopped.")) {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
    this.ready = false;
    this.#settle()?.reject(failure);
  }

  /** Do a job once Python has started and earlier jobs are done. */
  #inTurn(job) {
    const started = (this.#started ??= this.#start());
    started.catch(() => {}); // reported below, when this job's turn comes
    const result = this.#queue.then(async () => {
      await started;
      await (this.#started ??= this.#start()); // an earlier job may have stopped the worker
      return job();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  #send(target, args = {}, limit = PATIENCE_MS) {
    this.#worker.postMessage({ target, arguments: args });
    return this.#answer(limit);
  }

  async #start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message);
    };
    await this.#answer(SILENCE_WHILE_LOADING_MS);
    const state = this.#checkpoint;
    this.#checkpoint = null;
    if (state) {
      await this.#send("nncourse.demos.checkpoint:restore", { state }).catch((failure) => {
        if (!this.#worker) throw failure;
        console.warn(failure.cause);
      });
    }
    this.ready = true;
    if (this.#failedToLoad) this.dispatchEvent(new Event("recovered"));
    this.#failedToLoad = false;
  }

  #answer(limit) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject, limit };
      this.#restartTimer();
    });
  }

  #restartTimer() {
    clearTimeout(this.#waiting.timer);
    this.#waiting.timer = setTimeout(() => this.#fail("no answer"), this.#waiting.limit);
  }

  #settle() {
    const waiting = this.#waiting;
    clearTimeout(waiting?.timer);
    this.#waiting = null;
    return waiting;
  }

  #receive({ progress, result, error, fatal }) {
    if (progress !== undefined) {
      this.#restartTimer();
      this.dispatchEvent(new CustomEvent("progress", { detail: progress }));
    } else if (fatal) {
      this.#fail(error);
    } else if (error) {
      const reason = error.trim().split("\n").pop();
      this.#settle().reject(new PythonFailure(`Something went wrong (${reason}).`, { cause: error }));
    } else {
      this.#settle().resolve(JSON.parse(result));
    }
  }

  #fail(cause) {
    this.#failedToLoad = !this.ready;
    const message = this.ready
      ? "Python stopped answering."
      : "Python could not be loaded. Check your connection, or reload the page in case the course has been updated.";
    this.stop(new PythonFailure(message, { cause }));
  }
}

export const python = new Python();
