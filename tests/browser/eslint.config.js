import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["plots/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' names must stay text.",
        })),
      ],
    },
  },
  { files: ["tests/**/*.js", "data/**/*.cjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
