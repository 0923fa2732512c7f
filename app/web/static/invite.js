// The invitation's buttons. Over plain HTTP there is no clipboard API or share sheet, and Share is an sms: link.

import { byId, on, words } from "./dom.js";
import { say } from "./notices.js";

const invitation = () => /** @type {HTMLInputElement} */ (byId("invitation"));

on("click", "#copy", () => {
  invitation().select();
  if (document.execCommand("copy")) say([{ good: true, text: words("copied") }]);
});

on("click", "#share", (_, event) => {
  if (!navigator.share) return;
  event.preventDefault();
  navigator.share({ url: invitation().value }).catch(() => {}); // cancelled
});
