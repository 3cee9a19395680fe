/** Stops a second press on one spot from doing what nobody meant, anywhere on the page. */

export const DOUBLE_TAP_MS = 250;
/** How far a finger may wander between two taps on the same spot, in pixels. */
const SPOT = 30;

/**
 * A button whose words have changed is another control: "Confirm knock" is not "Knock with 7".
 * @param {MouseEvent} click
 */
function controlOf({ target }) {
  const node = target instanceof Element ? target.closest("button, a, label") : null;
  const words = node?.hasAttribute("data-cycles") ? "" : node?.textContent;
  return { node: node ?? target, words };
}

export function ignoreDoubleTaps() {
  let down = { time: 0, byMouse: true };
  /** The last press that counted, and when the last one came, counted or not. */
  let last = /** @type {ReturnType<typeof controlOf> & {click: MouseEvent} | null} */ (null);
  let lastTime = 0;

  /** @param {MouseEvent} click @param {ReturnType<typeof controlOf>} control */
  function isDoubleTap(click, { node, words }) {
    // The first press may have been on the link that led here.
    if (!last) return document.referrer !== "" && down.time < DOUBLE_TAP_MS;
    const distance = Math.hypot(click.x - last.click.x, click.y - last.click.y);
    if (distance > SPOT) return false;
    if (node !== last.node || words !== last.words) {
      return down.time - lastTime < DOUBLE_TAP_MS || (down.byMouse && click.detail === 2);
    }
    // A label passes its click on to its input, and a double click on a card discards it.
    if (node instanceof HTMLLabelElement) return false;
    if (node instanceof Element && node.hasAttribute("data-repeats")) return false;
    const onCard = node instanceof Element && node.hasAttribute("data-card");
    if (down.byMouse && (onCard || click.detail < 2)) return false;
    return down.time - last.click.timeStamp < DOUBLE_TAP_MS;
  }

  /** @param {MouseEvent} click */
  function judge(click) {
    // A click made by a key has no count.
    if (click.detail === 0) return;
    const control = controlOf(click);
    if (isDoubleTap(click, control)) swallow(click);
    else last = { ...control, click };
    lastTime = click.timeStamp;
  }

  addEventListener("click", judge, { capture: true });
  addEventListener(
    "pointerdown",
    ({ timeStamp, pointerType }) => {
      down = { time: timeStamp, byMouse: pointerType === "mouse" };
    },
    { capture: true },
  );
}

/** The focus is led to the card drawn, and to "Next hand". Spare Enters must not press them. */
export function ignoreSpareEnters() {
  let counted = /** @type {EventTarget | null} */ (null);
  let lastTime = Number.NEGATIVE_INFINITY;

  /** @param {KeyboardEvent} event */
  function judge(event) {
    const enter = event.key === "Enter";
    const ledTo = event.target instanceof Element && event.target.matches("[data-card], #next");
    if (enter && ledTo && event.target !== counted && event.timeStamp - lastTime < DOUBLE_TAP_MS)
      swallow(event);
    else counted = event.target;
    lastTime = enter ? event.timeStamp : Number.NEGATIVE_INFINITY;
  }

  addEventListener("keydown", judge, { capture: true });
}

/** @param {Event} event */
export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
