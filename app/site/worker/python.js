// Starts Pyodide, and puts packages into it.

import { free } from "./free.js";
import { moduleIn } from "./parts.js";

/** @typedef {import("./parts.js").Files} Files */

const FOLDER = "https://pyodide.invalid/"; // never asked for: see `startPython`

/**
 * Starts Python with the app imported. That takes a second, so its memory is kept afterwards, and later starts begin there.
 * Such a snapshot can hold no compiled module, such as NumPy, and would repeat the `random` module's numbers.
 * @param {Files} runtime @param {Files[]} packages @param {Uint8Array<ArrayBuffer> | undefined} snapshot
 * @param {import("./parts.js").Parts} parts
 */
export async function startApp(runtime, packages, snapshot, parts) {
  const pyodide = await startPython(runtime, snapshot);
  for (const files of packages) install(pyodide, files);
  if (snapshot) free(snapshot);
  else {
    pyodide.runPython("import gc; gc.disable(); import farmster.app.site.scorer");
    await parts.keepSnapshot(pyodide.makeMemorySnapshot()); // before the scanner is unpacked, to spare memory
  }
  return pyodide;
}

/** @param {Files} files @param {Uint8Array} [snapshot] @returns {Promise<any>} */
async function startPython(files, snapshot) {
  const [{ loadPyodide }, runtime] = await Promise.all([moduleIn(files, "loader.js"), moduleIn(files, "runtime.js")]);
  // Pyodide fetches its own files, and only logs a failure to start them, after which it waits for ever.
  const [realFetch, realInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (wanted, settings) => {
    if (!String(wanted).startsWith(FOLDER)) return realFetch(wanted, settings);
    const content = files.get(String(wanted).slice(FOLDER.length));
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const starting = realInstantiate(source, imports);
      starting.catch(reject);
      return starting;
    };
  });
  try {
    const lockFileContents = JSON.parse(new TextDecoder().decode(files.get("pyodide-lock.json")));
    const createPyodideModule = async (/** @type {object} */ settings) => {
      const made = await runtime.default(settings);
      if (snapshot) made.growMemory(snapshot.length); // which Pyodide leaves undone (pyodide/pyodide#6254)
      return made;
    };
    const settings = { indexURL: FOLDER, lockFileContents, createPyodideModule, _loadSnapshot: snapshot, _makeSnapshot: !snapshot };
    return await Promise.race([loadPyodide(settings), failure]);
  } finally {
    [self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
    files.forEach(free);
  }
}

/** @param {any} pyodide @param {Files} files */
export function install(pyodide, files) {
  const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
  const made = new Set();
  for (const [name, content] of files) {
    const path = `${packages}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) pyodide.FS.mkdirTree(folder);
    made.add(folder);
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
}

/**
 * Lends a Python buffer's bytes. They must not be kept, since Python's memory moves when it grows.
 * @template T
 * @param {any} buffer
 * @param {(bytes: Uint8Array, shape: number[], format: string) => T} use
 */
export function withBytes(buffer, use) {
  const view = buffer.getBuffer("u8");
  try {
    return use(view.data, view.shape, view.format);
  } finally {
    view.release();
  }
}
