// OpenCV.js for `adapters/cv2`: NumPy arrays become Mats, and every Mat is freed, as nothing collects them.

import { compile, startModule } from "./emscripten.js";

const OUTPUT = "output";

/** @param {import("./parts.js").Files} files @param {Promise<any>} python */
export async function startOpenCV(files, python) {
  const [cv, { _module: pyodide }] = await Promise.all([compile(files).then(startModule), python]);
  const channelStep = cv.CV_8UC2 - cv.CV_8UC1;
  /** What the latest call made. @type {any[]} */
  const owned = [];
  const own = (/** @type {any} */ thing) => (owned.push(thing), thing);

  /** @param {any} value */
  function argument(value) {
    if (value === OUTPUT) return own(new cv.Mat());
    if (!value?.array) return value;
    const [address, depth, rows, columns = 1, channels = 1] = value.array;
    const mat = own(new cv.Mat(rows, columns, depth + (channels - 1) * channelStep));
    const bytes = mat.data;
    bytes.set(pyodide.HEAPU8.subarray(address, address + bytes.length));
    return mat;
  }

  /** @param {any} mat */
  const described = (mat) => ({ mat: [owned.indexOf(mat), mat.depth(), mat.rows, mat.cols, mat.channels()] });

  /** Each marker's id, then its corners. @param {any} detector @param {any} picture */
  function markers(detector, picture) {
    const [corners, ids] = [own(new cv.MatVector()), own(new cv.Mat())];
    detector.detectMarkers(picture, corners, ids);
    return Array.from({ length: corners.size() }, (_, at) => [ids.data32S[at], ...own(corners.get(at)).data32F]);
  }

  return {
    /** @param {string} name @param {string} json @param {any} object */
    run(name, json, object) {
      for (const thing of owned.splice(0)) thing.delete();
      try {
        /** @type {any[]} */
        const values = JSON.parse(json);
        const given = values.map(argument);
        const returned = (name === "markers" ? markers : cv[name])(...(object ? [object] : []), ...given);
        const outputs = given.filter((_, index) => values[index] === OUTPUT).map(described);
        return JSON.stringify([returned instanceof cv.Mat ? described(own(returned)) : returned, ...outputs]);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) reportError(error); // it is dead, so the page starts a new worker
        throw typeof error === "number" ? new Error(cv.exceptionFromPtr(error).msg) : error; // C++ throws an address
      }
    },

    warp: (/** @type {number[]} */ ...values) => warp(pyodide.HEAPU8, values),

    /** @param {number} mat @param {number} address */
    copyOut: (mat, address) => pyodide.HEAPU8.set(owned[mat].data, address),

    /** @param {number} id */
    dictionary: (id) => cv.getPredefinedDictionary(id),

    /** @param {any} dictionary @param {string} settings */
    detector(dictionary, settings) {
      const parameters = Object.assign(own(new cv.aruco_DetectorParameters()), JSON.parse(settings));
      return new cv.aruco_ArucoDetector(dictionary, parameters, own(new cv.aruco_RefineParameters(10, 3, true)));
    },
  };
}

/**
 * Samples a grey picture through an affine map, bilinearly, with its edges repeated. OpenCV.js takes five times as long.
 * @param {Uint8Array} heap @param {number[]} values The picture, the result, and the map from the result to the picture.
 */
function warp(heap, [from, height, width, to, rows, columns, xx, xy, x0, yx, yy, y0]) {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const x = Math.min(Math.max(xx * column + xy * row + x0, 0), width - 1);
      const y = Math.min(Math.max(yx * column + yy * row + y0, 0), height - 1);
      const at = from + (y | 0) * width + (x | 0), across = x - (x | 0);
      const top = heap[at] + (heap[at + 1] - heap[at]) * across;
      const bottom = heap[at + width] + (heap[at + width + 1] - heap[at + width]) * across;
      heap[to++] = top + (bottom - top) * (y - (y | 0)) + 0.5;
    }
  }
}
