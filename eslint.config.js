import js from "@eslint/js";
import globals from "globals";
import { UNCHECKED } from "./lint/unchecked.js";

export default [
  { ignores: [".*/", "build/", "dist/", "out/", "data/", ...UNCHECKED] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "no-var": "error", "prefer-const": "error" } },
  { files: ["{core,service,tests}/**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  { ignores: ["core/**", "service/**"], languageOptions: { globals: globals.node } },
];
