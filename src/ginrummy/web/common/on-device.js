/** On the pages around the table: a device's upkeep, for a player who has asked for one. */

import { SERVED, usesDevice } from "./site.js";

export const fetchUpkeep = () => import("./device/upkeep.js");

/** Settles once the device's finished matches have been sent, or could not be. */
export const matchesSent =
  SERVED &&
  usesDevice() &&
  fetchUpkeep()
    .then(({ sendFinished }) => sendFinished())
    .catch(() => {});
