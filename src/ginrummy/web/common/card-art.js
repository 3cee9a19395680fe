/**
 * The deck, drawn on a 100 × 140 grid. Indices are strokes, so they need no font. Each face has
 * a `full` drawing and a `compact` one; cards.css shows whichever suits the card's size.
 */

import { courtFigure } from "./court-art.js";

/** @type {Record<string, string>} Centred on the origin, 20 high. */
const PIPS = {
  c: "M0-10a4.8 4.8 0 0 1 4 7.5A4.9 4.9 0 1 1 1 4.6Q1.3 8.3 3.8 10h-7.6Q-1.3 8.3-1 4.6A4.9 4.9 0 1 1-4-2.5 4.8 4.8 0 0 1 0-10Z",
  d: "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5Z",
  h: "M0 9.8C-3 5-9.6 1.2-9.6-4.2A4.95 4.95 0 0 1 0-5.6 4.95 4.95 0 0 1 9.6-4.2C9.6 1.2 3 5 0 9.8Z",
  s: "M0-10.4C3-6 9.2-2.8 9.2 2A4.5 4.5 0 0 1 1 4.6Q1.3 8.3 3.8 10h-7.6Q-1.3 8.3-1 4.6A4.5 4.5 0 0 1-9.2 2C-9.2-2.8-3-6 0-10.4Z",
};

/** @type {Record<string, string>} Centre lines, 20 high and about 13 wide. */
const INDICES = {
  A: "M-7 20 0 0 7 20M-4.6 14h9.2",
  2: "M-5.8 5C-5.2-1.7 5.8-1.7 5.8 5.4 5.8 10 0 14-5.8 20H6.2",
  3: "M-5.4 0H5.4L-1 7.8C8.5 7 8.5 20.2-.4 20.2Q-4.6 20.2-6.2 16.8",
  4: "M3.4 20V0L-7 14.2H7",
  5: "M5.2 0H-4L-5 9C9 2.5 10 20.2-.6 20.2Q-4.4 20.2-6 17.2",
  6: "M2.4 0-5.2 10.8A6.2 6.2 0 1 0 5.2 17.4 6.2 6.2 0 0 0-5.2 10.8",
  7: "M-6.2 0H6.2L-2.2 20",
  8: "M0 9a4.9 4.6 0 1 1 .01 0 6.1 5.6 0 1 1-.02 0",
  9: "M-2.4 20 5.2 9.2A6.2 6.2 0 1 0-5.2 2.6 6.2 6.2 0 0 0 5.2 9.2",
  T: "M-9.5 2.2-6.5 0V20M-.8 5a4.7 5.1 0 0 1 9.4 0V15a4.7 5.1 0 0 1-9.4 0Z",
  J: "M-.5 0H4.5V14.6C4.5 21.6-5.2 22-5.8 15.4",
  Q: "M-7 7a7 7.2 0 0 1 14 0v6a7 7.2 0 0 1-14 0ZM1.4 14.4 7.6 21.4",
  K: "M-5.5 0V20M6 0-5.5 12M-1.2 8 6.6 20",
};

/** @type {Record<string, [number[], number[]]>} Heights of the pairs of pips, and of lone ones. */
const PIP_ROWS = {
  2: [[], [36, 104]],
  3: [[], [34, 70, 106]],
  4: [[38, 102], []],
  5: [[38, 102], [70]],
  6: [[36, 70, 104], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[27, 54, 86, 113], [70]],
  T: [
    [27, 57, 83, 113],
    [42, 98],
  ],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, turn = 0) {
  return `<path d="${PIPS[suit]}" transform="translate(${x} ${y}) rotate(${turn}) scale(${size / 20})"/>`;
}

/** @param {string} rank @param {string} suit @param {number} scale */
function index(rank, suit, scale) {
  const stroke = `<path class="index" d="${INDICES[rank]}"/>`;
  return `<g transform="translate(${3 + 11.5 * scale} 9.5) scale(${scale})">${stroke}${pip(suit, 0, 32, 14.5)}</g>`;
}

/** @param {string} art */
const twoWays = (art) => `${art}<g transform="rotate(180 50 70)">${art}</g>`;

