// A Python in a worker. It starts on the first call, and again on the first call after a failure.

// A worker that has died sends no word of it. One that is alive answers at once that it is busy,
// however slow the device, and is then given far longer than any job needs.
const MOST_SILENT_SECONDS = 60;
const MOST_BUSY_SECONDS = 600;

const NOT_LOADED = "Python could not be loaded. Check your connection, or reload the page in case the course has been updated.";

/** A failure with a message fit for the reader. `cause` holds the technical detail. */
export class PythonFailure extends Error {}

/** The last line of a traceback. */
export const lastLine = (error) => error.trim().split("\n").pop();

// Workers start one after another, so that each finds the files that the last one fetched.
let lastStart = Promise.resolve();

/** Fires "progress" while it loads, and "recovered" when it loads after failing to. */
export class Python extends EventTarget {
  #worker = null;
  #started = null;
  #queue = Promise.resolve();
  #job = null; // what the worker owes an answer to
  #failedToLoad = false;
  ready = false;

  /** Call `target`, a "module:function", with keyword arguments, after any earlier calls. */
  async call(target, args = {}) {
    const { result, error } = await this.inTurn(() => this.send({ job: "call", target, args }));
    if (error === undefined) return result;
    throw new PythonFailure(`Something went wrong (${lastLine(error)}).`, { cause: error });
  }

  /** End the worker, failing whatever it is busy with. */
  stop(failure = new PythonFailure("Python was stopped.")) {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
    this.ready = false;
    this.#finishJob()?.reject(failure);
  }

  /** Call `work` once Python has started and earlier work is done. */
  inTurn(work) {
    const started = (this.#started ??= this.#start());
    started.catch(() => {}); // reported below, when this work's turn comes
    const result = this.#queue.then(async () => {
      await started;
      await (this.#started ??= this.#start()); // earlier work may have stopped the worker
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Give the worker a job, in turn. `onNews` hears each message up to its reply: see worker.js. */
  send(message, onNews = () => {}) {
    return new Promise((resolve, reject) => {
      const timer = setInterval(() => this.#tick(), 1000);
      this.#job = { resolve, reject, onNews, timer, silentSeconds: 0, isBusy: false };
      this.#worker.postMessage(message);
    });
  }

  /** The jobs that make a new worker ready. */
  get firstJobs() {
    return [{ job: "start" }];
  }

  #start() {
    const started = lastStart.then(async () => {
      try {
        this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        this.#worker.onmessage = ({ data, target }) => target === this.#worker && this.#receive(data);
        this.#worker.onerror = (event) => {
          event.preventDefault();
          this.#giveUp(event.message);
        };
        for (const job of this.firstJobs) {
          const { error } = await this.send(job);
          if (error !== undefined) throw error;
        }
      } catch (error) {
        this.stop();
        this.#failedToLoad = true;
        throw new PythonFailure(NOT_LOADED, { cause: error.cause ?? error });
      }
      this.ready = true;
      if (this.#failedToLoad) this.dispatchEvent(new Event("recovered"));
      this.#failedToLoad = false;
    });
    lastStart = started.catch(() => {});
    return started;
  }

  #receive(message) {
    if (!this.#job) return;
    if ("result" in message || "error" in message) {
      this.#finishJob().resolve(message);
      if (message.isSpent) this.stop();
      return;
    }
    if ("progress" in message) this.dispatchEvent(new CustomEvent("progress", { detail: message.progress }));
    this.#job.isBusy = message.isBusy ?? this.#job.isBusy;
    this.#job.silentSeconds = 0;
    this.#job.onNews(message);
  }

  // Counting ticks leaves out any time for which the device was asleep, and its workers with it.
  #tick() {
    const limit = this.#job.isBusy ? MOST_BUSY_SECONDS : MOST_SILENT_SECONDS;
    if (++this.#job.silentSeconds >= limit) this.#giveUp("no answer");
  }

  #finishJob() {
    const job = this.#job;
    clearInterval(job?.timer);
    this.#job = null;
    return job;
  }

  #giveUp(cause) {
    this.stop(new PythonFailure("Python stopped answering.", { cause }));
  }
}

/** The Python that the page's demos share. The reader's code never runs in it. */
export const python = new Python();
