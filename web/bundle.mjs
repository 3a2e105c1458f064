// Bundle the site's scripts and styles. Usage: node bundle.mjs OUTPUT_FOLDER RUNTIME_JSON
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [outdir, runtime] = process.argv.slice(2);

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["main.js", "worker.js", "site.css"],
  define: { RUNTIME: runtime },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  logLevel: "warning",
});
