// Brings the document in line with a fresh copy, keeping every element that is still there.
// So an open list, a half-typed syllable and the focus all outlast an update.

/** Fields that have been typed in and not yet sent. @type {Set<HTMLInputElement>} */
export const drafts = new Set();

const OURS = new Set(["open", "data-settling", "data-chosen"]); // attributes that are the page's to set

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (fresh.hasAttribute("data-opens") && !old.hasAttribute("data-opens")) old.setAttribute("open", "");
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !OURS.has(name)) remove(old, name);
  for (const { name, value } of fresh.attributes) if (!OURS.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.matches("[data-own], dialog[open]")) return;
  const value = /** @type {HTMLInputElement} */ (fresh).value;
  morphChildren(old, fresh);
  const isField = old instanceof HTMLSelectElement || (old instanceof HTMLInputElement && old.type !== "file");
  if (isField && old.value !== value && !drafts.has(/** @type {HTMLInputElement} */ (old))) old.value = value;
}

/**
 * @param {Element} element
 * @param {string} name
 */
function remove(element, name) {
  element.getAttribute(name); // Chrome leaves an unread style attribute behind
  element.removeAttribute(name);
}

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName}#${(node instanceof Element && node.getAttribute("id")) || ""}`;

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const pairs = [...fresh.childNodes].map((node) => ({ node, kept: spare.get(keyOf(node))?.shift() }));
  const placeOf = (/** @type {ChildNode | undefined} */ kept) => (kept ? [...old.childNodes].indexOf(kept) : Infinity);
  if (old.hasAttribute("data-keeps-order")) pairs.sort((one, other) => placeOf(one.kept) - placeOf(other.kept));
  for (const node of [...spare.values()].flat()) node.remove();
  let place = old.firstChild;
  for (const { node, kept } of pairs) {
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
    if (kept instanceof Element) morph(kept, /** @type {Element} */ (node));
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
  }
}
