/** The buttons and keys that move through a hand. */

import { button } from "../common/controls.js";
import { el, setAttributes, setText, svg } from "../common/dom.js";
import { _ } from "../common/language.js";
import { errorsIn } from "./story.js";

/** @param {string} path */
const icon = (path) =>
  svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path }));

/** @param {import("./story.js").Review} review @param {(step: number) => void} go */
export function stepper(review, go) {
  const last = review.steps.length - 1;
  const errors = errorsIn(review).map(({ step }) => step);
  let current = 0;

  /**
   * A button that leads nowhere is dimmed, not disabled, so that it keeps the focus.
   * @param {() => number} target
   */
  function control(target, name = "", path = "") {
    const node = button("", () => target() !== current && go(target()));
    setAttributes(node, { "data-repeats": true, "aria-label": name || null, title: name || null });
    if (path) node.replaceChildren(icon(path));
    return { node, target };
  }

  const back = control(() => Math.max(0, current - 1), _("Back"), "M13 4 7 10l6 6");
  const forward = control(() => Math.min(last, current + 1), _("Forward"), "M7 4l6 6-6 6");
  const mistake = control(() => errors.find((step) => step > current) ?? errors[0] ?? current);
  const leave = button(_("Back to the review"), () => {
    go(current);
    mistake.node.focus({ preventScroll: true });
  });
  const controls = [
    control(() => 0, _("The deal"), "M5 4v12M15 4l-6 6 6 6"),
    back,
    forward,
    control(() => last, _("The end"), "M15 4v12M5 4l6 6-6 6"),
    mistake,
  ];

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !leave.hidden) leave.click();
    const pressed = { ArrowLeft: back, ArrowRight: forward }[event.key];
    if (!pressed || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Among the cards the arrows choose a card, and in a dialog they move the caret.
    if (!leave.hidden || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    pressed.node.click();
  });

  /** @param {import("./screen.js").Moment} moment */
  function show({ step, trying = false }) {
    current = step;
    leave.hidden = !trying;
    const ofSeveral = mistake.target() < step ? _("First mistake") : _("Next mistake");
    setText(mistake.node, [_("Nothing flagged"), _("The mistake")][errors.length] ?? ofSeveral);
    for (const { node, target } of controls) {
      setAttributes(node, { "aria-disabled": target() === step && "true", hidden: trying });
    }
  }

  const label = _("Step through the hand, also with the arrow keys");
  const node = el("div", { id: "stepper", role: "group", "aria-label": label });
  node.append(...controls.map(({ node }) => node), leave);
  return { node, show };
}
