// Photos, through the browser's own decoder.

import { free, inviteCollector } from "./free.js";
import { moduleIn } from "./parts.js";
import { withBytes } from "./python.js";

const MOST_PIXELS_WHOLE = 2 ** 24;
const STRIP_PIXELS = 2 ** 20; // a canvas of a whole photo would double its memory, and iPhones refuse large ones

/**
 * At least `longSide` pixels long and under twice that, unless the picture is smaller. Undefined if it cannot be decoded.
 * @param {any} content @param {string} type
 * @param {Iterable<number>} stored Its width and height. @param {Iterable<number>} shown The same, after any turn.
 * @param {number} longSide
 */
export async function decode(content, type, stored, shown, longSide) {
  inviteCollector(); // what the last picture's decoder held
  const data = withBytes(content, (bytes) => bytes.slice());
  const scaled = type === "image/jpeg" ? await scaledJpeg(data, [...stored], longSide) : undefined;
  const bitmap = scaled ?? (await decoded(new Blob([data], { type }), [...shown], longSide));
  free(data);
  if (!bitmap) return undefined;
  const by = Math.max(1, Math.floor(Math.max(bitmap.width, bitmap.height) / longSide));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.floor(side / by)));
  const copyTo = (/** @type {any} */ buffer) => withBytes(buffer, (rgb) => reduce(bitmap, by, rgb, width, height));
  return { width, height, copyTo, close: () => bitmap.close() };
}

/**
 * Safari would hold a large picture twice at its full size, so it is asked to shrink it.
 * @param {Blob} file @param {number[]} shown @param {number} longSide
 */
async function decoded(file, [width, height], longSide) {
  const by = width * height > MOST_PIXELS_WHOLE ? Math.floor(Math.max(width, height) / longSide) : 1;
  try {
    // Only one side is given, so the shape is right whichever way the browser turns it.
    return await createImageBitmap(file, by > 1 ? { resizeWidth: Math.ceil(width / by), resizeQuality: "high" } : {});
  } catch (error) {
    // Browsers have one error for a damaged file and for a failed allocation, but the second spares a thumbnail.
    const thumbnail = await createImageBitmap(file, { resizeWidth: 16 }).catch(() => undefined);
    thumbnail?.close();
    if (thumbnail || /alloc|memory/i.test(String(error))) throw new RangeError("Out of memory", { cause: error });
    return undefined;
  }
}

/**
 * A JPEG can be decoded at a half, a quarter or an eighth, which is faster and never holds the whole picture.
 * @param {Uint8Array<ArrayBuffer>} data @param {number[]} stored @param {number} longSide
 */
async function scaledJpeg(data, [width, height], longSide) {
  const shrink = [8, 4, 2].find((by) => Math.max(width, height) / by >= longSide);
  if (!shrink || !self.ImageDecoder) return undefined;
  const [desiredWidth, desiredHeight] = [Math.ceil(width / shrink), Math.ceil(height / shrink)];
  let decoder, frame;
  try {
    decoder = new ImageDecoder({ data, type: "image/jpeg", desiredWidth, desiredHeight });
    frame = (await decoder.decode()).image;
    const [long, short] = [frame.displayWidth, frame.displayHeight].sort((a, b) => b - a);
    const keptItsShape = Math.abs(long / short / (Math.max(width, height) / Math.min(width, height)) - 1) < 0.01;
    return keptItsShape && long >= longSide ? await createImageBitmap(frame) : undefined;
  } catch {
    return undefined;
  } finally {
    frame?.close();
    decoder?.close();
  }
}

/**
 * Averages squares of pixels here, since each browser scales in its own way.
 * @param {ImageBitmap} bitmap @param {number} by @param {Uint8Array} rgb @param {number} width @param {number} height
 */
function reduce(bitmap, by, rgb, width, height) {
  const rowsAtOnce = Math.ceil(STRIP_PIXELS / (width * by * by));
  const canvas = new OffscreenCanvas(width * by, rowsAtOnce * by);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new RangeError("Out of memory");
  pen.fillStyle = "white";
  for (let top = 0; top < height; top += rowsAtOnce) {
    const rows = Math.min(rowsAtOnce, height - top);
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(bitmap, 0, -top * by);
    const strip = pen.getImageData(0, 0, width * by, rows * by).data;
    (by > 1 ? average : dropAlpha)(strip, rgb.subarray(top * width * 3), width, rows, by);
    free(strip);
  }
  canvas.width = 0; // frees it now
}

/** @param {Uint8ClampedArray} rgba @param {Uint8Array} rgb */
function dropAlpha(rgba, rgb) {
  for (let at = 0, to = 0; at < rgba.length; at += 4) (rgb[to++] = rgba[at]), (rgb[to++] = rgba[at + 1]), (rgb[to++] = rgba[at + 2]);
}

/** @param {Uint8ClampedArray} rgba @param {Uint8Array} rgb @param {number} width @param {number} rows @param {number} by */
function average(rgba, rgb, width, rows, by) {
  const [stride, share] = [width * by * 4, 1 / (by * by)];
  for (let row = 0, to = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) {
      let red = 0, green = 0, blue = 0;
      for (let down = 0; down < by; down++) {
        const start = (row * by + down) * stride + column * by * 4;
        for (let at = start; at < start + by * 4; at += 4) {
          red += rgba[at];
          green += rgba[at + 1];
          blue += rgba[at + 2];
        }
      }
      rgb[to++] = red * share + 0.5;
      rgb[to++] = green * share + 0.5;
      rgb[to++] = blue * share + 0.5;
    }
  }
}

/** @param {any} rgba @param {number} quality */
export async function encodeJpegSoon(rgba, quality) {
  const pixels = withBytes(rgba, (bytes, [, width]) => new ImageData(new Uint8ClampedArray(bytes), width));
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.putImageData(pixels, 0, 0);
  free(pixels.data);
  const file = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  canvas.width = 0;
  return file.arrayBuffer();
}

/** An encoder that answers at once. @param {import("./parts.js").Files} files */
export async function startJpeg(files) {
  const { default: encode } = await moduleIn(files, "jpeg.js");
  return (/** @type {any} */ rgba, /** @type {number} */ quality) =>
    withBytes(rgba, (data, [height, width]) => encode({ data, width, height }, quality).data);
}
