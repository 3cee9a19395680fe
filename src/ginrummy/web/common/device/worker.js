/** The worker in which Python runs. The page hands it every file but Pyodide's two scripts. */

/** @type {any} */
let pyodide;
/** @type {(request: string) => string} */
let answer;

/** @param {string} indexURL @param {Record<string, ArrayBuffer>} files by name */
async function start(indexURL, files) {
  globalThis.fetch = async (url) => new Response(files[`${url}`.slice(indexURL.length)]);
  // Pyodide would only log that its code cannot be compiled, and then wait for ever.
  const refused = new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = async (response, imports) =>
      WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch((error) => {
        reject(error);
        throw error;
      });
  });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name)),
  );
  pyodide = await Promise.race([loadPyodide({ indexURL, createPyodideModule }), refused]);
  install(files["game.zip"]);
  answer = pyodide.pyimport("ginrummy.offline.answers").answer;
}

/** @param {ArrayBuffer} archive */
function install(archive) {
  // Pyodide's own `unpackArchive` first imports all of its package manager.
  pyodide.FS.writeFile("/archive.zip", new Uint8Array(archive));
  pyodide.runPython(`import sys, zipfile
with zipfile.ZipFile("/archive.zip") as archive: archive.extractall()
sys.path_importer_cache.clear()`);
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const TASKS = { start, install, answer: (request) => answer(request) };

addEventListener("message", async ({ data: [task, ...values], ports: [reply] }) => {
  try {
    reply.postMessage({ result: await TASKS[task](...values) });
  } catch (error) {
    reply.postMessage({ failure: `${error}` });
  }
});

export {};
