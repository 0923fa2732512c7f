// The page's transport: each request is a message to the worker in which the app runs.
// A request outlives its worker: whatever is unanswered is put to the next one.

import { recall, remember } from "../../web/static/memory.js";
import { showsTheSample } from "../../web/static/photos.js";
import { show, showLoading } from "./banner.js";

/** @typedef {import("../../web/static/link.js").Request} Request */
/** @typedef {{ request: Request, crashes: number, resolve: (response: Response) => void, reject: Function }} Pending */

const READING = "farmster-reading";
const ARRIVES_MS = 15_000; // for the worker's own scripts
const RESTART_MS = [0, 2000, 5000, 15_000];
const RESTED_MS = 60_000;
const WITHOUT_BODY = [204, 304];

/** Whether a photo is being read. It is still set at the next start only if the system killed the tab. */
function isReading(/** @type {boolean | undefined} */ now = undefined) {
  try {
    if (now !== undefined) sessionStorage.setItem(READING, now ? "yes" : "");
    return Boolean(sessionStorage.getItem(READING));
  } catch {
    return false;
  }
}

/**
 * It starts when `start` is called, and holds requests until then.
 * @param {import("../worker/main.js").Build} build
 * @param {{ ready: () => void, kept: (isAll: boolean) => void, cannotStore: () => void }} listener
 */
export function workerTransport(build, listener) {
  /** @type {Map<number, Pending>} */
  const pending = new Map();
  /** @type {Worker | undefined} */
  let worker;
  let [sent, failures, arriving, resting] = [0, 0, 0, 0];
  let [hasArrived, isReady, hasAnswered, hasRead, canStore] = [false, false, false, false, false];

  function start() {
    worker?.terminate();
    [hasArrived, isReady, hasRead] = [false, false, false];
    worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message = "" }) => stop(!hasArrived ? "waiting" : /memory|OOM/i.test(message) ? "out_of_memory" : "failed");
    worker.postMessage({ build: { ...build, hasStored: Boolean(recall("has-stored")) } });
    arriving = setTimeout(stop, ARRIVES_MS, "waiting");
    pending.forEach(pass);
  }

  /** @param {string} why */
  function stop(why) {
    if (!worker) return;
    worker.terminate();
    worker = undefined;
    clearTimeout(arriving);
    isReading(false);
    showLoading(why === "waiting" ? why : "done");
    if (why !== "waiting") show(why);
    // A request may be what brought it down. The outbox counts a photo's tries, and the rest get a second one.
    for (const [id, each] of isReady && why !== "storage_lost" ? pending : []) {
      if (!each.request.onProgress && !each.crashes++) continue;
      pending.delete(id);
      each.reject(new Error(why));
    }
    isReady = false;
    if (why !== "old_browser") setTimeout(start, RESTART_MS[Math.min(failures++, RESTART_MS.length - 1)]);
  }

  /** @param {Pending} each @param {number} id */
  function pass(each, id) {
    const { method, path, headers, body } = each.request;
    worker?.postMessage({ id, request: { method, path, headers, body } });
    if (isReady) noteReading(each);
  }

  /** @param {Pending} each */
  function noteReading({ request }) {
    if (!request.onProgress) return;
    hasRead = true;
    isReading(true);
    request.onProgress(1);
  }

  /** WebAssembly's memory never shrinks, so a worker that has read photos gives way to a new one between games. */
  function rest() {
    clearTimeout(resting);
    if (showsTheSample()) return; // which is only in this worker's memory
    resting = setTimeout(() => isReady && hasRead && canStore && !pending.size && start(), RESTED_MS);
  }

  /** @param {any} news */
  function hear(news) {
    if (news.id) {
      [hasAnswered, failures] = [true, 0];
      const [{ status, headers, body }, each] = [news, pending.get(news.id)];
      pending.delete(news.id);
      if (each?.request.onProgress) isReading(false);
      each?.resolve(new Response(WITHOUT_BODY.includes(status) ? null : body, { status, headers }));
      rest();
    } else if (news.failure) stop(news.failure);
    else if (news.hasArrived) {
      hasArrived = true;
      clearTimeout(arriving);
    } else if ("progress" in news) {
      if (!isReady) showLoading(news.progress?.state ?? "starting", news.progress?.bytes, news.progress?.total);
      show("replaced", news.isReplaced);
    } else if ("canStore" in news) {
      canStore = news.canStore;
      if (canStore) remember("has-stored", "yes");
      else listener.cannotStore();
    } else if (news.isReady) {
      isReady = true;
      showLoading("done");
      for (const cause of ["failed", "storage_lost"]) show(cause, false);
      pending.forEach(noteReading);
      listener.ready();
    } else listener.kept(news.isAllKept);
  }

  /** @param {Request} request @returns {Promise<Response>} */
  const send = (request) =>
    new Promise((resolve, reject) => {
      const each = { request, crashes: 0, resolve, reject };
      pending.set(++sent, each);
      pass(each, sent);
    });

  if (isReading()) show("out_of_memory");
  isReading(false);
  addEventListener("pagehide", () => isReading(false));
  return { start, send, hasAnswered: () => hasAnswered };
}
