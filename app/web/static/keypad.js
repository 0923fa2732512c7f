// One keypad serves every box. On a typed sheet it stays open, and moves on to the box that each names as its next.

import { all, byId, on } from "./dom.js";
import { ignoreSecondTap } from "./steady.js";

const keypad = () => /** @type {HTMLDialogElement | null} */ (byId("keypad"));

/** @param {HTMLElement | undefined} box None closes the keypad. */
function choose(box) {
  const dialog = keypad();
  for (const chosen of all("[data-chosen]")) delete chosen.dataset.chosen;
  if (!dialog || !box) return dialog?.close();
  box.dataset.chosen = "";
  for (const part of all("[data-for]", dialog)) part.hidden = !part.dataset.for?.includes(box.dataset.keys ?? "");
  for (const form of /** @type {HTMLFormElement[]} */ (all('[method="post"]', dialog))) {
    form.reset();
    form.setAttribute("action", box.dataset.action ?? dialog.dataset.action ?? "");
    form.dataset.control = box.id;
    form.field.value = box.dataset.field ?? box.id;
  }
  byId("keypad-crop").replaceChildren(...all(".on-photo > svg", box).map((crop) => crop.cloneNode(true)));
  byId("keypad-title").textContent = box.dataset.title ?? "";
  if (!dialog.open) {
    dialog.show();
    all(".keys button:not([hidden])", dialog)[0].focus();
    ignoreSecondTap(dialog);
  }
  box.scrollIntoView({ block: "nearest" });
}

on("click", ".box[data-keys]", choose);
on("keydown", "main", (_, { key }) => key === "Escape" && choose(undefined));
document.addEventListener("farmster:leaving", () => choose(undefined));

on("submit", "#keypad form", (form, { submitter }) => {
  const [afterNumber, afterEmpty] = byId(form.dataset.control)?.dataset.next?.split(" ") ?? [];
  choose(byId(submitter?.name && !submitter.value ? afterEmpty : afterNumber));
  if (!keypad()?.open) ignoreSecondTap();
});
