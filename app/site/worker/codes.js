// QR codes, for `adapters/zxingcpp`. The library's own `readBarcodes` is asynchronous; the module under it is not.

import { moduleIn } from "./parts.js";
import { withBytes } from "./python.js";

// The module takes these settings by number: local averages, no add-ons, plain text, any character set.
const NUMBERED = { binarizer: 0, eanAddOnSymbol: 0, textMode: 0, characterSet: 0 };

/** @param {import("./parts.js").Files} files */
export async function startCodes(files) {
  const { default: library } = await moduleIn(files, "loader.js");
  // Left to itself, it would look for its WebAssembly on a CDN.
  const overrides = { wasmBinary: files.get("library.wasm"), locateFile: String };
  const zxing = await library.prepareZXingModule({ overrides, fireImmediately: true });

  /** @param {any} grey @param {any} settings @returns {Uint8Array[]} */
  return (grey, settings) =>
    withBytes(grey, (bytes, [height, width]) => {
      const address = zxing._malloc(bytes.length);
      if (!address) throw new RangeError("Out of memory");
      zxing.HEAPU8.set(bytes, address);
      const wanted = { ...library.defaultReaderOptions, ...NUMBERED, ...settings.toJs({ dict_converter: Object.fromEntries }) };
      const found = zxing.readBarcodesFromPixmap(address, width, height, wanted);
      const contents = Array.from({ length: found.size() }, (_, index) => found.get(index).bytes.slice());
      found.delete();
      zxing._free(address);
      return contents;
    });
}
