// An assignment's drills. The student's name picks the numbers, and only marking judges an answer.
import { askToKeepAnswers } from "../exercises/backup.js";
import { DrillBox, typeset } from "./box.js";
import { records } from "./records.js";

const OTHER_NUMBERS = "<p>You gave this answer to other numbers. Work it out again, and change it.</p>";
const UNSAVED = "<p>This browser cannot save it, so download your answers before you leave.</p>";

const form = document.querySelector("[data-student]");
const assignment = form?.dataset.student;

class HomeworkDrill extends DrillBox {
  #shown; // {student, stamp}: whose question is on show, and which

  constructor(root) {
    super(root);
    this.name = root.dataset.homeworkDrill;
    this.key = `homework/${document.querySelector("[data-hand-in]").dataset.handIn}/${this.name}`;
    this.form.addEventListener("submit", () => this.show(this.#shown.student));
    this.input.addEventListener("input", () => {
      records.update(this.key, { assignment, drill: this.name, ...this.#shown, typed: this.input.value });
      askToKeepAnswers();
      this.say("static");
    });
    this.input.addEventListener("change", () => this.show(this.#shown.student));
    records.addEventListener("change", () => this.#showTyped());
    this.#showTyped();
  }

  async show(student) {
    const reply = await this.call("homework", { assignment, student, name: this.name, typed: this.input.value });
    if (!reply) return;
    if (reply.stamp !== this.#shown?.stamp) await typeset(this.question, reply.text);
    this.#shown = { student, stamp: reply.stamp };
    this.form.hidden = !reply.stamp;
    const { typed, stamp } = records.get(this.key);
    const isStale = typed && reply.stamp && stamp !== reply.stamp;
    await this.reply("static", (isStale ? OTHER_NUMBERS : reply.message) + (records.isUnsaved(this.key) ? UNSAVED : ""));
  }

  #showTyped() {
    const { typed = "" } = records.get(this.key);
    if (this.input.value !== typed) this.input.value = typed;
  }
}

/** The assignment's drills, if the page has any. */
export const homeworkDrills = [...document.querySelectorAll("[data-homework-drill]")].map((root) => new HomeworkDrill(root));

if (form) {
  const input = form.elements.student;
  let student = "";

  function follow() {
    student = input.value = records.get("student").name ?? "";
    for (const drill of homeworkDrills) drill.show(student);
  }
  const isBehind = () => (records.get("student").name ?? "") !== student;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    student = input.value.trim();
    records.update("student", { name: student });
    follow();
  });
  records.addEventListener("change", () => isBehind() && follow()); // after an import, or in another tab
  if (isBehind()) follow();
}
