// Do the scripts run in the browsers in package.json? Newer built-ins of the language itself are
// refused by tsc, through `lib`.

import compat from "eslint-plugin-compat";
import { missingMethods, missingStatics } from "./features.js";

const message = "This is missing from a supported browser.";

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      "no-restricted-properties": ["error", ...missingStatics.map((one) => ({ ...one, message }))],
      // The plugin cannot tell what is called on an element or an event.
      // Write `node.method?.()` for one that the page can do without.
      "no-restricted-syntax": [
        "error",
        {
          selector: `CallExpression[optional=false] > MemberExpression.callee > .property[name=/^(${missingMethods.join("|")})$/]`,
          message,
        },
      ],
    },
  },
];
