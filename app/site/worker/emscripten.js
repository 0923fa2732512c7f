// Starts a C++ library from its loader and its WebAssembly.

import { free } from "./free.js";
import { moduleIn } from "./parts.js";

/** @typedef {{ script: import("./parts.js").Files, compiled: WebAssembly.Module }} Library */

/** @param {import("./parts.js").Files} files @returns {Promise<Library>} */
export async function compile(files) {
  const [script, wasm] = /** @type {Uint8Array<ArrayBuffer>[]} */ ([files.get("loader.js")?.slice(), files.get("library.wasm")]);
  const compiled = await WebAssembly.compile(wasm);
  free(wasm);
  return { script: new Map([["loader.js", script]]), compiled };
}

/** @param {Library} library @returns {Promise<any>} */
export async function startModule({ script, compiled }) {
  const loader = await moduleIn(script, "loader.js");
  return new Promise((resolve, reject) => {
    const instantiateWasm = (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled), reject);
    loader.default({ instantiateWasm, locateFile: String }).then(resolve, reject);
  });
}
