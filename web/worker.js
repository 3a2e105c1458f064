// Runs Python off the page's thread. It answers {target: "module:function", arguments} messages.
/* global RUNTIME */

const folder = new URL(RUNTIME.folder, import.meta.url);
const total = Object.entries(RUNTIME.sizes)
  .filter(([name]) => !name.endsWith(".mjs"))
  .reduce((sum, [, size]) => sum + size, 0);
let received = 0;

// A runtime's files never change, and are too large to trust to the browser's ordinary cache.
// Where storage is blocked or full they are simply fetched again.
const shelf = await self.caches?.open(`nncourse-python ${new URL("..", folder)}`).catch(() => null);

async function shelve(url, bytes) {
  for (const old of await shelf.keys()) {
    if (!old.url.startsWith(folder.href)) await shelf.delete(old);
  }
  await shelf.put(url, new Response(bytes));
}

async function download(name, base = folder) {
  const url = new URL(name, base);
  const kept = await shelf?.match(url);
  const response = kept ?? (await fetch(url));
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  const count = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      postMessage({ progress: Math.min(1, received / total) });
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(count)).arrayBuffer();
  if (base === folder && !kept) {
    // A dropped connection or a network's sign-in page can look like a finished download.
    if (bytes.byteLength !== RUNTIME.sizes[name]) throw new Error(`${name} arrived damaged`);
    if (shelf) await shelve(url, bytes).catch(() => {});
  }
  return bytes;
}

const DISPATCH = `
import json, pkgutil
import nncourse

lambda target, arguments: json.dumps(pkgutil.resolve_name(target)(**json.loads(arguments)), default=vars)
`;

async function start() {
  // Pyodide waits for ever if one of its own downloads fails, so we fetch them and hand them over.
  const core = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const archives = Promise.all([download("numpy.zip"), download("nncourse.zip", import.meta.url)]);
  const interpreter = Promise.all([
    import(new URL("pyodide.mjs", folder).href),
    import(new URL("pyodide.asm.mjs", folder).href),
    ...core.map((name) => download(name)),
  ]).then(async ([{ loadPyodide }, , ...files]) => {
    const network = self.fetch;
    self.fetch = async (url) => {
      const file = files[core.indexOf(String(url).split("/").pop())];
      return new Response(file, { headers: { "Content-Type": "application/wasm" } });
    };
    const pyodide = await loadPyodide({ indexURL: folder.href });
    self.fetch = network;
    return pyodide;
  });
  const [pyodide, packages] = await Promise.all([interpreter, archives]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of packages) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.runPython(DISPATCH);
}

try {
  const dispatch = await start();
  self.onmessage = ({ data }) => {
    try {
      postMessage({ result: dispatch(data.target, JSON.stringify(data.arguments)) });
    } catch (error) {
      postMessage({ error: error.message, fatal: error.name !== "PythonError" });
    }
  };
  postMessage({ result: "null" });
} catch (error) {
  postMessage({ error: error.message, fatal: true });
}
