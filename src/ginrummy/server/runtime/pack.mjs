// Runs pack.py in the Pyodide of the current folder, since only that Python can write its bytecode.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
  // With a fixed seed, every server makes the same bytes.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/work", ".");
  pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(`${error}`.trim().split("\n").at(-1));
  process.exitCode = 1;
}
