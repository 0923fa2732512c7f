// Choosing photos, their progress, and the thumbnail of one that was refused.

import { byId, make, on, words } from "./dom.js";
import { say } from "./notices.js";
import { post, waiting } from "./outbox.js";
import { go, view } from "./views.js";

/** The app keeps no photo that it cannot read, so only this page can show one. By change id. @type {Map<string, File>} */
export const chosen = new Map();
let retake = "";

export const showsTheSample = () => /\/games\/sample\b/.test(location.href);

/** @param {string} id */
export function thumbnail(id) {
  const file = chosen.get(id);
  if (!file?.type.startsWith("image/")) return undefined;
  const picture = make("img", { src: URL.createObjectURL(file), alt: "", onerror: () => picture.remove() });
  picture.onload = () => URL.revokeObjectURL(picture.src);
  return picture;
}

export function showUploads() {
  const [list, place] = [byId("uploads"), byId("thumbnail")];
  if (place && !place.firstChild) place.append(thumbnail(place.dataset.step ?? "") ?? "");
  const photos = waiting().filter((entry) => entry.isPhoto);
  if (!photos.length) return list.replaceChildren();
  if (!list.firstChild) list.append(make("li", {}, make("span"), make("progress", { ariaLabel: words("reading") })));
  const [label, bar] = list.children[0].children;
  const sent = photos.find(({ progress }) => progress && progress < 1)?.progress;
  label.textContent = words("photos_waiting", { n: photos.length });
  if (sent) bar.setAttribute("value", String(sent));
  else bar.removeAttribute("value");
}

on("change", "#pickers input", (picker) => {
  const { action, limit } = picker.parentElement.dataset;
  const path = waiting().some((entry) => entry.changesGame) ? "/photos" : action;
  for (const file of picker.files) {
    if (file.size > limit * 2 ** 20) say([{ good: false, text: words("too_large", { name: file.name, limit }) }]);
    else {
      post({ path, fields: { name: file.name, retake }, view: view().view ?? "", isPhoto: true }, file);
      chosen.set(waiting().at(-1)?.id ?? "", file);
    }
  }
  picker.value = retake = ""; // phones call every photo image.jpg, and the next must count as a change
  if (showsTheSample()) go("/"); // the visitor's own game comes first
});

on("click", "[data-picks]", ({ dataset }) => {
  retake = dataset.retake ?? "";
  byId(dataset.picks).click();
});
