import js from "@eslint/js";
import globals from "globals";

const extensionGlobals = {
  ...globals.browser,
  ...globals.webextensions,
  exportFunction: false,
  XPCNativeWrapper: false,
};

export default [
  { ignores: ["target", ".cache", "src-tauri/gen"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["*.js", "packaging/*.js", "scripts/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["src-tauri/**/*.js", "ui/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["extension/**/*.js"], languageOptions: { globals: extensionGlobals } },
  {
    // Text from a page or a user must stay text.
    files: ["extension/**/*.js", "ui/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: "Set text, not HTML." },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: "Insert text, not HTML." },
      ],
    },
  },
  {
    // These stop at the edge of a web component.
    files: ["extension/content/{see,find,input,requests}/**/*.js"],
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "closest", message: "Use closest() from base/queries.js." },
        { property: "createTreeWalker", message: "Use visitTexts() from base/queries.js." },
        { object: "document", property: "getAnimations", message: "Use runningAnimations() from base/queries.js." },
      ],
    },
  },
  {
    // Classic scripts that share one scope. Only tsc sees across them, so it checks their names.
    files: ["extension/content/inspector/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "off",
      "prefer-const": "off",
    },
  },
];
