// The fold that lists an answer's other versions: the one that passed, and those from before a
// reset, a file or another tab.
import { element } from "./elements.js";

export class VersionList {
  #shown;

  /** `heir` takes the keyboard's focus when the list's last button goes. */
  constructor(fold, answer, heir, title = "Other versions of your answer") {
    Object.assign(this, { fold, answer, heir, title });
  }

  show(others, solved) {
    const contents = JSON.stringify([others, solved]);
    if (this.#shown === contents) return;
    this.#shown = contents;
    const [summary, list] = this.fold.children;
    if (list.contains(document.activeElement)) (others.length ? summary : this.heir).focus();
    this.fold.hidden = !others.length;
    summary.textContent = `${this.title} (${others.length})`;
    list.replaceChildren(...others.flatMap((code) => [element("pre", code), this.#actions(code, code === solved)]));
  }

  #actions(code, hasPassed) {
    const discard = () => confirm("Delete this version for good?") && this.answer.discard(code);
    const row = element("p", "", { className: "nn-actions" });
    row.append(
      element("button", "Use this version", { type: "button", onclick: () => this.answer.swap(code) }),
      hasPassed
        ? element("span", "✓ This version passed", { className: "nn-passed" })
        : element("button", "Delete", { type: "button", onclick: discard }),
    );
    return row;
  }
}
