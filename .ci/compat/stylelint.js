// Is the CSS understood by the browsers in package.json?

import { missingFunctions } from "./features.js";

// A browser that lacks one of these loses only a nicety.
const OPTIONAL = [
  "-webkit-tap-highlight-color",
  "font-variant-emoji",
  "forced-color-adjust",
  "resize",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          features: OPTIONAL.map((name) => `properties.${name}`),
          partialImplementation: true,
        },
      },
    ],
    // What the plugin overlooks.
    "function-disallowed-list": [
      missingFunctions,
      { message: (name) => `${name}() is missing from a supported browser` },
    ],
    "max-nesting-depth": [0, { message: "Nesting is missing from a supported browser" }],
    "declaration-property-value-disallowed-list": [
      { content: [/["')]\s*\/\s*(["']|attr)/], "/.*/": [/\(from\s/] },
      { message: "Alternative text and relative colours are missing from a supported browser" },
    ],
  },
};
