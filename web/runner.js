// A Python of its own for the reader's code, which can be stopped and always comes back sound.
import { Python, lastLine } from "./python.js";

export const LIMIT_SECONDS = 60;

/**
 * The reader's code gave no result. `why` is "stopped", "time", "memory" or "broke" (Python crashed,
 * or the course's code raised `detail` afterwards). `output` is what had been printed.
 */
export class Interrupted extends Error {
  constructor(why, output, detail) {
    super(why);
    Object.assign(this, { why, output, detail });
  }
}

export class Runner extends Python {
  #warmUp;

  /** `warmUp`, a "module:function", loads whatever every run will need. */
  constructor(warmUp) {
    super();
    this.#warmUp = warmUp;
  }

  get firstJobs() {
    return [...super.firstJobs, { job: "call", target: this.#warmUp, args: {} }, { job: "snapshot" }];
  }

  /** Start Python now if need be, so that the next run does not wait. That run reports any failure. */
  prepare() {
    this.inTurn(() => {}).catch(() => {});
  }

  /**
   * Like `call`, for a function that runs the reader's code. `signal` stops it, or takes it out of
   * the queue. `onOutput(text)` is called as it starts, and every second with all that it has printed.
   * It finds Python just as `warmUp` left it, unless `isFresh` is false: then it carries on from the
   * last run, provided that `ready` has stayed true since.
   */
  run(target, args, { signal, onOutput, isFresh = true }) {
    return new Promise((resolve, reject) => {
      const leaveQueue = () => reject(signal.reason);
      signal.addEventListener("abort", leaveQueue);
      this.inTurn(() => {
        signal.throwIfAborted();
        signal.removeEventListener("abort", leaveQueue);
        onOutput("");
        return this.#supervise({ job: "run", target, args, isFresh }, signal, onOutput);
      }).then(resolve, reject);
    });
  }

  async #supervise(job, signal, onOutput) {
    let output = "";
    let seconds = 0;
    // Only ending the worker can stop a loop.
    const interrupt = (why) => this.stop(new Interrupted(why, output));
    const onAbort = () => interrupt("stopped");
    const timer = setInterval(() => (++seconds < LIMIT_SECONDS ? onOutput(output) : interrupt("time")), 1000);
    signal.addEventListener("abort", onAbort);
    try {
      const { result, error } = await this.send(job, ({ printed }) => (output = printed ?? output));
      if (error === undefined) return result;
      throw new Interrupted(error === "MemoryError" ? "memory" : "broke", output, lastLine(error));
    } finally {
      clearInterval(timer);
      signal.removeEventListener("abort", onAbort);
      this.prepare(); // while the reader looks at their code
    }
  }
}
