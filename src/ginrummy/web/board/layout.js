/** Where each card of a row goes, in pixels. The size of the cards depends on the box alone. */

import { MOST_IN_A_ROW, MOST_IN_A_SHORT_ROW } from "./rows.js";

/** @import { Band, Entry } from "./order.js" */

/**
 * `reach` is how much of the card's width its neighbour leaves uncovered.
 * @typedef {{card: string, x: number, y: number, row: number, reach: number}} Place
 * @typedef {{width: number, height: number}} Box
 */

const CARD_RATIO = 1.4;
const FINGER = 44;

// In card widths.
const ROOM_TO_LIFT = 0.16;
const ROOM_FOR_BAND = 0.1;
const BETWEEN_ROWS = 0.2;
const BETWEEN_GROUPS = 0.1;
const WIDEST_STEP = 0.82;
const NARROWEST_STEP = 0.41;

/** @param {Box} box @param {number} rows */
export function cardWidth(box, rows, tappable = false) {
  const tall = rows * CARD_RATIO + ROOM_TO_LIFT + ROOM_FOR_BAND + (rows - 1) * BETWEEN_ROWS;
  const steps = (rows === 1 ? MOST_IN_A_ROW : MOST_IN_A_SHORT_ROW) - 1;
  const gaps = rows === 1 ? 1.9 : 1;
  const widths = [box.height / tall, box.width / (1 + gaps + steps * NARROWEST_STEP)];
  if (tappable) widths.push(Math.max(box.width - steps * FINGER, FINGER));
  return Math.max(0, Math.floor(Math.min(...widths)));
}

/**
 * @param {Entry[]} row
 * @param {number} room
 * @param {number} width of a card
 * @param {number} finger the least that must show of each card, if there is room
 * @returns {Omit<Place, "y" | "row">[]}
 */
function placeRow(row, room, width, finger) {
  const opensGap = row.map((entry, at) => at > 0 && entry.group !== row[at - 1]?.group);
  const gaps = opensGap.filter(Boolean).length;
  const steps = Math.max(row.length - 1, 1);
  const spare = room - width;
  // Groups stand clear of each other if they can, but never at the cost of a finger's width.
  const clear = width * (1 + BETWEEN_GROUPS);
  const least = Math.min(Math.max(finger, width * NARROWEST_STEP), spare / steps);
  const widest = Math.max(least, width * WIDEST_STEP);
  const step = Math.min(
    widest,
    Math.max(least, (spare - gaps * clear) / Math.max(steps - gaps, 1)),
  );
  const gap = Math.max(0, Math.min(clear - step, (spare - steps * step) / Math.max(gaps, 1)));

  let x = (spare - (row.length - 1) * step - gaps * gap) / 2;
  return row.map(({ card }, at) => {
    const advance = at + 1 < row.length ? step + (opensGap[at + 1] ? gap : 0) : width;
    const place = { card, x, reach: Math.min(advance, width) };
    x += advance;
    return place;
  });
}

/**
 * @param {Entry[][]} hand in one row or two
 * @param {Box} box
 * @param {boolean} tappable
 */
export function layOut(hand, box, tappable) {
  const [entries, rows] = [hand.flat(), hand.length];
  const width = cardWidth(box, rows, tappable);
  const pitch = width * (CARD_RATIO + BETWEEN_ROWS);
  const used = rows * pitch + width * (ROOM_TO_LIFT + ROOM_FOR_BAND - BETWEEN_ROWS);
  const top = (box.height - used) / 2 + width * ROOM_TO_LIFT;
  const places = hand.flatMap((cards, row) =>
    placeRow(cards, box.width, width, tappable ? FINGER : 0).map((place) => ({
      ...place,
      row,
      y: Math.round(top + row * pitch),
    })),
  );

  /** @type {(Band & {x: number, y: number, row: number, reach: number})[]} */
  const bands = [];
  for (const [at, { x, y, row, reach }] of places.entries()) {
    const band = entries[at]?.band;
    const last = bands.at(-1);
    if (!band) continue;
    if (last?.row === row && entries[at - 1]?.band?.id === band.id) {
      last.reach = x + reach - last.x;
    } else {
      // Above another row it stays on its own cards, out of the way of one that is lifted.
      const overhang = row === rows - 1 ? ROOM_FOR_BAND : 0;
      bands.push({ ...band, x, row, y: y + width * (CARD_RATIO + overhang), reach });
    }
  }
  return { width, places, bands };
}
