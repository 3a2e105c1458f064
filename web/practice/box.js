// What a drill has in a chapter and in homework alike: a question, a box to type in, and a reply.
import { element } from "../exercises/elements.js";
import { python } from "../python.js";

/** Show HTML from our own Python. It never holds what the learner typed. */
export async function typeset(target, html) {
  await window.MathJax?.startup?.promise;
  window.MathJax?.typesetClear?.([target]);
  target.setAttribute("aria-busy", "true"); // or a screen reader would read out the TeX
  target.innerHTML = html;
  await window.MathJax?.typesetPromise?.([target]);
  target.removeAttribute("aria-busy");
}

export class DrillBox {
  #calls = 0;

  constructor(root) {
    this.root = root;
    this.question = root.querySelector(".nn-question");
    this.form = root.querySelector("form");
    this.input = this.form.elements.typed;
    this.result = root.querySelector(".nn-result");
    this.form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** Call a function in nncourse/drills/page.py. Gives nothing if it fails, or is overtaken. */
  async call(name, args) {
    const call = ++this.#calls;
    if (!python.ready) this.say("loading", "Loading Python…");
    try {
      const reply = await python.call(`nncourse.drills.page:${name}`, args);
      if (call === this.#calls) return reply;
    } catch (failure) {
      console.warn(failure, failure.cause);
      if (call === this.#calls) this.say("error", `${failure.message} Press the button to try again.`);
    }
  }

  say(state, text = "") {
    this.result.replaceChildren(...(text ? [element("p", text)] : []));
    this.root.dataset.state = state;
  }

  async reply(state, html) {
    await typeset(this.result, html);
    this.root.dataset.state = state;
  }
}
