// The one way to the app, and whether it is open.

import { language, recall } from "./memory.js";

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path The app's own path, with its query.
 * @property {Record<string, string>} headers
 * @property {string | Blob} [body]
 * @property {(share: number) => void} [onProgress]
 *
 * @typedef {object} Transport
 * @property {boolean} http Whether the browser can itself open the app's paths, and other phones can too.
 * @property {(request: Request) => Promise<Response>} send Rejects when there is no answer.
 *
 * @typedef {"live" | "cut_off" | "locked_out"} State
 */

const FORBIDDEN = 403;

/** @type {Transport} */
let transport;
/** @type {State} */
let state = "live";

export const linkEvents = new EventTarget();
export const linkState = () => state;
export const isServed = () => transport.http;

/** @param {Transport} chosen */
export function connect(chosen) {
  transport = chosen;
}

/**
 * @param {string} path
 * @param {Partial<Request>} [details]
 * @returns {Promise<Response | null>} null if the app is out of reach.
 */
export async function ask(path, details = {}) {
  const headers = { "Accept-Language": language(), "Farmster-Table": recall("table") ?? "", ...details.headers };
  const response = await transport.send({ method: "GET", ...details, path, headers }).catch(() => null);
  const before = state;
  state = !response ? "cut_off" : response.status === FORBIDDEN ? "locked_out" : "live";
  if (state !== before) linkEvents.dispatchEvent(new Event("change"));
  return state === "live" ? response : null;
}
