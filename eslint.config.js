import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The web edition's first scripts predate these checks. tsconfig.json names them.
const unchecked = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url))).exclude;

export default [
  { ignores: [".venv", "build", "dist", "output", ...unchecked] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["eslint.config.js"], languageOptions: { globals: globals.node } },
  { files: ["publisher/studio/static/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    // These share one scope. tsc sees all of it, and so it is tsc that finds an unknown name.
    files: ["layouts/web/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
