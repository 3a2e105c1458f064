// A code cell that the reader cannot change, because it is folded or needs matplotlib.
import { element, say } from "../exercises/elements.js";

const STALE = "This shows the book’s version. It does not follow your edit above.";

export class Cell {
  #seen; // names that Python has seen some code set, which it could not foresee

  constructor(root) {
    this.root = root;
    this.listing = root.querySelector(".cell_input pre");
    this.code = this.original = this.listing.textContent.trimEnd();
    this.bookOutput = root.querySelector(".cell_output");
    this.booksBasis = { ancestors: root.dataset.needs.split(" ").filter(Boolean).map(Number) };
    /** What the output on show came from: the cells that it used, and every cell's code unless it is the book's. */
    this.basis = this.booksBasis;
    this.note = element("p", "", { className: "nn-stale", hidden: true });
    this.bookOutput?.before(this.note);
  }

  get isEdited() {
    return this.code !== this.original;
  }

  refresh() {}

  describe() {
    const { code, original } = this;
    return { code, original, can_run: !("bookOnly" in this.root.dataset), seen_to_set: this.#seen?.code === code ? this.#seen.names : [] };
  }

  ran(result, codes) {
    this.#seen = { code: codes[result.index], names: result.seen_to_set };
  }

  markStale(isStale, message = STALE) {
    this.root.toggleAttribute("data-stale", isStale);
    this.note.hidden = !isStale;
    say(this.note, isStale ? message : "");
  }
}
