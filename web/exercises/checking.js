// Have Python check an answer, and put whatever happens into words.
import { Interrupted, LIMIT_SECONDS, Runner } from "../runner.js";
import { isBegun, store } from "./store.js";
import { quoted } from "./titles.js";

export const checker = new Runner("nncourse.exercises:names");

/** Resolves to `{state, message, output}`. `uses` names the exercises that this one builds on. */
export async function check(name, source, uses, { signal, onOutput }) {
  const answers = Object.entries(store.all()).filter(([other, answer]) => other !== name && isBegun(answer));
  const earlier = Object.fromEntries(answers.map(([other, { code }]) => [other, code]));
  try {
    const args = { name, source, earlier };
    const { passed, message, output } = await checker.run("nncourse.exercises:check_source", args, { signal, onOutput });
    return { state: passed ? "passed" : "failed", message, output };
  } catch (failure) {
    if (failure instanceof Interrupted) {
      const suspects = uses.filter((used) => used in earlier && earlier[used] !== store.get(used)?.solved);
      const elsewhere = suspects.length ? ` The cause may be in an earlier answer that this one uses: ${quoted(suspects)}.` : "";
      return { state: "stopped", message: `${explain(failure)}${elsewhere}`, output: failure.output };
    }
    if (signal.aborted) return { state: "stopped", message: "Stopped before your code was run." };
    console.warn(failure, failure.cause);
    return { state: "error", message: `${failure.message} Press Check to try again.` };
  }
}

function explain({ why, detail }) {
  return {
    stopped: "Stopped. Your answer is still here. Look for a loop that never ends.",
    time: `Stopped: your code ran for ${LIMIT_SECONDS} seconds. Look for a loop that never ends.`,
    memory: "Stopped: your code used up Python’s memory. Look for a list or an array that never stops growing.",
    broke: `Stopped: Python could not go on after your code (${detail}). Look for a function that calls itself for ever, \
or an assignment to something imported, such as np.maximum = …. The next check starts afresh.`,
  }[why];
}
