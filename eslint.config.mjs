import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".cache/", "_build/", "dist/", "notebooks/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["web/startup.js"], languageOptions: { ecmaVersion: 2017, sourceType: "script" } },
];
