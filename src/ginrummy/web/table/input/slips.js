/** Tells a second tap that was meant from a finger that bounced. */

const SLIP_MS = 250;

let byTouch = false;
let last = { spot: /** @type {unknown} */ (null), time: 0 };

addEventListener(
  "pointerdown",
  (event) => {
    byTouch = event.pointerType !== "mouse";
  },
  { capture: true },
);

/**
 * Call once for each click.
 * @param {MouseEvent} click
 * @param {unknown} spot what was tapped
 */
export function isSlip(click, spot) {
  // A click made by a key has no count.
  if (!byTouch || click.detail === 0) return false;
  if (spot === last.spot && click.timeStamp - last.time < SLIP_MS) return true;
  last = { spot, time: click.timeStamp };
  return false;
}

/** @param {MouseEvent} click */
export const isDoubleClick = (click) => !byTouch && click.detail > 1;

/**
 * For a control that makes a move: a double click or a bounce counts once.
 * @param {HTMLElement} control
 * @param {() => void} action
 */
export function onPress(control, action) {
  control.addEventListener("click", (click) => {
    if (!isSlip(click, control) && !isDoubleClick(click)) action();
  });
}
