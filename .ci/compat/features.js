// What MDN's data says that one of the browsers in package.json lacks.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const BROWSERS = browserslist().map((entry) => entry.replace("ios_saf", "safari_ios").split(" "));

const number = (version) => Number.parseFloat(`${version}`.replace("≤", ""));

function supported(feature) {
  return BROWSERS.every(([browser, version]) =>
    [feature.__compat.support[browser]]
      .flat()
      .filter((span) => !span.flags && !span.prefix)
      .filter((span) => !(number(span.version_removed) <= number(version)))
      .some((span) => number(span.version_added) <= number(version)),
  );
}

/** Every [name, feature] below a node of the data. */
function below(node) {
  return Object.entries(node)
    .filter(([name]) => name !== "__compat")
    .flatMap(([name, child]) => [...(child.__compat ? [[name, child]] : []), ...below(child)]);
}

/** A name alone does not say whose it is, so it counts only if no supported feature shares it. */
function missing(features) {
  const present = new Set(features.filter(([, one]) => supported(one)).map(([name]) => name));
  return [...new Set(features.map(([name]) => name))].filter((name) => !present.has(name));
}

export const missingFunctions = missing(below(mdn.css.types));

export const missingMethods = missing(
  Object.values(mdn.api)
    .filter((api) => api.__compat && supported(api))
    .flatMap(below),
);

export const missingStatics = Object.entries(mdn.api).flatMap(([object, api]) =>
  missing(below(api))
    .filter((name) => name.endsWith("_static"))
    .map((name) => ({ object, property: name.replace("_static", "") })),
);
