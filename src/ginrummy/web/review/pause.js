/** After a press that moves the page or opens a dialog, a second tap would land on the unseen. */

import { swallow } from "../common/double-taps.js";

const PAUSE_MS = 500;

export function ignoreTapsForAMoment() {
  const options = { capture: true, signal: AbortSignal.timeout(PAUSE_MS) };
  addEventListener("click", (click) => click.detail && swallow(click), options);
}
