import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
    // The browser tests run in Node.js, but pass functions to the page.
    { files: ["tests/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
