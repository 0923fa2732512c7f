// Forms put their changes in the outbox. Until a change is saved, its control says so.

import { all, byId, fieldsOf, on, words } from "./dom.js";
import { drafts } from "./morph.js";
import { post, waiting } from "./outbox.js";
import { ignoreSecondTap } from "./steady.js";
import { view } from "./views.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} used
 */
function send(form, used) {
  const fields = Object.fromEntries(fieldsOf(form));
  if (used instanceof HTMLButtonElement && used.name) fields[used.name] = used.value;
  const field = /** @type {HTMLInputElement | null} */ (form.querySelector('[name="value"]:not(button, [type="hidden"])'));
  if (field) drafts.delete(field);
  const control = form.dataset.control || field?.id || form.id;
  const [changesGame, makesRoom] = ["changesGame" in form.dataset, "deletes" in form.dataset];
  post({ path: form.getAttribute("action") ?? "", fields, view: view().view ?? "", control, changesGame, makesRoom });
}

/** Typed text is sent however its view is left. */
function sendDrafts() {
  for (const field of drafts) if (field.form) send(field.form, field);
}

export function markPending() {
  for (const marked of all("[data-pending]")) marked.removeAttribute("data-pending");
  for (const { control, fields, view: madeIn, isAnswered } of waiting()) {
    const element = madeIn === view().view && control && byId(control);
    if (!element) continue;
    if (element instanceof HTMLSelectElement || element instanceof HTMLInputElement) {
      const isTyping = element instanceof HTMLInputElement && drafts.has(element);
      if (!isTyping && !isAnswered && element.value !== fields.value) element.value = fields.value;
      element.closest("label")?.setAttribute("data-pending", words("not_saved"));
    } else {
      element.dataset.pending = element.matches(".box") ? fields.value : words("not_saved");
    }
  }
}

/** @param {import("./outbox.js").Entry} refused Its control goes back to what was last saved. */
export function putBack({ control, view: madeIn }) {
  const element = madeIn === view().view && control && byId(control);
  if (element instanceof HTMLSelectElement) element.form?.reset();
}

on("submit", 'form[method="post"]', (form, event) => {
  event.preventDefault();
  const isRepeat = "onChange" in form.dataset ? ![...drafts].some((field) => field.form === form) : "pending" in form.dataset;
  if (isRepeat || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  send(form, event.submitter);
  if (!form.closest("dialog")) ignoreSecondTap(form); // the keypad takes one number after another
});

on("input", "form[data-on-change] input", (field) => drafts.add(field));
on("change", "form[data-on-change] input", (field) => drafts.has(field) && send(field.form, field));
on("change", "form[data-on-change] select", (list) => send(list.form, list));

document.addEventListener("farmster:leaving", sendDrafts);
document.addEventListener("visibilitychange", sendDrafts);
addEventListener("pagehide", sendDrafts);
