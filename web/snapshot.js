// Puts Python back as it was, in milliseconds, whatever the reader's code has done to it.
//
// Every Python object lives in one block of WebAssembly memory, so copying the block back undoes
// everything at once. Files and compiled libraries live outside it: if those change, or the block
// has swollen (it cannot shrink), the snapshot is spoilt and the page starts a new worker.

const PAGE_BYTES = 2 ** 16;
const MOST_BYTES = 2 ** 30; // a phone would close the whole tab long before WebAssembly's own limit
const MOST_IDLE_BYTES = 2 ** 28;
const STANDARD_STREAMS = 3; // input, output and error

export class Snapshot {
  #module;
  #ignoredFile;
  #memory;
  #surroundings;
  #wasRefused = false;

  /** Also limits Python's memory. The worker itself may write `ignoredFile` later. */
  constructor(pyodide, ignoredFile) {
    this.#module = pyodide._module;
    this.#ignoredFile = ignoredFile;
    this.#memory = this.#module.HEAPU8.slice();
    this.#surroundings = this.#describeSurroundings();

    const { memory } = this.#module;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      try {
        if (this.#size + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("too much memory");
        return grow(pages);
      } catch (error) {
        this.#wasRefused = true;
        throw error; // Python sees a MemoryError
      }
    };
  }

  restore() {
    const { FS, HEAPU8 } = this.#module;
    HEAPU8.set(this.#memory);
    for (const leftOpen of FS.streams.slice(STANDARD_STREAMS)) {
      if (leftOpen) FS.close(leftOpen);
    }
    this.#wasRefused = false;
  }

  get isSpoilt() {
    return this.#size > MOST_IDLE_BYTES || this.#describeSurroundings() !== this.#surroundings;
  }

  /** Whether memory filled up. One huge array that was refused leaves Python well able to say so. */
  get ranOutOfMemory() {
    return this.#wasRefused && this.#size > MOST_IDLE_BYTES;
  }

  get #size() {
    return this.#module.HEAPU8.length;
  }

  #describeSurroundings() {
    const { FS, LDSO } = this.#module;
    const files = [];
    const visit = (node, path) => {
      if (path === this.#ignoredFile || path === "/dev") return;
      if (!FS.isDir(node.mode)) files.push([path, node.mode, node.usedBytes, node.mtime]);
      else {
        files.push([path, node.mode]);
        for (const [name, child] of Object.entries(node.contents ?? {})) visit(child, `${path}/${name}`);
      }
    };
    visit(FS.root, "");
    const streams = FS.streams.slice(0, STANDARD_STREAMS).map((stream) => stream?.path);
    return JSON.stringify([files, streams, FS.cwd(), Object.keys(LDSO.loadedLibsByName)]);
  }
}
