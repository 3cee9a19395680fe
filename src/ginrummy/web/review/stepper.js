/** The buttons and keys that move through a hand. */

import { byId, setAttributes, setText } from "../common/dom.js";
import { _ } from "../common/language.js";
import { errorsIn } from "./story.js";

/** @param {import("./story.js").Review} review @param {(step: number) => void} go */
export function stepper(review, go) {
  const last = review.steps.length - 1;
  const errors = errorsIn(review).map(({ step }) => step);
  let current = 0;
  const targets = {
    first: () => 0,
    back: () => Math.max(0, current - 1),
    forward: () => Math.min(last, current + 1),
    last: () => last,
    mistake: () => errors.find((step) => step > current) ?? errors[0] ?? current,
  };
  for (const [id, target] of Object.entries(targets)) {
    byId(id).addEventListener("click", () => target() !== current && go(target()));
  }
  const leave = byId("leave");
  leave.addEventListener("click", () => {
    go(current);
    byId("mistake").focus({ preventScroll: true });
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !leave.hidden) leave.click();
    const pressed = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    if (!pressed || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Among the cards the arrows choose a card, and in a dialog they move the caret.
    if (!leave.hidden || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    byId(pressed).click();
  });

  /** @param {import("./story.js").Moment} moment */
  return function show({ step, trying = false }) {
    current = step;
    leave.hidden = !trying;
    const ofSeveral = targets.mistake() < step ? _("First mistake") : _("Next mistake");
    setText(byId("mistake"), [_("Nothing flagged"), _("The mistake")][errors.length] ?? ofSeveral);
    // A button that leads nowhere is dimmed, not disabled, so that it keeps the focus.
    for (const [id, target] of Object.entries(targets)) {
      setAttributes(byId(id), { "aria-disabled": target() === step && "true", hidden: trying });
    }
  };
}
