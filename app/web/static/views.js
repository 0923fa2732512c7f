// The app draws every view. This fetches the one that the address names, swaps it in, and keeps it up to date.

import { all, byId, on, pause } from "./dom.js";
import { withPictures } from "./files.js";
import { ask, isServed, linkState } from "./link.js";
import { remember } from "./memory.js";
import { morph } from "./morph.js";
import { fingerLifted, holdOff, steadily } from "./steady.js";

const LOOK_EVERY_MS = 2000;
const SAID_ONCE = ["token", "table", "game", "lang"]; // in an address, but not kept there
const MOST_REMEMBERED = 12;

/** The views last seen, to move between while out of reach. @type {Map<string, string>} */
const seen = new Map();
let path = "/";
let shownPath = "/";
let ticket = 0;
let newest = Promise.resolve();
/** @type {(() => void)[]} */
const callers = [];
/** @type {{box?: string, top?: number} | null} */
let arrival = null;

export const view = () => byId("view").dataset;

/** @param {string} name */
const announce = (name) => document.dispatchEvent(new Event(`farmster:${name}`));
const addressed = () => (isServed() ? location.pathname + location.search : location.hash.slice(1) || "/");

/** @param {string} wanted */
function addressOf(wanted) {
  const url = new URL(wanted, "http://app");
  for (const name of SAID_ONCE) url.searchParams.delete(name);
  return (isServed() ? "" : "#") + url.pathname + url.search;
}

export function openViews() {
  history.scrollRestoration = "manual";
  path = shownPath = addressed();
  if (!isServed()) return void refresh();
  rememberTheTable(document);
  arrive();
  seen.set(path, document.documentElement.outerHTML);
  announce("shown");
  watch();
}

/**
 * @param {string} wanted A path, and after a # the id of something in it.
 * @param {{replace?: boolean}} [how] With `replace`, Back skips the view that is left.
 */
export function go(wanted, { replace } = {}) {
  announce("leaving");
  const [target, box] = wanted.split("#");
  history.replaceState({ top: replace ? 0 : scrollY }, "", addressOf(replace ? target : path));
  if (target !== path && !replace) history.pushState(null, "", addressOf(target));
  [path, arrival] = [target, { box }];
  return refresh();
}

/** @param {string} wanted The same view with other choices. Whatever is on its way for the earlier ones is dropped. */
export function amend(wanted) {
  if (arrival) return; // the view that is being left must not call the user back
  path = wanted;
  ticket += 1;
}

/**
 * Done once a view is shown that was asked for no earlier than now.
 * Callers go on in the order in which they came, so an older change's notice never replaces a newer one's.
 * @returns {Promise<void>}
 */
export function refresh() {
  const mine = (newest = load(++ticket));
  mine.finally(() => mine === newest && callers.splice(0).forEach((done) => done()));
  return new Promise((done) => callers.push(done));
}

/** @param {number} mine */
async function load(mine) {
  document.body.toggleAttribute("data-loading", path !== shownPath);
  const known = arrival && linkState() !== "live" ? seen.get(path) : undefined;
  const response = known ? null : await ask(path, { headers: { Accept: "text/html" } });
  const html = (await response?.text()) ?? (arrival ? seen.get(path) : undefined);
  const fresh = html && (await withPictures(new DOMParser().parseFromString(html, "text/html")));
  await fingerLifted();
  if (mine !== ticket) return;
  document.body.removeAttribute("data-loading");
  if (fresh && fresh.getElementById("view")) {
    if (response) rememberTheTable(fresh);
    swap(fresh);
    seen.delete(path);
    seen.set(path, html);
    if (seen.size > MOST_REMEMBERED) seen.delete([...seen.keys()][0]);
  } else if (arrival) {
    [path, arrival] = [shownPath, null];
    history.replaceState(null, "", addressOf(path));
    announce("unreachable");
  }
}

/** @param {Document} fresh */
export function swap(fresh) {
  const [old, next] = [byId("view"), /** @type {HTMLElement} */ (fresh.getElementById("view"))];
  const screen = old.querySelector(".screen");
  const isAnother = old.dataset.view !== next.dataset.view;
  if (isAnother) announce("leaving");
  steadily(() => {
    document.title = fresh.title;
    document.documentElement.lang = fresh.documentElement.lang;
    morph(byId("menu"), /** @type {HTMLElement} */ (fresh.getElementById("menu")));
    // The photo picker may be open while the first view arrives, so that one is brought in line like an update.
    if (isAnother && old.dataset.view) old.replaceWith(next);
    else morph(old, next);
    arrive();
    announce("shown");
  });
  if (arrival) land(arrival);
  else if (screen?.isConnected === false) scrollTo(0, 0);
  if ((arrival || screen?.isConnected === false) && document.activeElement === document.body) byId("view").focus({ preventScroll: true });
  arrival = null;
}

/** @param {Document} page As the app has just given it. */
function rememberTheTable(page) {
  const table = page.getElementById("view")?.dataset.table;
  if (table) remember("table", table);
}

function arrive() {
  if (isServed()) remember("language", document.documentElement.lang);
  const address = addressOf(path);
  if (address.replace(/^#/, "") !== addressed()) history.replaceState(history.state, "", address);
  path = shownPath = addressed();
}

/** @param {{box?: string, top?: number}} place */
function land({ box, top = 0 }) {
  const target = box ? document.getElementById(box) : null;
  target?.closest("details")?.setAttribute("open", "");
  if (target) target.scrollIntoView({ block: "center" });
  else scrollTo(0, top);
  target?.focus({ preventScroll: true });
  target?.animate({ boxShadow: ["0 0 0 14px #123f8c88", "0 0 0 0 #123f8c00"] }, { duration: 700, iterations: 2 });
  holdOff(all("main a, main button"));
}

/** Other phones change the game too. This is also how a phone learns that it is cut off. */
async function watch() {
  for (;;) {
    await Promise.race([pause(LOOK_EVERY_MS), wakening()]);
    if (document.hidden) continue;
    const wasLive = linkState() === "live";
    const version = await (await ask(view().watch ?? "/version"))?.text();
    if (version !== undefined && (!wasLive || (view().watch && version !== view().version))) await refresh();
  }
}

/** @type {(value?: unknown) => void} */
let wake = () => {};
const wakening = () => new Promise((done) => (wake = done));
// Where nothing is watched, another tab may have changed the game meanwhile, or the night may have passed.
document.addEventListener("visibilitychange", () => (isServed() ? wake() : document.hidden || refresh()));
addEventListener("online", () => wake());
addEventListener("offline", () => wake());

addEventListener("popstate", ({ state }) => {
  announce("leaving");
  [path, arrival] = [addressed(), { top: state?.top }];
  refresh();
});

on("click", 'a[href^="/"]:not([data-file], [data-language])', (link, event) => {
  if (isServed() && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  go(link.dataset.resumes ?? link.getAttribute("href"));
});

on("click", "a[data-language]", (link, event) => {
  event.preventDefault();
  remember("language", link.dataset.language);
  if (isServed()) document.cookie = `farmster-lang=${link.dataset.language}; path=/; max-age=31536000; samesite=lax`;
  seen.clear();
  announce("language");
  refresh();
});
