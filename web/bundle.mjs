// Bundle the site's scripts and styles. Usage: node bundle.mjs OUTPUT_FOLDER RUNTIME_JSON
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [outdir, runtime] = process.argv.slice(2);
const browsers = JSON.parse(readFileSync(new URL("browsers.json", import.meta.url), "utf8"));

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["main.js", "worker.js", "site.css", "slides/deck.js", "slides/deck.css"],
  define: { RUNTIME: runtime },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: Object.entries(browsers).map(([name, version]) => name.toLowerCase() + version),
  logLevel: "warning",
});
