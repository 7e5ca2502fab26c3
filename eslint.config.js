import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";

const app = "src/main/resources/META-INF/resources/app";

export default [
  { ignores: ["target", "data"] },
  js.configs.recommended,
  { files: ["src/test/js/*.js"], languageOptions: { globals: globals.node } },
  {
    files: [`${app}/**/*.js`],
    languageOptions: { globals: globals.browser },
    plugins: { "react-hooks": hooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-console": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and cells are shown as text.",
        })),
      ],
    },
  },
  {
    files: [`${app}/**/*.js`],
    ignores: [`${app}/api.js`],
    rules: {
      "no-restricted-globals": [
        "error",
        ...["fetch", "XMLHttpRequest", "EventSource"].map((name) => ({
          name,
          message: "Requests go through api.js.",
        })),
      ],
    },
  },
];
