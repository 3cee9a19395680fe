/** Whether the table's guide is on, and what it has seen the player do right. */

import { keep, remembered } from "./remembered.js";

/** @typedef {"leave" | "take" | "discard" | "knock"} Topic */

/** It starts from the beginning. */
export const startGuide = () => keep({ guide: "on", learnt: {} });

export const stopGuide = () => keep({ guide: "off" });

/** @param {Topic} topic */
export const hasLearnt = (topic) => remembered().learnt?.[topic] === true;

/** @param {Topic} topic @param {boolean} right */
export function noteAttempt(topic, right) {
  if (hasLearnt(topic) !== right) keep({ learnt: { ...remembered().learnt, [topic]: right } });
}
