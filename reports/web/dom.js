// Building elements. Text only ever becomes a text node or an attribute, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Child | Child[] | Child[][]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @param {Element} parent @param {Children[]} children */
export function fill(parent, ...children) {
  const given = children.flat(2).filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...given.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * A function is a listener, as in `onclick`, and a name that starts with `--` is a style's variable.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {Attributes} attributes @param {Children[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, `${value}`);
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} [attributes] @param {Children[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} [attributes] @param {Children[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Markup that Vaward itself drew, and whose text it has escaped. @param {string} markup */
export function drawn(markup) {
  return Object.assign(svg("g", { "stroke-linecap": "round", "stroke-linejoin": "round" }), { innerHTML: markup });
}

/** A symbol that is drawn about the origin, at the map's scale. @param {Children} symbol */
export function swatch(symbol) {
  return svg("svg", { class: "swatch", viewBox: "-30 -27 60 54", "aria-hidden": true }, symbol);
}

/** @param {string} path In a square of 16. @param {string} label @param {Attributes} attributes */
export function iconButton(path, label, attributes) {
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: path }));
  return html("button", { type: "button", class: "icon", title: label, "aria-label": label, ...attributes }, icon);
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
