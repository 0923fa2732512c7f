// The page as the static site gives it: the app runs in a worker.

import { byId, on } from "../../web/static/dom.js";
import { ask } from "../../web/static/link.js";
import { recall, remember } from "../../web/static/memory.js";
import { say } from "../../web/static/notices.js";
import { waiting } from "../../web/static/outbox.js";
import { start } from "../../web/static/page.js";
import { go } from "../../web/static/views.js";
import { onTap, show, showLoading } from "./banner.js";
import { areAllPartsHere, keepOffline, noteParts } from "./offline.js";
import { workerTransport } from "./transport.js";

const PICKING_MS = 15 * 60_000;
const USES_LETTER = /-(US|CA|MX|PH)$/;

const root = document.documentElement;
const home = new URL(".", location.href);
const addressOf = (/** @type {string} */ path) => new URL(path, home).href;

function readBuild() {
  const build = JSON.parse(document.getElementById("site-build")?.textContent ?? "");
  for (const part of Object.values(build.parts)) part.url = addressOf(part.url);
  return { ...build, name: `farmster:${home.pathname}`, home: home.href, url: build.url ?? home.href };
}

/** Some browsers ask their user, so this waits until there is something to keep. @param {boolean} mayAsk */
async function noteStorage(mayAsk) {
  if (root.dataset.storage === "none") return;
  const isKept = await (mayAsk ? navigator.storage?.persist?.() : navigator.storage?.persisted?.())?.catch(() => false);
  if (root.dataset.storage !== "none") root.dataset.storage = isKept ? "kept" : "at_risk";
}

/** Android may end the browser while the camera is in front, and the photo is then never handed over. */
function watchThePicker() {
  const closed = () => remember("picker", null);
  if (Date.now() - Number(recall("picker")) < PICKING_MS) show("picker_lost");
  closed();
  on("click", 'input[type="file"][accept*="image"]', () => remember("picker", String(Date.now())));
  for (const type of ["change", "cancel", "pointerdown", "pagehide"]) addEventListener(type, closed, true);
}

/** Asks for the sample game outside the outbox, where it would hold up all that came after it. @param {HTMLElement} button */
async function openSample(button) {
  button.setAttribute("aria-busy", "true");
  const reply = await (await ask("/sample", { method: "POST", headers: { Accept: "application/json" } }))?.json();
  button.removeAttribute("aria-busy");
  if (!reply || !byId("welcome") || waiting().some(({ isPhoto }) => isPhoto)) return; // the visitor's own game comes first
  say(reply.messages);
  if (reply.go) go(reply.go);
}

/** Takes over the welcome screen's taps that would wait for a download. @param {MouseEvent} event */
function spareTheWait(event) {
  const used = event.target instanceof Element && event.target.closest("#sample, #get-kit, #how-to-play");
  if (!(used instanceof HTMLElement) || (used.id !== "sample" && areAllPartsHere())) return;
  event.preventDefault();
  event.stopPropagation();
  if (used.id === "sample") openSample(used);
  else byId(used.id === "how-to-play" ? "site-rules" : USES_LETTER.test(navigator.language) ? "site-letter" : "site-a4").click();
}

function open() {
  const build = readBuild();
  const tabs = new BroadcastChannel(build.name);
  if (navigator.serviceWorker?.controller) keepOffline();
  const worker = workerTransport(build, {
    ready: keepOffline, // not before on a first visit, when scoring needs all of the network
    kept: noteParts,
    cannotStore() {
      root.dataset.storage = "none";
      show("no_storage");
    },
  });

  let hasAsked = false;
  /** @type {typeof worker.send} */
  async function send(request) {
    const response = await worker.send(request);
    if (request.method !== "POST" || !response.ok) return response;
    if (!hasAsked) noteStorage((hasAsked = true));
    tabs.postMessage("changed");
    return response;
  }

  const page = start({ http: false, send });
  tabs.onmessage = () => document.hidden || page.refresh(); // a hidden one does so when it is shown
  function begin() {
    showLoading("starting");
    worker.start();
  }
  // What a messenger's own browser downloads is of no use to the real one.
  showLoading("held");
  if (root.hasAttribute("data-built-in")) onTap("built_in", begin);
  else begin();
  addEventListener("click", spareTheWait, true);

  // The first view needs Python, so until then the other language comes from a page that was built in advance.
  function speak() {
    const waiting = /** @type {HTMLTemplateElement} */ (document.getElementById(`site-first-${page.language()}`));
    if (!worker.hasAnswered() && root.lang !== page.language()) page.show(JSON.parse(waiting.textContent ?? ""));
  }
  speak();
  document.addEventListener("farmster:language", speak);

  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.id !== "site-import" || !target.files?.length) return;
    const headers = { Accept: "application/json", "Accept-Language": page.language() };
    const request = { method: "POST", path: "/farmster-games.zip", headers, body: target.files[0] };
    /** @type {{ messages: { good: boolean, text: string }[] }} */
    const { messages } = await (await send(request)).json();
    target.value = "";
    await page.refresh();
    page.say(messages.map(({ text }) => text).join(" "), messages.every(({ good }) => good));
  });

  for (const name of ["failed", "storage_lost"]) onTap(name, () => location.reload());
  for (const name of ["out_of_memory", "built_in", "picker_lost"]) onTap(name, () => show(name, false));
  noteStorage(false);
  watchThePicker();
}

root.dataset.started = "";
show("cut", false);
if (!root.hasAttribute("data-unsupported")) open();
