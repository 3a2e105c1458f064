// Runs Python off the page's thread. python.js sends it one job at a time, and it replies with:
//   {progress}        how much of Python has arrived
//   {isBusy}          whether it is computing, and so may be silent for a long time
//   {printed}         what the reader's code has printed so far
//   {result}/{error}  the end of a job. With `isSpent`, this worker must not be given another.
import { download, downloadModule, downloadRareModules, folder } from "./downloads.js";
import { Snapshot } from "./snapshot.js";
import source from "./worker.py" with { type: "text" };

const RARE_ARCHIVE = "/lib/rare.zip";
const python = {}; // the functions in worker.py
let pyodide;
let snapshot;

async function startInterpreter() {
  // Pyodide waits for ever if one of its own downloads fails, so we fetch them and hand them over.
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const [{ loadPyodide }, { default: createPyodideModule }, ...files] = await Promise.all([
    downloadModule("pyodide.mjs"),
    downloadModule("pyodide.asm.mjs"),
    ...names.map((name) => download(name)),
  ]);
  const network = self.fetch;
  self.fetch = async (url) => {
    const file = files[names.indexOf(String(url).split("/").pop())];
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  postMessage({ isBusy: true });
  // With no `jsglobals`, `import js` reaches nothing that a snapshot would fail to put back.
  pyodide = await loadPyodide({ indexURL: folder.href, createPyodideModule, jsglobals: {}, stdin: () => null });
  postMessage({ isBusy: false });
  self.fetch = network;
}

function fetchRareArchive() {
  const bytes = downloadRareModules();
  if (bytes) pyodide.FS.writeFile(RARE_ARCHIVE, bytes);
  return bytes && RARE_ARCHIVE;
}

const jobs = {
  async start() {
    const downloads = [download("numpy.zip"), download("nncourse.zip", import.meta.url)];
    const [, ...archives] = await Promise.all([startInterpreter(), ...downloads]);
    postMessage({ isBusy: true });
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
    const globals = pyodide.toPy({});
    pyodide.runPython(source, { globals, filename: "worker.py" });
    // Looked up once: a proxy made after the snapshot would point at nothing after a rewind.
    for (const name of ["start", "call", "run", "reseed"]) python[name] = globals.get(name);
    python.start(fetchRareArchive);
  },

  call({ target, args }) {
    return JSON.parse(python.call(target, JSON.stringify(args)));
  },

  snapshot() {
    snapshot = new Snapshot(pyodide, RARE_ARCHIVE);
  },

  run({ target, args, isFresh }) {
    if (isFresh) {
      snapshot.restore();
      python.reseed();
    }
    return JSON.parse(python.run(target, JSON.stringify(args), (printed) => postMessage({ printed })));
  },
};

self.onmessage = async ({ data }) => {
  postMessage({ isBusy: data.job !== "start" });
  let reply;
  try {
    reply = { result: (await jobs[data.job](data)) ?? null };
  } catch (error) {
    reply = { error: String(error.message ?? error), isSpent: error.name !== "PythonError" };
  }
  if (snapshot?.ranOutOfMemory) reply = { error: "MemoryError", isSpent: true };
  else if (data.isFresh && snapshot.isSpoilt) reply.isSpent = true;
  postMessage(reply);
};
