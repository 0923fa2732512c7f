// Installs the service worker, says when all of the site works offline, and offers a new version once all of it is here.

import { on } from "../../web/static/dom.js";
import { show } from "./banner.js";

const RETRY_MS = 10_000;

const root = document.documentElement;
const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** Undefined while the parts are on their way. @type {boolean | undefined} */
let arePartsKept;
let wantsUpdate = false;
let timer = 0;

function look() {
  const { active, waiting, installing } = registration ?? {};
  root.dataset.offline = !workers || arePartsKept === false ? "no" : active && arePartsKept ? "yes" : "soon";
  show("update", Boolean(active && waiting));
  for (const worker of [waiting, installing]) worker?.addEventListener("statechange", look);
  if (wantsUpdate) waiting?.postMessage("take over");
}

/** A cut network fails it in any number of ways, so it is tried until it is there. */
export async function keepOffline() {
  clearTimeout(timer);
  if (workers && !registration?.active) {
    timer = setTimeout(keepOffline, RETRY_MS);
    if (!registration?.installing) registration = await workers.register("service-worker.js").catch(() => undefined);
    registration?.addEventListener("updatefound", look);
  }
  look();
}

export const areAllPartsHere = () => arePartsKept !== undefined;

/** @param {boolean} areAllKept */
export function noteParts(areAllKept) {
  arePartsKept = areAllKept;
  look();
}

// Untapped, it takes over once every tab of this version has been closed.
on("click", "#site-update button, #site-replaced button", (button) => {
  if (!workers?.controller) return location.reload();
  button.setAttribute("aria-busy", "true");
  wantsUpdate = true;
  registration?.update().catch(() => button.removeAttribute("aria-busy"));
  look();
});

// In every tab, since the files of the version before are then gone. A first install is no update.
let isControlled = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => (isControlled ? location.reload() : (isControlled = true)));
