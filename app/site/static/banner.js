// What the site itself has to say, above the page. The sentences are in the page already, in both languages.

const MEGABYTE = 1e6;
const element = (/** @type {string} */ name) => /** @type {HTMLElement} */ (document.getElementById(`site-${name}`));

document.getElementById("dock")?.append(element("loading")); // where nothing moves under a finger when it goes

/** @param {string} name */
export function show(name, isShown = true) {
  element(name).hidden = !isShown;
}

/** @param {string} name @param {() => void} action */
export function onTap(name, action) {
  element(name).querySelector("button")?.addEventListener("click", action);
}

/** @param {import("../worker/download.js").State | "held" | "starting" | "done"} stage */
export function showLoading(stage, bytes = 0, total = 0) {
  const loading = element("loading");
  loading.dataset.stage = stage;
  loading.hidden = stage === "done" || stage === "replaced"; // which has a notice of its own
  const bar = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));
  if (total) bar.value = bytes / total;
  else bar.removeAttribute("value");
  element("megabytes").textContent = total ? `${(bytes / MEGABYTE).toFixed(1)} / ${(total / MEGABYTE).toFixed(1)} MB` : "";
}
