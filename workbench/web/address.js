// The part of the address after `#` says what is shown, so that any screen can be reloaded or linked to.

/** @param {Record<string, string | number>} keys */
export const linkTo = (keys) =>
  `#${new URLSearchParams(Object.entries(keys).map(([key, value]) => [key, `${value}`]))}`;

/** @param {Record<string, string | number>} keys */
export function goTo(keys) {
  location.hash = linkTo(keys);
}

export const addressKeys = () => new URLSearchParams(location.hash.slice(1));

/** Keys that are not meant for a field. @param {(event: KeyboardEvent) => void} listener @param {AbortSignal} signal */
export function onKey(listener, signal) {
  const isTyping = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("dialog, textarea, select, input:not([type=range], [type=checkbox])");
  addEventListener("keydown", (event) => isTyping(event) || listener(event), { signal });
}
