// scripts/lint runs ESLint from the root of the checkout.
import js from "@eslint/js";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      // tsc knows the globals better.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        ...markupSinks.map((name) => ({
          selector: `Identifier[name=${name}]`,
          message: "Text must stay text.",
        })),
      ],
    },
  },
];
