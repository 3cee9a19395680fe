/** Cards in flight. The page is always in its final state; a flight only shows how it got there. */

import { settings } from "../common/settings.js";

const FLIGHT_MS = 250;
const PACE = { slow: 1.6, normal: 1, fast: 0.5 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} ms at normal speed */
export const paced = (ms) => (reducedMotion.matches ? 0 : ms * PACE[settings.speed]);

/**
 * @param {Element} node
 * @param {Keyframe} from
 * @param {number} [delay]
 */
export function arrive(node, from, delay = 0) {
  const duration = paced(FLIGHT_MS);
  if (!duration) return;
  const easing = "cubic-bezier(0.2, 0.7, 0.3, 1)";
  node.animate([{ ...from, offset: 0 }], {
    duration,
    delay: paced(delay),
    easing,
    fill: "backwards",
  });
}

/**
 * @param {{node: Element | null | undefined, from: DOMRect | undefined, delay?: number}[]} flights
 */
export function fly(...flights) {
  if (reducedMotion.matches) return;
  const running = flights.flatMap(({ node }) => node?.getAnimations() ?? []);
  for (const earlier of running) earlier.cancel();
  // Every card is measured before any is moved, so that the page is laid out only once.
  const measured = flights.map((flight) => ({
    ...flight,
    to: flight.node?.getBoundingClientRect(),
  }));
  for (const { node, from, to, delay } of measured) {
    if (!node || !from || !to?.width) continue;
    const x = from.x + from.width / 2 - (to.x + to.width / 2);
    const y = from.y + from.height / 2 - (to.y + to.height / 2);
    const transform = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
    arrive(node, { transform, zIndex: 40 }, delay);
  }
}
