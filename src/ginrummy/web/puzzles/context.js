/** All that the player knew beside their cards: the score, the terms, the discards and the pickups. */

import { cardChip, cardName } from "../common/cards.js";
import { byId, el, setAttributes, setText } from "../common/dom.js";
import { rulesName } from "../common/terms.js";

/** @import { PuzzlePosition } from "../common/api-types.js" */

const USUAL_BONUS = 25;

/** @param {PuzzlePosition} position */
function score({ games, house }) {
  const [{ you, computer }] = games;
  if (games.length === 1) return `You ${you}, they ${computer}, to ${house.target}`;
  const each = games.map((game) => `${game.you}–${game.computer}`);
  return `${each.join(", ")}, yours first, to ${house.target}`;
}

/** Only the terms that bear on a move. @param {PuzzlePosition} position */
function terms({ rules, house, knock_limit: limit, multiplier }) {
  const parts = [
    rules === "custom" ? "House rules" : rulesName(rules),
    limit ? `knock limit ${limit}` : "gin only",
    multiplier > 1 && "doubled",
    house.gin_bonus !== USUAL_BONUS && `gin ${house.gin_bonus}`,
    house.undercut_bonus !== USUAL_BONUS && `undercut ${house.undercut_bonus}`,
    house.big_gin_bonus !== null && `big gin ${house.big_gin_bonus}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** A card that has left the pile looks like the pickups. @param {string} card */
function taken(card) {
  const chip = cardChip(card);
  setAttributes(chip, { "data-taken": true, "aria-label": `${cardName(card)}, taken` });
  return chip;
}

/** Oldest first. @param {PuzzlePosition} position @param {string} seat */
function discards({ events }, seat) {
  return events.flatMap(({ who, action, card }, at) => {
    if (who !== seat || action !== "discard" || !card) return [];
    return [events[at + 1]?.action === "take" ? taken(card) : cardChip(card)];
  });
}

/** @param {PuzzlePosition} position */
export function showContext(position) {
  setText(byId("score"), score(position));
  byId("terms").replaceChildren(
    terms(position),
    ", first\u00a0upcard\u00a0",
    cardChip(position.upcard),
  );
  const { hand, events } = position;
  const exposed = hand.filter((held) =>
    events.some(({ who, action, card }) => who === "you" && action === "take" && card === held),
  );
  byId("exposed").parentElement?.toggleAttribute("hidden", !exposed.length);
  const rows = {
    exposed: exposed.map(taken),
    pickups: position.pickups.map(taken),
    "their-discards": discards(position, "computer"),
    "your-discards": discards(position, "you"),
  };
  for (const [id, chips] of Object.entries(rows)) {
    byId(id).replaceChildren(...(chips.length ? chips : [el("i", {}, "nothing")]));
  }
}
