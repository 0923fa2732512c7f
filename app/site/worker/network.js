// The reader's network, in ONNX Runtime, which has the SIMD that OpenCV.js lacks.
// Its JavaScript API is asynchronous, which Python cannot wait for, so this calls the C API underneath.

import { compile, startModule } from "./emscripten.js";
import { withBytes } from "./python.js";

const [FLOAT, ON_CPU, ALL_OPTIMISATIONS, ERRORS_ONLY] = [1, 1, 99, 3];
const WORD = 4;

/** @param {import("./parts.js").Files} files */
export async function startNetworks(files) {
  const library = await compile(files);
  const warmUp = new Worker(new URL("warm_up.js", import.meta.url), { type: "module" });
  warmUp.onerror = () => false; // or the page would take it for this worker's failure
  warmUp.postMessage({ library, logLevel: ERRORS_ONLY });
  const ort = await startModule(library);
  let running = 0;
  const wordAt = (/** @type {number} */ address) => ort.HEAPU32[address / WORD];

  /** Space for the C API's pointer arguments, until the stack is restored. @param {number[]} values */
  function words(...values) {
    const address = ort.stackAlloc(values.length * WORD);
    ort.HEAPU32.set(values, address / WORD);
    return address;
  }

  /** @param {unknown} succeeded */
  function check(succeeded) {
    if (succeeded) return;
    const [code, text] = [words(0), words(0)];
    ort._OrtGetLastError(code, text);
    throw new Error(ort.UTF8ToString(wordAt(text)));
  }

  /** @template T @param {any} buffer @param {(address: number, length: number, shape: number[]) => T} use */
  const withCopy = (buffer, use) =>
    withBytes(buffer, (bytes, shape) => {
      const [stack, address] = [ort.stackSave(), ort._malloc(bytes.length)];
      if (!address) throw new RangeError("Out of memory");
      try {
        ort.HEAPU8.set(bytes, address);
        return use(address, bytes.length, shape);
      } finally {
        ort._free(address);
        ort.stackRestore(stack);
      }
    });

  /** @param {number} tensor @returns {[number[], Float32Array]} */
  function contents(tensor) {
    const [type, data, dimensions, rank] = [words(0), words(0), words(0), words(0)];
    check(ort._OrtGetTensorData(tensor, type, data, dimensions, rank) === 0);
    const shape = Array.from({ length: wordAt(rank) }, (_, axis) => wordAt(wordAt(dimensions) + axis * WORD));
    ort._OrtFree(wordAt(dimensions));
    return [shape, new Float32Array(ort.HEAPU8.buffer, wordAt(data), shape.reduce((a, b) => a * b, 1)).slice()];
  }

  /** A function from the model's first input to its first output. @param {any} model */
  return (model) => {
    if (!running) {
      ort._OrtInit(1, ERRORS_ONLY); // only now, when `warm_up.js` has had it compiled
      running = ort._OrtCreateRunOptions(ERRORS_ONLY, 0, false, 0);
    }
    const session = withCopy(model, (address, length) => {
      const settings = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ERRORS_ONLY, 0, 0);
      const made = ort._OrtCreateSession(address, length, settings);
      ort._OrtReleaseSessionOptions(settings);
      check(made);
      return made;
    });
    const [inputName, outputName] = [ort._OrtGetInputName(session, 0), ort._OrtGetOutputName(session, 0)];
    return (/** @type {any} */ batch) =>
      withCopy(batch, (address, length, shape) => {
        const [input, output] = [ort._OrtCreateTensor(FLOAT, address, length, words(...shape), shape.length, ON_CPU), words(0)];
        try {
          check(ort._OrtRun(session, words(inputName), words(input), 1, words(outputName), 1, output, running) === 0);
          return contents(wordAt(output));
        } finally {
          for (const tensor of [input, wordAt(output)].filter(Boolean)) ort._OrtReleaseTensor(tensor);
        }
      });
  };
}
