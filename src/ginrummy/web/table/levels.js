/** The computer's levels. They come with the page, so one can be chosen before any match opens. */

import { byId } from "../common/dom.js";

/** @type {import("../common/api-types.js").Welcome["levels"]} */
export const LEVELS = JSON.parse(`${byId("level-options").dataset.levels}`);
