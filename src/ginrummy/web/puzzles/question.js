/** A puzzle on the board: choosing a move, and afterwards asking about any other. */

import { Board } from "../board/board.js";
import { arrange } from "../board/order.js";
import { cardLabel, withChips } from "../common/cards.js";
import { byId, el, redraw } from "../common/dom.js";
import { moveName, noMove, placeOf } from "../common/moves.js";
import { showContext } from "./context.js";

/** @import { MarkedAnswer, PuzzlePosition } from "../common/api-types.js" */

/**
 * @typedef {object} Shown
 * @property {PuzzlePosition} position
 * @property {"melds" | string[]} order
 * @property {string | null} [lifted]
 * @property {string} [notice] in place of the prompt
 * @property {boolean} [sent] an answer is on its way
 * @property {MarkedAnswer} [marked]
 */

/** @param {string} label @param {() => void} action */
export function button(label, action, style = "") {
  const words = el("span", {}, ...withChips(label));
  const node = el("button", { type: "button", class: `button ${style}` }, words);
  node.addEventListener("click", action);
  return node;
}

/** @param {Shown} shown */
function prompt({ position, lifted }) {
  const { phase, drawn, events, legal, after_discard: left, arrangement } = position;
  if (lifted) {
    const ask = legal.includes(`knock ${lifted}`) ? " Knock, or play on?" : "";
    return `Without ${cardLabel(lifted)} your deadwood is ${left[lifted]}.${ask}`;
  }
  if (!drawn) {
    const ask = phase === "offer" ? "Take the upcard, or pass?" : "Pile or stock?";
    return `Your deadwood is ${arrangement.deadwood}. ${ask}`;
  }
  const how = events.at(-1)?.action === "take" ? "took" : "drew";
  const mayKnock = legal.some((move) => move.startsWith("knock"));
  return `You ${how} ${cardLabel(drawn)}. Choose a card to discard${mayKnock ? " or knock with" : ""}.`;
}

/** The best move, set against the one made. @param {string} best @param {string} made @param {string} [top] */
export function instead(best, made, top) {
  const name = moveName(best, top).replace(/^./, (letter) => letter.toLowerCase());
  return made.startsWith("knock") && best.startsWith("discard") ? `play on, and ${name}` : name;
}

/** @param {MarkedAnswer} marked */
function tags({ move, right, options: [{ move: best }] }) {
  if (right || placeOf(best) !== placeOf(move))
    return { [placeOf(move)]: "Yours", [placeOf(best)]: "Best" };
  return { [placeOf(best)]: best.startsWith("knock") ? "Knock" : "Play on" };
}

/** @param {MarkedAnswer} marked @param {string | undefined} top */
function outcome({ move, right, options: [best, ...others] }, top) {
  const loss = others.find((option) => option.move === move)?.loss;
  const name = instead(best.move, move, top);
  if (right) return loss ? `✓ Right, or near enough.\nBest: ${name}.` : "✓ Right.";
  return `✗ That costs ${loss?.toFixed(1)} points.\nBest: ${name}.`;
}

export class Question {
  /** @type {Shown | null} */
  #shown = null;
  #board;
  #callbacks;

  /** @param {{answer: (move: string) => void, ask: (place: string) => void, onward: () => Node[]}} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
    const parts = { hand: byId("hand"), stock: byId("stock"), pile: byId("pile") };
    this.#board = new Board(
      { ...parts, opponent: el("div") },
      {
        pressCard: (card) => this.#press(card),
        pressPile: (pile) => this.#press(pile),
        draw: (pile) => this.#press(pile),
        discard: (card) => this.#press(card, true),
        reorder: (order) => this.update({ order }),
      },
    );
  }

  /** @param {PuzzlePosition} position */
  show(position) {
    this.#shown = { position, order: "melds" };
    showContext(position);
    this.update({});
  }

  /** @param {Partial<Shown>} changes */
  update(changes) {
    if (!this.#shown) return;
    const shown = Object.assign(this.#shown, { notice: "" }, changes);
    const { position, marked, notice } = shown;
    const top = position.pile.at(-1);
    const words = notice || (marked ? outcome(marked, top) : prompt(shown));
    redraw(byId("prompt"), words, () => [el("span", {}, ...withChips(words))]);
    byId("puzzle").classList.toggle("answered", Boolean(marked));
    const offered = this.#offered(shown);
    redraw(byId("moves"), [offered, top, marked?.first], () =>
      marked
        ? this.#callbacks.onward()
        : offered.map((move) => button(moveName(move, top), () => this.#answer(move))),
    );
    this.#drawBoard(shown);
  }

  /** In the order of the piles on the board. @param {Shown} shown */
  #offered({ position: { legal, drawn }, lifted }) {
    if (!drawn) return legal.toReversed();
    return legal.filter((move) => placeOf(move) === lifted || move === "biggin");
  }

  /** @param {Shown} shown */
  #drawBoard({ position, order, lifted, marked }) {
    const { hand, arrangement, stock, pile, drawn, phase } = position;
    const marks = marked ? tags(marked) : { [drawn ?? ""]: "New" };
    const look = { ready: !drawn && !marked, draggable: !drawn && !marked };
    this.#board.show({
      hand: arrange(hand, arrangement.melds, order),
      opponent: 0,
      stock,
      pile,
      lifted,
      marks,
      looks: { stock: { ...look, label: phase === "offer" ? "Pass" : "Stock" }, pile: look },
      describe: ({ card, band }) => [band?.label, marks[card]].filter(Boolean).join(", "),
      frozen: Boolean(marked),
    });
  }

  /** As at the table, a second press discards; but where a knock is open, that is asked. @param {string} pressed */
  #press(pressed, dropped = false) {
    if (!this.#shown || this.#shown.sent) return;
    const { position, lifted, marked } = this.#shown;
    if (marked) {
      this.update({ lifted: position.hand.includes(pressed) ? pressed : null });
      return this.#callbacks.ask(pressed);
    }
    const place = pressed === "pile" && lifted ? lifted : pressed;
    const moves = position.legal.filter((move) => placeOf(move) === place);
    const meant = !position.drawn || dropped || place === lifted;
    if (!moves.length) this.update({ lifted: null, notice: noMove(place, position.hand) });
    else if (meant && moves.length === 1) this.#answer(moves[0]);
    else this.update({ lifted: place });
  }

  /** @param {string} move */
  #answer(move) {
    if (!this.#shown || this.#shown.sent) return;
    this.update({ sent: true, notice: "Checking…" });
    this.#callbacks.answer(move);
  }
}
