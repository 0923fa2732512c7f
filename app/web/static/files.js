// Pictures and downloads. Without HTTP they come through the transport, like everything else.

import { all, make, on, words } from "./dom.js";
import { ask, isServed } from "./link.js";
import { say } from "./notices.js";

/** The blob: address of each picture in the view. @type {Map<string, string>} */
const pictures = new Map();
const MOST_PICTURES = 12;
/** A file that waits for a second tap. @type {{ path: string, file: File } | undefined} */
let unshared;

/** @param {Document} fresh */
export async function withPictures(fresh) {
  if (isServed()) return fresh;
  for (const picture of all('image[href^="/"], img[src^="/"]', fresh)) {
    const attribute = picture.hasAttribute("src") ? "src" : "href";
    const path = picture.getAttribute(attribute) ?? "";
    const address = pictures.get(path) ?? (await fetched(path));
    pictures.delete(path); // so that the newest come last
    if (address) pictures.set(path, address);
    picture.setAttribute(attribute, address ?? "data:,");
  }
  for (const [path, address] of [...pictures].slice(0, -MOST_PICTURES)) {
    URL.revokeObjectURL(address);
    pictures.delete(path);
  }
  return fresh;
}

/** @param {string} path */
async function fetched(path) {
  const response = await ask(path);
  return response?.ok ? URL.createObjectURL(await response.blob()) : undefined;
}

/**
 * Only iOS's share sheet can save and print. Android's lists apps, and refuses a zip after `canShare` has said yes.
 * @param {HTMLAnchorElement} link
 */
function canShare({ type, dataset }) {
  if (!/^(image|text)\//.test(type) && !CSS.supports("-webkit-touch-callout", "none")) return false;
  const sample = new File(["."], dataset.file ?? "", { type });
  return matchMedia("(pointer: coarse)").matches && Boolean(navigator.canShare?.({ files: [sample] }));
}

/** @param {File} file */
function save(file) {
  const address = URL.createObjectURL(file);
  make("a", { href: address, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {HTMLAnchorElement} link Not one of the site's ready-made files. */
const isTheApps = (link) => link.matches('[href^="/"]');

/** @param {string} path */
const readyMade = (path) => fetch(path, { signal: AbortSignal.timeout(20_000) }).then((got) => (got.ok ? got : null), () => null);

/** @param {HTMLAnchorElement} link */
async function handOver(link) {
  const path = link.getAttribute("href") ?? "";
  const late = unshared?.path === path ? unshared.file : undefined;
  unshared = undefined;
  if (late) return navigator.share({ files: [late] }).catch((error) => error.name === "AbortError" || save(late));
  const response = await (isTheApps(link) ? ask(path, { headers: { Accept: "application/json" } }) : readyMade(path));
  if (!response) return say([{ good: false, text: words("unreachable") }]);
  if (!response.ok) return say((await response.json()).messages);
  const file = new File([await response.blob()], link.dataset.file ?? "", { type: link.type });
  if (!canShare(link)) return save(file);
  await navigator.share({ files: [file] }).catch((error) => {
    if (error.name !== "NotAllowedError") return error.name === "AbortError" || save(file);
    // The tap was too long ago. A download will not do: a Home Screen app shows it with no way back.
    unshared = { path, file };
    say([{ good: true, text: words("tap_again") }]);
  });
}

document.addEventListener("farmster:shown", () => (unshared = undefined)); // it may be out of date

on("click", "a[data-file]", async (link, event) => {
  if ((isServed() || !isTheApps(link)) && !canShare(link)) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  await handOver(link).finally(() => link.removeAttribute("aria-busy"));
});