/** @param {string} rank @param {string} suit */
function fullMiddle(rank, suit) {
  const figure = courtFigure(rank);
  if (figure) {
    const badge = `<circle class="paper" cx="50" cy="70" r="7.5"/>${pip(suit, 50, 70, 9.5)}`;
    return twoWays(`<g transform="translate(50 70.2) scale(0.98)">${figure}</g>`) + badge;
  }
  const rows = PIP_ROWS[rank];
  if (!rows) return `<circle class="ring" cx="50" cy="70" r="27"/>${pip(suit, 50, 70, 36)}`;
  const [pairs, lone] = rows;
  /** @param {number} x @param {number} y */
  const at = (x, y) => pip(suit, x, y, pairs.length ? 17 : 24, y > 70 ? 180 : 0);
  return [...pairs.map((y) => at(38, y) + at(62, y)), ...lone.map((y) => at(50, y))].join("");
}

/** @param {string} rank @param {string} suit */
function compactMiddle(rank, suit) {
  const figure = courtFigure(rank);
  if (!figure) return pip(suit, 64, 104, 50);
  return `<g transform="translate(60 139.5) scale(1.22)">${figure}</g>`;
}

/** @type {Map<string, HTMLTemplateElement>} */
const parsed = new Map();

/** @param {string} art */
function drawing(art) {
  let template = parsed.get(art);
  if (!template) {
    template = document.createElement("template");
    template.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">${art}</svg>`;
    parsed.set(art, template);
  }
  return template.content.cloneNode(true);
}

/** @param {string} card */
export function faceArt(card) {
  const [rank = "", suit = ""] = card;
  if (!(rank in INDICES && suit in PIPS)) throw new Error(`Unknown card: ${card}`);
  return drawing(
    `<g class="full">${fullMiddle(rank, suit)}${twoWays(index(rank, suit, 0.98))}</g>` +
      `<g class="compact">${compactMiddle(rank, suit)}${index(rank, suit, 1.6)}</g>`,
  );
}

/** A sprig of juniper, for gin, with three berries, for a meld. */
function juniper() {
  const needles =
    "M50 52V19M50 46 37 35M50 46 63 35M50 38 40 28M50 38 60 28M50 30 44 23M50 30 56 23";
  const corners = "M12 27A15 15 0 0 0 27 12M73 12A15 15 0 0 0 88 27";
  return `<g class="gilt">${twoWays(`<path d="${needles}${corners}"/>`)}<circle cx="50" cy="70" r="18"/></g>
    <g class="paper"><circle cx="50" cy="63" r="5.4"/><circle cx="44" cy="73.5" r="5.4"/>
    <circle cx="56" cy="73.5" r="5.4"/></g>`;
}

function lattice() {
  const zigzags = [12, 41, 70, 99].map(
    (y) => `M12 ${y}l19 29 19-29 19 29 19-29m0 29-19-29-19 29-19-29-19 29`,
  );
  return `<path class="gilt" d="${zigzags.join("")}"/><path class="paper" d="M50 41 69 70 50 99 31 70Z"/>
    ${pip("d", 50, 70, 24)}`;
}

function sunburst() {
  const ends = [
    "12 70",
    "12 52",
    "12 33",
    "12 12",
    "32 12",
    "50 12",
    "68 12",
    "88 12",
    "88 33",
    "88 52",
  ];
  const rays = ends.map((end) => `M50 70 ${end}`).join("");
  return `${twoWays(`<path class="gilt" d="${rays}"/>`)}<circle cx="50" cy="70" r="20"/>
    <circle class="gold" cx="50" cy="70" r="16"/>${pip("s", 50, 70, 19)}`;
}

/** Every back at once; cards.css shows the chosen one. */
const BACKS = Object.entries({ juniper, lattice, sunburst })
  .map(([name, art]) => `<g class="${name}">${art()}</g>`)
  .join("");

export const backArt = () =>
  drawing(
    `<rect x="5" y="5" width="90" height="130" rx="5"/>
     <rect class="gilt" x="12" y="12" width="76" height="116" rx="1"/>${BACKS}`,
  );
