// The foot of the screen: one notice at a time, and what is not saved yet.

import { byId, make, on, sign, words } from "./dom.js";
import { linkState } from "./link.js";
import { post, waiting, whatBlocks } from "./outbox.js";
import { holdOff, ignoreSecondTap } from "./steady.js";

/** @typedef {import("./outbox.js").Reply} Reply */

export const clearNotice = () => byId("notice").replaceChildren();

/**
 * A notice leaves by itself. Word of a failure, or of a photo that went to another game, stays until it is closed.
 * @param {Reply["messages"]} messages
 * @param {Reply["undo"]} [undo]
 * @param {Node} [picture] Stands in for the sign.
 */
export function say(messages, undo, picture) {
  if (!messages.length) return;
  const [good, link] = [messages.every((each) => each.good), messages.find((each) => each.link)?.link];
  const stays = !good || Boolean(link);
  const place = byId(stays ? "trouble" : "notice");
  const text = messages.map((each) => each.text).join(" ");
  const earlier = (stays && place.querySelector("p")?.textContent) || "";
  const buttons = [];
  if (link) buttons.push(make("a", { className: "button", href: link }, words("go_there")));
  if (stays) buttons.push(make("button", { className: "quiet", ariaLabel: words("close") }, "✕"));
  else if (undo) buttons.push(make("button", { className: "undo", onclick: () => post({ ...undo, view: "" }) }, words("undo")));
  const said = make("p", {}, earlier.includes(text) ? earlier : `${text} ${earlier}`.trim());
  place.replaceChildren(make("div", {}, picture ?? sign(good), said, ...buttons));
  holdOff(buttons);
}

on("animationend", "#notice > div", clearNotice);
on("click", "#trouble :is(a, button), .undo", (button) => {
  button.parentElement.remove();
  ignoreSecondTap();
});

export function showState() {
  const photos = waiting().filter((entry) => entry.isPhoto).length;
  const changes = waiting().length - photos;
  const trouble = linkState() === "live" ? whatBlocks() : words(linkState());
  const parts = [
    trouble,
    changes ? words("changes_waiting", { n: changes }) : "",
    photos && trouble ? words("photos_waiting", { n: photos }) : "",
  ];
  const text = parts.filter(Boolean).join(" ");
  if (byId("state").textContent !== text) byId("state").textContent = text;
  byId("state").classList.toggle("bad", Boolean(trouble));
  document.body.toggleAttribute("data-stale", Boolean(trouble) || waiting().length > 0);
}
