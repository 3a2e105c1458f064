// The learner's answers and edits to cells, kept in the browser. docs/answers.md describes the format.

export const VERSION = 1;

const isText = (value) => typeof value === "string";

export const isAnswer = (value) =>
  isText(value?.code) &&
  [value.starter, value.solved].every((field) => field === undefined || isText(field)) &&
  (value.others === undefined || (Array.isArray(value.others) && value.others.every(isText)));

/** Whether an answer holds any of the learner's own work. */
export const isBegun = (answer) => Boolean(answer?.code.trim()) && answer.code !== answer.starter;

/** `answer`, with everything in `rival` that it lacks. Different code is kept among its others. */
export function combine(answer, rival) {
  const others = new Set([...(answer.others ?? []), ...(rival?.others ?? [])]);
  if (isBegun(rival) && rival.code !== answer.code) others.add(rival.code);
  const solved = answer.solved ?? rival?.solved;
  if (rival?.solved && ![answer.code, solved].includes(rival.solved)) others.add(rival.solved);
  return { ...rival, ...answer, others: [...others] };
}

/** Reading gives `otherwise` where the browser blocks storage. */
export function attempt(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

const storedKeys = () => attempt(() => Object.keys(localStorage), []);

function stored(key) {
  const text = attempt(() => localStorage.getItem(key), null);
  if (text === null) return undefined;
  const answer = attempt(() => JSON.parse(text));
  // Damaged text may still hold the learner's code, so it is offered as another version.
  return isAnswer(answer) ? answer : { code: "", starter: "", others: [text] };
}

/** Fires "change" whenever an answer may have changed, in this tab or another. */
class Store extends EventTarget {
  #family;
  #prefix;
  #unsaved = new Map(); // what the browser refused: {answer, base: the stored code at the time}
  #isExported = true;
  isBlocked = attempt(() => !localStorage, true);

  constructor(family) {
    super();
    this.#family = family;
    this.#prefix = `${family}${VERSION}/`; // another version's keys are never written
    // A page that comes back from the browser's history has missed its storage events.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.#announce());
    window.addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size && !this.#isExported) event.preventDefault();
    });
  }

  get(name) {
    const saved = stored(this.#prefix + name);
    if (!this.#unsaved.has(name)) return saved;
    const { answer, base } = this.#unsaved.get(name);
    return saved?.code === base ? answer : combine(answer, saved);
  }

  /** Replace an answer with `change(answer)`. If that cannot be saved, it lasts as long as the page. */
  update(name, change) {
    this.#unsaved.set(name, { answer: change(this.get(name)), base: stored(this.#prefix + name)?.code });
    this.#isExported = false;
    for (const waiting of this.#unsaved.keys()) {
      attempt(() => {
        localStorage.setItem(this.#prefix + waiting, JSON.stringify(this.get(waiting)));
        this.#unsaved.delete(waiting);
      });
    }
    this.#announce();
  }

  /** Every answer by name, including those to exercises that this edition does not have. */
  all() {
    const names = storedKeys().filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    return Object.fromEntries([...names, ...this.#unsaved.keys()].sort().map((name) => [name, this.get(name)]));
  }

  /** Note that every answer is now in a file, so that the page may be left without a warning. */
  markExported() {
    this.#isExported = true;
    this.#announce();
  }

  isUnsaved(name) {
    return this.#unsaved.has(name);
  }

  get isFailing() {
    return this.isBlocked || this.#unsaved.size > 0;
  }

  get hasNewerAnswers() {
    return storedKeys().some((key) => key.startsWith(this.#family) && parseInt(key.slice(this.#family.length)) > VERSION);
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const store = new Store("nncourse/answers/");
export const edits = new Store("nncourse/cells/");
