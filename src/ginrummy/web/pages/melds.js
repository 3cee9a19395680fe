/** The hand calculator. The server reads the text and finds the melds. */

import "./frame.js";
import { request } from "../common/api.js";
import { cardChip } from "../common/cards.js";
import { byId, el } from "../common/dom.js";
import { group, laidOut } from "./hands.js";
import { attempt } from "./requests.js";
import { counted } from "./words.js";

/**
 * @typedef {import("./hands.js").Arrangement} Arrangement
 * @typedef {object} Calculation
 * @property {string[]} cards
 * @property {Arrangement} arrangement
 * @property {string | null} discard
 * @property {Arrangement | null} after_discard
 */

const form = /** @type {HTMLFormElement} */ (byId("calculator"));
const input = /** @type {HTMLTextAreaElement} */ (byId("cards"));
const answer = byId("answer");

/** @param {Calculation} calculation */
function spreads({ cards, arrangement, discard, after_discard: kept }) {
  /** @param {Node} hand @param {...(Node | string)} title */
  const spread = (hand, ...title) =>
    el("section", { class: "felt spread" }, el("h2", {}, ...title), hand);

  const size = counted(cards.length, "card");
  const asTyped = spread(laidOut(arrangement), `${size}, deadwood ${arrangement.deadwood}`);
  if (!discard || !kept) return [asTyped];
  const hand = laidOut(kept);
  hand.append(group("lone", [discard], "Discard"));
  const outcome = kept.deadwood === 0 ? " for gin" : ` to leave deadwood ${kept.deadwood}`;
  return [spread(hand, "Discard ", cardChip(discard), outcome), asTyped];
}

async function calculate() {
  const text = input.value;
  await attempt(byId("problem"), async () => {
    try {
      answer.replaceChildren(...spreads(await request("POST", "/api/melds", { text })));
    } catch (error) {
      answer.replaceChildren();
      throw error;
    }
    history.replaceState(null, "", `#${new URLSearchParams({ cards: text })}`);
  });
  input.setAttribute("aria-invalid", `${!answer.hasChildNodes()}`);
}

/** @param {string | null} text */
function enter(text) {
  if (!text) return;
  input.value = text;
  calculate();
}

const followAddress = () => enter(new URLSearchParams(location.hash.slice(1)).get("cards"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  calculate();
});
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
byId("examples").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) enter(target.value);
});
addEventListener("hashchange", followAddress);
followAddress();
