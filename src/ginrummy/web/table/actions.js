/** What the player means by a tap, a drag or a key. It counts only against what they have been shown. */

import { ROW_BREAK } from "../board/order.js";
import { cardLabel } from "../common/cards.js";
import { DOUBLE_TAP_MS } from "../common/double-taps.js";
import { sourceOf } from "../common/place.js";
import { changeSetting, settings } from "../common/settings.js";
import { announce, tell } from "./announce.js";
import { askForMatch, closeDialogs } from "./dialogs.js";
import {
  declared,
  goingPlainGin,
  knockOnOffer,
  mayPlay,
  mustDiscard,
  optionAskedAbout,
} from "./options.js";
import { saveOwnOrder } from "./own-order.js";
import { hintLines, prompt } from "./words.js";

/** @import { Guide } from "./guide.js" */
/** @import { Matches } from "./matches.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Store } from "./state.js" */

/** Pressing the card or the key again answers a question about gin only after there was time to read it. */
const READING_MS = 700;
const NOTHING_CHOSEN = {
  lifted: null,
  declaring: null,
  askedAboutGin: null,
  askedAboutPlainGin: null,
  notice: "",
};

export class Actions {
  #store;
  #state;
  #playback;
  #matches;
  #guide;
  #hurriedAt = Number.NEGATIVE_INFINITY;

  /** @param {{store: Store, playback: Playback, matches: Matches, guide: Guide}} table */
  constructor({ store, playback, matches, guide }) {
    this.#store = store;
    this.#state = store.state;
    this.#playback = playback;
    this.#matches = matches;
    this.#guide = guide;
  }

  /** Cut short whatever is being shown. */
  hurry() {
    this.#hurriedAt = performance.now();
    this.#playback.hurry();
  }

