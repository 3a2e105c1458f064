// Have Python check an answer, and put whatever happens into words.
import { Interrupted, python } from "../python.js";
import { isBegun, store } from "./store.js";

const LIMIT_MS = 60_000;

/** Resolves to `{state, message, output}`. `uses` names the exercises that this one builds on. */
export async function check(name, source, uses, { signal, onStart }) {
  const answers = uses.map((used) => [used, store.get(used)]).filter(([, answer]) => isBegun(answer));
  const earlier = Object.fromEntries(answers.map(([used, { code }]) => [used, code]));
  try {
    const options = { signal, onStart, limit: LIMIT_MS };
    const { passed, ...words } = await python.run("nncourse.exercises:check_source", { name, source, earlier }, options);
    return { state: passed ? "passed" : "failed", ...words };
  } catch (failure) {
    if (failure instanceof Interrupted) {
      const suspects = answers.filter(([, { code, solved }]) => code !== solved).map(([used]) => used);
      return { state: "stopped", message: whyStopped(signal.aborted, suspects) };
    }
    if (signal.aborted) return { state: "stopped", message: "Stopped before your code was run." };
    console.warn(failure, failure.cause);
    return { state: "error", message: `${failure.message} Press Check to try again.` };
  }
}

function whyStopped(wasAsked, suspects) {
  const what = wasAsked ? "Stopped." : `Stopped: your code crashed Python or ran for ${LIMIT_MS / 1000} seconds.`;
  const elsewhere = suspects.length ? ` It may be in an earlier answer that this one uses: ${suspects.join(", ")}.` : "";
  return `${what} Your answer is still here. Look for a loop that never ends.${elsewhere}`;
}
