/** A face for each level, drawn like the court cards. */

import { HEAD, OPEN_EYES, ROBE } from "./court-art.js";
import { el } from "./dom.js";

/** @type {Record<string, string>} */
const PORTRAITS = {
  // Freckles, a cowlick and a wide grin.
  beginner: `<g class="skin"><circle cx="-11" cy="-36" r="2.8"/><circle cx="11" cy="-36" r="2.8"/></g>
    ${ROBE}<path class="paper" d="M-7-23 0-17 7-23 11-20 6-13 0-17-6-13-11-20Z"/>${HEAD}${OPEN_EYES}
    <path class="hair" d="M-11.5-39C-15-50-8-54-1-53Q0-58 5-58 2-56 3-53 7-56 10-54 7-53 7-52C13-50 13-44 11.5-39L9-45 5-43.5 3-46-2-43.5-4-46-9-44Z"/>
    <g class="hair"><circle cx="-7.4" cy="-34.6" r=".5"/><circle cx="-5.4" cy="-34" r=".5"/>
    <circle cx="7.4" cy="-34.6" r=".5"/><circle cx="5.4" cy="-34" r=".5"/></g>
    <path class="ink" d="M-5-31.4H5C4-25.4-4-25.4-5-31.4Z"/><path class="paper" d="M-3.8-31h7.6l-.6 1.6h-6.4Z"/>`,
  // Curls, a headband and hoops: she plays every Thursday.
  intermediate: `<g class="hair"><circle cy="-46" r="12"/><circle cx="-10" cy="-47" r="7"/>
    <circle cx="10" cy="-47" r="7"/><circle cx="-12" cy="-38" r="6"/><circle cx="12" cy="-38" r="6"/></g>
    ${ROBE}<path class="skin" d="M-8-22H8L0-13Z"/>${HEAD}${OPEN_EYES}
    <path class="gold" d="M-12-42C-8-48 8-48 12-42L11.5-47C7-52-7-52-11.5-47Z"/>
    <g class="gilt"><circle cx="-11.4" cy="-29.6" r="2.6"/><circle cx="11.4" cy="-29.6" r="2.6"/></g>
    <path class="paper" d="M-3.8-30.8Q0-29.6 3.8-30.8C2.6-26.6-2.6-26.6-3.8-30.8Z"/>`,
  // A dealer's visor, a moustache and a bow tie.
  advanced: `<path class="hair" d="M-11.5-35C-15-50-8-55 0-55S15-50 11.5-35Z"/>
    ${ROBE}<path class="paper" d="M-8-22H8L0-2Z"/>${HEAD}
    <path class="lips" d="M0-19-6.5-22v6L6.5-22v6Z"/>
    <path class="feature" d="M-7.2-38.2h5M7.2-38.2h-5M-1.6-27.6q2.4.8 4-.8"/>
    <g class="ink"><circle cx="-3.8" cy="-37.3" r="1.15"/><circle cx="5.6" cy="-37.3" r="1.15"/></g>
    <path class="hair" d="M0-32.4C4-33.6 5-30.4 8.6-32.4 7-28 2-28.8 0-30.4-2-28.8-7-28-8.6-32.4-5-30.4-4-33.6 0-32.4Z"/>
    <path class="visor" d="M-11.5-46.5h23L16-40Q0-43-16-40Z"/><path class="paper" d="M-12-48.6h24v2.4h-24Z"/>`,
  // A silver bun, spectacles and pearls: she has seen it all.
  expert: `<g class="hair"><circle cy="-54" r="5.4"/><path d="M-12-32C-18-44-10-52 0-52S18-44 12-32Z"/></g>
    <path class="gilt" d="M-9-57 9-53"/>${ROBE}<path class="skin" d="M-8-22H8C6-14-6-14-8-22Z"/>${HEAD}
    <path class="hair" d="M0-47C-3-44-8-43-11.5-39Q-12-48-6-49H6Q12-48 11.5-39C8-43 3-44 0-47Z"/>
    <g class="feature"><circle cx="-4.8" cy="-37" r="3.6"/><circle cx="4.8" cy="-37" r="3.6"/>
    <path d="M-1.2-37.4h2.4M-6.8-37.8h4M6.8-37.8h-4M2.6-42.4q2.4-1.8 4.8 0"/></g>
    <g class="ink"><circle cx="-4.6" cy="-37" r="1.05"/><circle cx="5" cy="-37" r="1.05"/></g>
    <path class="lips" d="M-3.2-29.8Q1-29.6 4.2-31.2C3-27.2-1.4-27.2-3.2-29.8Z"/>
    <g class="paper"><circle cx="-6.4" cy="-20.4" r="1.6"/><circle cx="-3.4" cy="-18" r="1.6"/>
    <circle cy="-17.2" r="1.6"/><circle cx="3.4" cy="-18" r="1.6"/><circle cx="6.4" cy="-20.4" r="1.6"/></g>`,
  // A friend could be anyone.
  friend: '<circle cy="-41" r="9"/><path d="M-17-12C-17-34 17-34 17-12Z"/>',
};

/**
 * A round portrait, to be sized by its CSS width. It is decoration: name the level beside it.
 * @param {string} level
 */
export function portrait(level) {
  const node = el("span", { class: "portrait", "data-level": level, "aria-hidden": "true" });
  node.innerHTML = `<svg viewBox="-24 -61 48 48">${PORTRAITS[level] ?? ""}</svg>`;
  return node;
}
