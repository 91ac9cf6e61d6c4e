import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "static/vendor/"] },
  js.configs.recommended,
  {
    files: ["static/**/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, Idiomorph: "readonly", Sortable: "readonly" },
    },
  },
  { files: ["tests/browser/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
