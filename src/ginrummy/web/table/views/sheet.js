/** The score sheet, as on paper: running totals in boxes, game by game, and then the settlement. */

import { ApiError, request } from "../../common/api.js";
import { byId, el } from "../../common/dom.js";
import { mention, opponentOf, seatName } from "../../common/seats.js";
import { isSettled, outcomeName } from "../endings.js";

/** @import { Account, SheetGame, SheetLine } from "../../common/api-types.js" */
/** @import { Child } from "../../common/dom.js" */
/** @import { Sheet, View, Who } from "../types.js" */
/** @typedef {{game: SheetGame, index: number, who: Who}} Column */

/** @param {string} title @param {string | false} [detail] */
const titled = (title, detail) => [title, detail && " ", detail && el("small", {}, detail)];

/**
 * @param {Column[]} columns @param {Child[]} title @param {(column: Column) => Child} cell
 * @param {string} [kind]
 */
const row = (columns, title, cell, kind) =>
  el(
    "tr",
    { class: kind },
    el("th", { scope: "row" }, ...title),
    ...columns.map((column) => el("td", { class: column.who === "you" && "you" }, cell(column))),
  );

/** @param {View} view @param {Sheet} sheet @param {Column[]} columns */
function head(view, { games }, columns) {
  const several = games.length > 1;
  const titles = games.map((_, index) => el("th", { colspan: 2 }, `Game ${index + 1}`));
  const names = columns.map(({ who }) =>
    el("th", { scope: "col" }, several && who !== "you" ? "They" : seatName(view, who)),
  );
  const corner = el("th", { scope: "col", rowspan: several && 2 }, "Hand");
  const rows = several ? [[corner, ...titles], names] : [[corner, ...names]];
  return el("thead", {}, ...rows.map((cells) => el("tr", {}, ...cells)));
}

/** @param {View} view @param {Column[]} columns @param {SheetLine} hand */
function handRow(view, columns, { number, outcome, winner, points, multiplier, entries }) {
  const doubled = multiplier > 1 ? ` (×${multiplier})` : "";
  const ending = winner ? `${outcomeName(outcome)} +${points}${doubled}` : "No score";
  const href = `/review?match=${view.id}&hand=${number}`;
  const link = el("a", { href, title: "Review" }, ...titled(`Hand ${number}`, ending));
  return row(columns, [link], ({ index, who }) => {
    const entry = who === winner && entries.find(({ game }) => game === index);
    return entry && el("span", { class: "box" }, entry.total);
  });
}

/** What the end of the match adds to the points. @param {Sheet} sheet @param {Column[]} columns */
function settlementRows({ house, games }, columns) {
  /** @param {keyof Account} key @returns {(column: Column) => Child} */
  const amount =
    (key) =>
    ({ game, who }) =>
      game.accounts?.[who]?.[key] || (key === "total" ? 0 : "–");
  const shutOut = columns.some(({ game, who }) => game.accounts?.[who]?.shutout_bonus);
  const doubled = house.shutout === "all" ? "all of it again" : "bonus again";
  return [
    house.box_bonus > 0 &&
      row(columns, titled("Box bonus", `${house.box_bonus} a box`), amount("box_bonus")),
    house.game_bonus > 0 && row(columns, ["Game bonus"], amount("game_bonus")),
    shutOut && row(columns, titled("Shutout", doubled), amount("shutout_bonus")),
    row(columns, [games.length > 1 ? "In all" : "Settlement"], amount("total"), "total"),
  ];
}

/** @param {View} view @param {Sheet} sheet @param {Who[]} seats */
function table(view, sheet, seats) {
  const { hands, games, house } = sheet;
  const columns = games.flatMap((game, index) => seats.map((who) => ({ game, index, who })));
  // A practice hand begins at the score of the match that it copies.
  const before =
    columns.some(({ game, who }) => game.carried[who]) &&
    row(columns, ["Before this hand"], ({ game, who }) => game.carried[who]);
  if (!hands.length && !before) return el("p", {}, "No hand has been finished yet.");
  const won = el("span", { role: "img", "aria-label": "Won" }, "✓");
  return el(
    "table",
    { "data-games": games.length },
    head(view, sheet, columns),
    el("tbody", {}, before, ...hands.map((hand) => handRow(view, columns, hand))),
    el(
      "tfoot",
      {},
      row(columns, titled("Total", `of ${house.target}`), ({ game, who }) => game[who], "total"),
      games.length > 1 &&
        row(columns, ["Won by"], ({ game, who }) => game.winner === who && won.cloneNode(true)),
      house.box_bonus > 0 && row(columns, ["Boxes"], ({ game, who }) => game.boxes[who]),
      ...(sheet.settlement && isSettled(view) ? settlementRows(sheet, columns) : []),
    ),
  );
}

/** Several games add up to one settlement. @param {View} view @param {Sheet} sheet @param {Who[]} seats */
function settlement(view, { games, settlement }, seats) {
  if (!isSettled(view)) return [];
  if (!settlement) return [el("p", {}, "The settlement is made when the match is over.")];
  if (games.length === 1) return [];
  const sums = seats.map((who) => {
    const totals = games.map(({ accounts }) => accounts?.[who]?.total).join(" + ");
    return el("p", {}, `${seatName(view, who)}: ${totals} = `, el("strong", {}, settlement[who]));
  });
  return [el("h3", {}, "Settlement"), ...sums];
}

/** The points alone may show the winner behind. @param {Sheet} sheet */
function resignation(sheet) {
  if (!sheet.resigned) return [];
  const name = seatName(sheet, "friend");
  const text =
    sheet.resigned === "you"
      ? `You resigned, so the match went to ${mention(sheet, "friend")}, whatever the points.`
      : `${name} resigned, so you won the match, whatever the points.`;
  return [el("p", {}, el("strong", {}, text))];
}

/** @param {View} view */
function help({ hinted, takebacks }) {
  const used = [
    hinted && "hints",
    takebacks && `${takebacks} ${takebacks > 1 ? "takebacks" : "takeback"}`,
  ];
  return used.some(Boolean)
    ? [el("p", {}, `Played with ${used.filter(Boolean).join(" and ")}.`)]
    : [];
}

/** @param {View} view */
export async function drawSheet(view) {
  const box = byId("sheet");
  const path = `/api/matches/${view.id}`;
  /** @type {Who[]} */
  const seats = ["you", opponentOf(view)];
  box.replaceChildren(el("p", {}, "Loading…"));
  try {
    const [sheet, latest] = await Promise.all([
      request("GET", `${path}/sheet`),
      request("GET", path),
    ]);
    const parts = [
      ...resignation(sheet),
      table(view, sheet, seats),
      ...settlement(view, sheet, seats),
      ...help(latest),
    ];
    box.replaceChildren(...parts);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    box.replaceChildren(el("p", { role: "alert" }, error.message));
  }
}
