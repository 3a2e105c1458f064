// Run nnbook/precompile.py in Pyodide. Usage: node precompile.mjs RUNTIME_FOLDER
import { readFileSync } from "node:fs";

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", process.argv[2]);
pyodide.runPython(readFileSync(new URL("../nnbook/precompile.py", import.meta.url), "utf8"));
pyodide.runPython("precompile(Path('/runtime'))");
