/** How a hand is parted into two rows. */

/** @import { Entry } from "./order.js" */
/** @typedef {Map<string, number>} Rows the row in which each card of a meld lay */

export const MOST_IN_A_ROW = 11;
export const MOST_IN_A_SHORT_ROW = 7;
const SHORTEST_MELD = 3;

/** What each fault of a parting weighs, the worst first. */
const COST = {
  brokenMeld: 10_000,
  overflow: 100,
  noRoomToDraw: 50,
  brokenBand: 10,
  longMeldSplit: 3,
  tightCard: 3,
  hoppingCard: 2,
  splitGroup: 1.2,
  reordering: 0.25,
};

/** A meld, or the layoffs, lying as a group of its own: it may change places. @param {Entry} entry */
const movesAsOne = ({ band, group }) => band?.id === group;

/**
 * The hand with each choice of its melds brought to the front. Loose cards stay last.
 * @param {Entry[]} entries
 */
function orders(entries) {
  const melds = [...new Set(entries.filter(movesAsOne).map(({ group }) => group))];
  return Array.from({ length: 2 ** melds.length }, (_, choice) => {
    const chosen = melds.filter((_, at) => choice & (1 << at));
    const first = entries.filter(({ group }) => chosen.includes(group));
    return [...first, ...entries.filter((entry) => !first.includes(entry))];
  });
}

/** @param {Entry[]} first @param {Entry[]} second */
function costOfBreak(first, second) {
  const [before, after] = [first.at(-1), second.at(0)];
  if (!before || !after) return 0;
  const inBand = before.band && before.band.id === after.band?.id;
  if (!inBand || !movesAsOne(before)) {
    return (before.group === after.group ? COST.splitGroup : 0) + (inBand ? COST.brokenBand : 0);
  }
  const [above, below] = [first, second].map(
    (row) => row.filter(({ group }) => group === before.group).length,
  );
  // Each part is labelled, so each must be a meld in itself.
  const allowed = above + below > MOST_IN_A_SHORT_ROW && Math.min(above, below) >= SHORTEST_MELD;
  return allowed ? COST.longMeldSplit : COST.brokenMeld;
}

/** @param {Entry[][]} rows @param {boolean} tappable @param {Rows} earlier */
function costOf(rows, tappable, earlier) {
  const [first, second] = rows;
  const longest = Math.max(first.length, second.length);
  const most = tappable ? MOST_IN_A_SHORT_ROW : MOST_IN_A_ROW;
  // A card that is drawn joins the second row, and must not push a meld out of it.
  const cramped = tappable && second.length >= most && first.length + most < MOST_IN_A_ROW;
  const hopping = rows.flatMap((row, at) =>
    row.filter((entry) => movesAsOne(entry) && (earlier.get(entry.card) ?? at) !== at),
  );
  return (
    costOfBreak(first, second) +
    COST.overflow * Math.max(0, longest - most) +
    COST.noRoomToDraw * Number(cramped && second.some(movesAsOne)) +
    COST.tightCard * Math.max(0, longest - MOST_IN_A_SHORT_ROW) +
    COST.hoppingCard * hopping.length +
    Math.abs(first.length - second.length) / 2
  );
}

/**
 * As the player broke the rows, or else as evenly as keeps each meld whole and where it was.
 * @param {Entry[]} entries @param {boolean} tappable @param {Rows} earlier
 * @returns {Entry[][]}
 */
export function twoRows(entries, tappable, earlier) {
  const count = entries.length;
  const placed = entries.filter(({ row }) => row !== undefined);
  if (placed.length) {
    // New cards join the second row. If that is full, the first makes room for them.
    const first = placed.filter(({ row }) => row === 0).length;
    const most = tappable ? MOST_IN_A_SHORT_ROW : MOST_IN_A_ROW;
    const at = first + Math.max(0, Math.min(count - first - most, count - placed.length));
    return [entries.slice(0, at), entries.slice(at)];
  }
  let best = { rows: [entries, []], cost: Number.POSITIVE_INFINITY };
  for (const order of orders(entries)) {
    const reordered = order.some((entry, at) => entry !== entries[at]);
    for (let at = count; at > 0; at -= 1) {
      const rows = [order.slice(0, at), order.slice(at)];
      const cost = costOf(rows, tappable, earlier) + COST.reordering * Number(reordered);
      if (cost < best.cost) best = { rows, cost };
    }
  }
  return best.rows;
}

/**
 * Where the melds lie now, for the next parting. A hand sorted another way leaves it as it was.
 * @param {Entry[][]} rows @param {Rows} earlier @returns {Rows}
 */
export function rowsOfMelds(rows, earlier) {
  const held = rows.flat();
  if (held.some((entry) => entry.band && !movesAsOne(entry))) return earlier;
  return new Map(rows.flatMap((row, at) => row.filter(movesAsOne).map(({ card }) => [card, at])));
}
