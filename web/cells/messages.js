// What a cell says about a run.
import { element } from "../exercises/elements.js";
import { Interrupted, LIMIT_SECONDS } from "../runner.js";

/** `left` counts the earlier cells that have not finished. */
export function progress(left) {
  if (!left) return "Running…";
  return `First running ${left === 1 ? "an earlier cell" : `${left} earlier cells`} that this one needs…`;
}

export function needsEarlier(cell, verdict) {
  const link = cell.root.id && element("a", "an earlier cell", { href: `#${cell.root.id}` });
  return ["This cell needs ", link || "a folded cell above", `, which ${verdict}.`];
}

/** Why a run gave no result. */
export function explain(failure, signal) {
  if (failure instanceof Interrupted) {
    return {
      stopped: "Stopped. Your code is still here. Look for a loop that never ends.",
      time: `Stopped: the code ran for ${LIMIT_SECONDS} seconds. Look for a loop that never ends, or give it less to do.`,
      memory: "Stopped: the code used up Python’s memory. Look for a list or an array that is too large.",
      broke: `Stopped: Python could not go on after the code (${failure.detail}). The next run starts afresh.`,
    }[failure.why];
  }
  if (signal.aborted) return "Stopped before the code was run.";
  console.warn(failure, failure.cause);
  return `${failure.message} Press Run to try again.`;
}