  /** @param {"stock" | "take" | "pass" | "biggin"} move */
  play(move) {
    if (!this.#ready()) return;
    if (mayPlay(this.#state, move)) this.#matches.session?.send(move);
    else this.#refuse(move);
  }

  /** @param {string} card */
  discard(card) {
    if (!this.#ready()) return;
    const state = this.#state;
    const move = `discard ${card}`;
    const asked = card === state.lifted ? state.askedAboutGin : null;
    if (!mayPlay(state, move)) {
      this.backOut();
      this.#refuse(move);
    } else if (knockOnOffer(state)?.deadwood === 0 && asked === null) {
      this.#store.update({ ...NOTHING_CHOSEN, lifted: card, askedAboutGin: performance.now() });
      announce(prompt(state));
    } else if (asked === null || performance.now() - asked > READING_MS) {
      this.#matches.session?.send(move);
    }
  }

  discardAnyway() {
    const { lifted } = this.#state;
    if (lifted && this.#ready()) this.#matches.session?.send(`discard ${lifted}`);
  }

  /** @param {string} card */
  pressCard(card) {
    if (!this.#ready()) return;
    const state = this.#state;
    if (state.declaring !== null) return this.#declareWith(card);
    // Asking about a card never plays it, however often it is pressed.
    if (card === state.lifted && !optionAskedAbout(state)) return this.discard(card);
    this.#store.update({ ...NOTHING_CHOSEN, lifted: card });
    if (!mayPlay(state, `discard ${card}`)) this.#refuse(`discard ${card}`);
    else if (state.hint) announce(...hintLines(state), prompt(state));
    else if (settings.club) announce(prompt(state));
    else announce(`Without ${cardLabel(card)}, deadwood ${state.view?.after_discard[card]}`);
  }

  pressPile() {
    if (!this.#ready()) return;
    const state = this.#state;
    const top = state.view?.pile_top ?? null;
    if (top !== state.lifted && optionAskedAbout({ ...state, lifted: top })) {
      this.#store.update({ ...NOTHING_CHOSEN, lifted: top });
      announce(...hintLines(state), prompt(state));
    } else if (!mustDiscard(state)) this.play("take");
    else if (declared(state))
      tell(this.#store, "Confirm the knock, or go back to discard instead.");
    else if (state.lifted) this.discard(state.lifted);
    else tell(this.#store, "You have drawn already. Choose a card from your hand to discard.");
  }

  pressFelt() {
    if (this.#state.busy) this.hurry();
    else if (!declared(this.#state)) this.backOut();
  }

  /** Lower the lifted card, and back out of a knock. */
  backOut() {
    this.#store.update(NOTHING_CHOSEN);
  }

  escape() {
    this.#store.update({ ...NOTHING_CHOSEN, hint: null, hintWait: "" });
  }

  /** Gin is played at once, unless it gives up big gin. Any other knock is laid out first, and played when asked for again. */
  knock() {
    if (!this.#ready()) return;
    const { session } = this.#matches;
    const declaration = declared(this.#state);
    const offer = knockOnOffer(this.#state);
    if (declaration) session?.send(`knock ${this.#state.lifted}`, declaration);
    else if (!offer) this.#refuse("knock");
    else if (offer.deadwood > 0) this.#declareWith(offer.card);
    else if (mayPlay(this.#state, "biggin")) this.#askAboutPlainGin(offer.card);
    else session?.send(`knock ${offer.card}`);
  }

  bigGin() {
    if (this.#state.view?.house.big_gin_bonus !== null) this.play("biggin");
    else if (this.#ready()) tell(this.#store, "These rules have no big gin.");
  }

  /** The button for plain gin asks, and then is the answer. */
  plainGin() {
    if (!goingPlainGin(this.#state)) this.knock();
    else if (this.#ready()) this.#matches.session?.send(`knock ${this.#state.lifted}`);
  }

  nextArrangement() {
    const state = this.#state;
    const ways = state.view?.knocks[state.lifted ?? ""] ?? [];
    this.#store.update({ declaring: ((state.declaring ?? 0) + 1) % ways.length, notice: "" });
    const melds = declared(state)?.melds.map((meld) => meld.map(cardLabel).join(", ")) ?? [];
    announce(...melds, prompt(state));
  }

  async toggleHint() {
    if (!this.#ready()) return;
    const state = this.#state;
    if (state.view?.kind === "friend") return tell(this.#store, "Hints are off against a friend.");
    if (state.hint || state.hintWait) return this.#store.update({ hint: null, hintWait: "" });
    await this.#matches.session?.askForHint();
    if (this.#store.state.hint) announce(`Hint: ${hintLines(state).join(" ")}`);
  }

  takeBack() {
    if (!this.#ready()) return;
    const { view } = this.#state;
    if (view?.can_take_back) this.#matches.session?.takeBack();
    else if (view?.kind === "friend") tell(this.#store, "Takebacks are off against a friend.");
    else tell(this.#store, "You have no move to take back in this hand.");
  }

  /** Leave a finished hand: for the next one, a new match, or from practice for the real match. */
  carryOn() {
    const { view } = this.#state;
    if (!view || !this.#ready()) return;
    const matches = this.#matches;
    this.#guide.leaveHand(view);
    if (mayPlay(this.#state, "deal")) matches.session?.send("deal");
    else if (view.practice?.shared) location.assign(sourceOf(view));
    else if (view.practice) matches.leavePractice();
    else if (view.rematch) matches.open(view.rematch);
    else if (view.kind !== "friend" || view.left) askForMatch(matches, matches.choice);
    else if (view.winner && !view.ready?.you) matches.session?.send("rematch");
  }

  /** @param {"decline" | "withdraw"} move */
  callOffRematch(move) {
    if (this.#ready()) this.#matches.session?.send(move);
  }

  async nudge() {
    const { view } = this.#state;
    try {
      if (view) await (await import("../friend/nudge.js")).nudge(view.id);
    } catch {
      closeDialogs();
      tell(this.#store, "The link could not be made. Check your connection and try again.");
    }
  }

  swapSeats() {
    const { view } = this.#state;
    if (view && this.#ready()) this.#matches.practise(view);
  }

  /** @param {"melds" | "rank" | "suit"} order */
  sortBy(order) {
    this.#keepOrder(null);
    changeSetting("sort", order);
    announce(`Sorted by ${order}`);
  }

  /** @param {string[]} order @param {string} card the one that moved */
  reorder(order, card) {
    this.#keepOrder(order);
    const place = order.filter((held) => held !== ROW_BREAK).indexOf(card) + 1;
    announce(`${cardLabel(card)} moved to place ${place}`);
  }

  /**
   * Whether a press counts. One made while the table is busy only hurries it, and the second half
   * of a double press does not count against what the first half uncovered.
   */
  #ready() {
    if (this.#state.busy) this.hurry();
    return !this.#state.busy && performance.now() - this.#hurriedAt >= DOUBLE_TAP_MS;
  }

  /** @param {string} move */
  #refuse(move) {
    const refusals = this.#state.view?.refusals ?? {};
    const [kind = ""] = move.split(" ");
    tell(this.#store, refusals[move] ?? refusals[kind] ?? prompt(this.#state));
  }

  /** @param {string} card the discard that plain gin needs */
  #askAboutPlainGin(card) {
    const asked = this.#state.askedAboutPlainGin;
    if (asked === null) {
      this.#store.update({
        ...NOTHING_CHOSEN,
        lifted: card,
        askedAboutPlainGin: performance.now(),
      });
      announce(prompt(this.#state));
    } else if (performance.now() - asked > READING_MS) {
      this.#matches.session?.send(`knock ${card}`);
    }
  }

  /** @param {string} card */
  #declareWith(card) {
    const { view } = this.#state;
    const left = view?.after_discard[card];
    if (left === undefined) return this.#refuse(`discard ${card}`);
    if (!view?.knocks[card]) {
      const why = `Discarding ${cardLabel(card)} leaves ${left} deadwood: too much to knock.`;
      return tell(this.#store, why);
    }
    this.#store.update({ ...NOTHING_CHOSEN, lifted: card, declaring: 0 });
    announce(prompt(this.#state));
  }

  /** @param {string[] | null} ownOrder */
  #keepOrder(ownOrder) {
    if (this.#state.view) saveOwnOrder(this.#state.view, ownOrder);
    this.#store.update({ ownOrder });
  }
}
