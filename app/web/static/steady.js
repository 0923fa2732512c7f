// Nothing moves under a finger. The page waits for the finger to lift,
// and whatever has just moved or appeared takes no tap until it can have been seen.

import { all, pause } from "./dom.js";

const CONTROLS = "a, button, select, summary, input, label.button";
const SECOND_TAP_MS = 450;
const NOTICING_MS = 700;
const LONGEST_PRESS_MS = 3000;

/** @type {Promise<unknown> | null} */
let press = null;
/** @type {WeakMap<Element, number>} */
const settlesAt = new WeakMap();

export async function fingerLifted() {
  while (press) await press;
}

/** @param {HTMLElement[]} controls */
export async function holdOff(controls, ms = SECOND_TAP_MS) {
  const until = performance.now() + ms;
  const held = controls.filter((control) => (settlesAt.get(control) ?? 0) < until);
  for (const control of held) {
    settlesAt.set(control, until);
    control.toggleAttribute("data-settling", true);
  }
  await pause(ms);
  await fingerLifted(); // a tap that began too early must not count as it ends
  for (const control of held) if (settlesAt.get(control) === until) control.removeAttribute("data-settling");
}

/** @param {ParentNode} [within] */
export const ignoreSecondTap = (within) => holdOff(all(CONTROLS, within));

/** @param {HTMLElement} control */
function appearance(control) {
  const { x, y } = control.getBoundingClientRect();
  return { x, y, meaning: control instanceof HTMLButtonElement ? control.value : "" };
}

/** @param {() => void} change */
export function steadily(change) {
  const before = new Map(all(CONTROLS).map((control) => [control, appearance(control)]));
  change();
  const moved = all(CONTROLS).filter((control) => {
    const [was, is] = [before.get(control), appearance(control)];
    return !was || was.meaning !== is.meaning || Math.hypot(was.x - is.x, was.y - is.y) > 4;
  });
  holdOff(moved, NOTICING_MS);
}

document.addEventListener("pointerdown", () => {
  /** @type {Promise<unknown>} */
  const lifted = new Promise((done) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(done, 50), { once: true });
    setTimeout(done, LONGEST_PRESS_MS); // an open list swallows the event
  }).then(() => press === lifted && (press = null));
  press = lifted;
});
