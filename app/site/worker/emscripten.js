// Starts a C++ library from its loader and its WebAssembly.

import { free } from "./free.js";
import { moduleIn } from "./parts.js";

/** @param {import("./parts.js").Files} files @returns {Promise<any>} */
export async function startModule(files) {
  const wasm = /** @type {Uint8Array<ArrayBuffer>} */ (files.get("library.wasm"));
  const [loader, compiled] = await Promise.all([moduleIn(files, "loader.js"), WebAssembly.compile(wasm)]);
  free(wasm);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled), reject);
    loader.default({ instantiateWasm, locateFile: String }).then(resolve, reject);
  });
}
