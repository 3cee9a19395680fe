/** Building and finding elements. Strings always become text, never markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Set attributes; `false`, `null` and `undefined` remove one.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value == null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  setAttributes(node, attributes);
  for (const child of children) {
    if (child !== false && child != null) node.append(child instanceof Node ? child : `${child}`);
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

/**
 * Leaves equal text alone, so that a screen reader does not hear it again.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== `${text}`) node.textContent = `${text}`;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Replace an element's children only when what they show has changed.
 * @param {Element} node
 * @param {unknown} content anything that JSON can hold
 * @param {() => (Node | string)[]} build
 */
export function redraw(node, content, build) {
  const key = JSON.stringify(content);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  node.replaceChildren(...build());
}

/**
 * Call back in the frame after an element changes size. Drawing inside the observer's own
 * callback makes WebKit report a loop.
 * @param {Element} node
 * @param {() => void} callback
 */
export function onResize(node, callback) {
  new ResizeObserver(() => requestAnimationFrame(() => callback())).observe(node);
}
