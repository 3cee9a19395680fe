/** The buttons and keys that move through a hand. */

import { el, setAttributes, setText, svg } from "../common/dom.js";
import { isError } from "./story.js";

/** @param {string} path */
const icon = (path) =>
  svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path }));

/** @param {import("./story.js").Review} review @param {(step: number) => void} go */
export function stepper(review, go) {
  const last = review.steps.length - 1;
  const errors = review.decisions.filter(isError).map(({ step }) => step);
  let current = 0;

  /**
   * A button that leads nowhere is dimmed, not disabled, so that it keeps the focus.
   * @param {string} name @param {string | null} path @param {() => number} target
   */
  function control(name, path, target) {
    const naming = path ? { "aria-label": name, title: name } : {};
    const button = el("button", {
      class: "button",
      type: "button",
      "data-repeats": true,
      ...naming,
    });
    button.append(path ? icon(path) : name);
    button.addEventListener("click", () => target() !== current && go(target()));
    return { button, target };
  }

  const back = control("Back", "M13 4 7 10l6 6", () => Math.max(0, current - 1));
  const forward = control("Forward", "M7 4l6 6-6 6", () => Math.min(last, current + 1));
  const mistake = control(
    "",
    null,
    () => errors.find((step) => step > current) ?? errors[0] ?? current,
  );
  const leave = el("button", { class: "button", type: "button" }, "Back to the review");
  leave.addEventListener("click", () => {
    go(current);
    mistake.button.focus({ preventScroll: true });
  });
  const controls = [
    control("The deal", "M5 4v12M15 4l-6 6 6 6", () => 0),
    back,
    forward,
    control("The end", "M15 4v12M5 4l6 6-6 6", () => last),
    mistake,
  ];

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !leave.hidden) leave.click();
    const pressed = { ArrowLeft: back, ArrowRight: forward }[event.key];
    if (!pressed || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Among the cards the arrows choose a card, and in a dialog they move the caret.
    if (!leave.hidden || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    pressed.button.click();
  });

  /** @param {import("./screen.js").Moment} moment */
  function show({ step, trying = false }) {
    current = step;
    leave.hidden = !trying;
    const wraps = errors.length > 1 && mistake.target() < step;
    const name = wraps ? "First mistake" : `${errors.length > 1 ? "Next" : "The"} mistake`;
    setText(mistake.button, errors.length ? name : "Nothing flagged");
    for (const { button, target } of controls) {
      setAttributes(button, { "aria-disabled": target() === step && "true", hidden: trying });
    }
  }

  const naming = { role: "group", "aria-label": "Step through the hand, also with the arrow keys" };
  const node = el("div", { id: "stepper", ...naming }, ...controls.map(({ button }) => button));
  node.append(leave);
  return { node, show };
}
