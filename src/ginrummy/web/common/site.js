/** Whether these pages have a server behind them, and whether they play on the device. */

import { load } from "./storage.js";

export const SERVED = !("static" in document.documentElement.dataset);

/** Nothing in `device/` is fetched unless this holds, or the player asks. */
export const usesDevice = () => !SERVED || load("device") === true;

/** A static site is plain files in any folder. @param {string} path such as "/rules#custom" */
export const pageAddress = (path) => (SERVED ? path : `.${path.replace(/^\/\w+/, "$&.html")}`);
