// A drill in a chapter. A seed stands for the question, which Python draws and judges.
import { say } from "../exercises/elements.js";
import { DrillBox, typeset } from "./box.js";
import { records } from "./records.js";

const freshSeed = () => 1 + Math.floor(Math.random() * 2 ** 30);

export class Drill extends DrillBox {
  #seed = 0; // of the question on show. The page is built with that of seed 0
  #counts = true; // until it has been solved, or its working seen

  constructor(root) {
    super(root);
    this.name = root.dataset.drill;
    this.key = `drill/${this.name}`;
    this.working = root.querySelector(".nn-working");
    this.form.addEventListener("submit", () => this.#check());
    this.form.elements.fresh.addEventListener("click", () => this.#draw(freshSeed()));
    this.input.addEventListener("input", () => root.dataset.state !== "loading" && this.say("static"));
    this.working.firstElementChild.addEventListener("click", () => this.#useUp());
    records.addEventListener("change", () => this.#showScore());
    this.#showScore();
    this.form.hidden = false;

    // Someone who comes back gets the question that they left unanswered, or else a new one.
    const approach = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      approach.disconnect();
      const { seed } = records.get(this.key);
      if (seed && this.#seed === 0) this.#draw(seed, true);
    }, { rootMargin: "100% 0px" });
    if (!navigator.connection?.saveData) approach.observe(root); // Python is a large download
  }

  async #draw(seed, isUnasked = false) {
    const drawn = await this.call("question", { name: this.name, seed });
    if (!drawn) return;
    if (isUnasked && this.input.value) return this.say("static"); // they have begun the one on show
    this.#seed = seed;
    this.#counts = true;
    records.update(this.key, { seed });
    this.working.open = false;
    this.input.value = "";
    await Promise.all([
      typeset(this.question, drawn.text),
      typeset(this.form.querySelector(".nn-advice"), drawn.advice),
      typeset(this.working.lastElementChild, drawn.working),
    ]);
    this.say("static");
  }

  async #check() {
    const reply = await this.call("check", { name: this.name, seed: this.#seed, typed: this.input.value });
    if (!reply) return;
    let { message } = reply;
    if (reply.passed) {
      if (this.#counts) records.update(this.key, { right: (records.get(this.key).right ?? 0) + 1 });
      else message += "<p>Try new numbers, without the working, to add to your score.</p>";
      this.#useUp();
    }
    await this.reply(reply.passed ? "passed" : "failed", message);
  }

  #useUp() {
    this.#counts = false;
    records.update(this.key, { seed: freshSeed() });
  }

  #showScore() {
    const { right } = records.get(this.key);
    say(this.root.querySelector(".nn-badge"), right ? `✓ ${right} solved` : "");
  }
}
