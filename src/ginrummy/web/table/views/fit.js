/** Text has a fixed room, so that nothing moves. What is too long for it is set smaller. */

const SMALLEST_PX = 11;

/** @param {HTMLElement} node */
const overflows = (node) =>
  node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;

/**
 * @param {HTMLElement} node
 * @param {number} [smallest] in pixels
 * @returns {boolean} whether it fits now
 */
export function fit(node, smallest = SMALLEST_PX) {
  node.style.removeProperty("font-size");
  if (!overflows(node)) return true;
  let size = Number.parseFloat(getComputedStyle(node).fontSize);
  while (overflows(node) && size > smallest) {
    size = Math.max(size - 1, smallest);
    node.style.fontSize = `${size}px`;
  }
  return !overflows(node);
}
