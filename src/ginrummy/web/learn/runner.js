/** Plays any lesson. Its scenes say what each move leads to, or why it is not the one. */

import { Board } from "../board/board.js";
import { paced } from "../board/motion.js";
import { byId } from "../common/dom.js";
import { sound } from "../common/sound.js";
import { drawScene, makeRoomFor, nudgeNext } from "./scene.js";

/** @import { Laid } from "../common/api-types.js" */

/**
 * As `table/lessons/scenes.py` makes them.
 * @typedef {object} Scene
 * @property {string} text
 * @property {"next" | "move" | "layoff" | "opponent"} waits_for
 * @property {Record<string, Scene | null>} leads_to
 * @property {Record<string, string>} why_not
 * @property {string[]} pointed_out
 * @property {string} phase
 * @property {Laid} you
 * @property {Laid | number} them
 * @property {number} deadwood
 * @property {Record<string, number>} after_discard
 * @property {string | null} drawn
 * @property {number} stock
 * @property {string[]} pile
 * @property {string[]} pickups
 * @property {string[]} laid_off
 * @property {number} knock_limit
 * @property {number} multiplier
 *
 * @typedef {{id: string, title: string, counts: boolean, knocks: boolean, opening: Scene}} Lesson
 *
 * @typedef {object} State
 * @property {Lesson} lesson
 * @property {Scene} scene
 * @property {string} onward the words on the lesson's last button
 * @property {string} text the scene's, or else the one before
 * @property {string} correction
 * @property {string | null} lifted
 * @property {string} answer the right move, once it has been missed often enough to show it
 */

const OPPONENT_MS = 800;
const MISSES_BEFORE_THE_ANSWER = 2;
/** @type {Record<string, Parameters<typeof sound>[0]>} */
const SOUNDS = {
  take: "draw",
  stock: "draw",
  discard: "discard",
  layoff: "discard",
  knock: "knock",
};

/** A scene and all that can follow it. @param {Scene | null} scene @returns {Scene[]} */
const scenesFrom = (scene) =>
  scene ? [scene, ...Object.values(scene.leads_to).flatMap(scenesFrom)] : [];

export class Runner {
  /** @type {State | null} */
  #state = null;
  #misses = 0;
  #timer = 0;
  #course;
  #board = new Board(
    { hand: byId("hand"), opponent: byId("opponent"), stock: byId("stock"), pile: byId("pile") },
    {
      pressCard: (card) => this.#pressCard(card),
      pressPile: (pile) => (pile === "stock" ? this.#try("stock") : this.#pressPile()),
      draw: (pile) => this.#try(pile === "stock" ? "stock" : "take"),
      discard: (card) => this.#try(`discard ${card}`),
      reorder() {},
    },
  );

  /** @param {Record<"onDone" | "onLeft", (lesson: Lesson) => void>} course */
  constructor(course) {
    this.#course = course;
    for (const move of ["pass", "knock", "next"]) byId(move).onclick = () => this.#try(move);
    byId("stage").addEventListener("keydown", (event) => this.#pressKey(event));
  }

  /** @param {Lesson} lesson @param {string} onward */
  play(lesson, onward) {
    const scene = lesson.opening;
    makeRoomFor(scenesFrom(scene).flatMap((one) => [one.text, ...Object.values(one.why_not)]));
    this.#state = { lesson, scene, onward, text: "", correction: "", lifted: null, answer: "" };
    this.#enter(this.#state, scene);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#state = null;
  }

  /** @param {State} state @param {Scene} scene */
  #enter(state, scene) {
    clearTimeout(this.#timer);
    this.#misses = 0;
    const text = scene.text || state.text;
    this.#update({ scene, text, correction: "", lifted: null, answer: "" });
    if (scene.leads_to.next === null) this.#course.onDone(state.lesson);
    if (scene.waits_for === "opponent")
      this.#timer = setTimeout(() => this.#try("next"), paced(OPPONENT_MS));
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    if (this.#state) drawScene(this.#board, Object.assign(this.#state, changes));
  }

  /** @param {string} move */
  #try(move) {
    const state = this.#state;
    if (!state) return;
    const { leads_to: leadsTo, why_not: whyNot, waits_for: waitsFor } = state.scene;
    const rights = Object.keys(leadsTo);
    // The Knock button chooses the card.
    const right = rights.find((one) => one === move || one.startsWith(`${move} `));
    if (right) {
      const [next, noise] = [leadsTo[right], SOUNDS[right.split(" ")[0]]];
      if (noise) sound(noise);
      return next ? this.#enter(state, next) : this.#course.onLeft(state.lesson);
    }
    if (waitsFor === "next") return nudgeNext();
    if (!whyNot[move]) return;
    const answer = ++this.#misses >= MISSES_BEFORE_THE_ANSWER ? rights[0] : "";
    this.#update({ correction: whyNot[move], lifted: null, answer });
  }

  /** @param {string} card */
  #pressCard(card) {
    if (!this.#state) return;
    const { scene, lifted } = this.#state;
    if (scene.waits_for === "layoff") this.#try(`layoff ${card}`);
    else if (scene.waits_for !== "move" || card === lifted || !(card in scene.after_discard))
      this.#try(`discard ${card}`);
    else this.#update({ lifted: card, correction: "" });
  }

  #pressPile() {
    const lifted = this.#state?.lifted;
    this.#try(lifted ? `discard ${lifted}` : "take");
  }

  /** The table's keys. @param {KeyboardEvent} event */
  #pressKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const id = { d: "stock", t: "pile", p: "pass", k: "knock", n: "next" }[event.key.toLowerCase()];
    if (event.repeat && (id || event.key === "Enter")) event.preventDefault();
    else if (id && !byId(id).closest("[hidden]")) byId(id).click();
    else if (event.key === "Escape" && this.#state?.lifted) {
      event.preventDefault();
      this.#update({ lifted: null });
    }
  }
}
