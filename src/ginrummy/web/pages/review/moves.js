/** Every move of a hand, a turn to a line. Each opens the position in which it was made. */

import { withChips } from "../../common/cards.js";
import { el, setAttributes } from "../../common/dom.js";
import { NAMES } from "../words.js";
import { gradeMark } from "./notes.js";
import { decisionAt, deed, ending, eventBefore, isError } from "./story.js";

/** @param {import("./story.js").Review} review @param {(step: number) => void} go */
export function moveList(review, go) {
  const list = el("ol", { id: "moves" });

  const buttons = review.steps.map((_, step) => {
    const event = eventBefore(review, step + 1);
    const decision = decisionAt(review, step);
    const text = event ? deed(event) : ending(review.result);
    const button = el(
      "button",
      { type: "button" },
      el("span", {}, ...withChips(text)),
      decision && isError(decision) && gradeMark(decision.grade),
    );
    button.addEventListener("click", () => go(step));
    if (!event) list.append(el("li", { class: "ending" }, button));
    else if (["discard", "knock"].includes(event.action)) list.lastElementChild?.append(button);
    else list.append(el("li", { class: event.who }, el("span", {}, NAMES[event.who]), button));
    return button;
  });

  /** Only the current move is a tab stop; the arrow keys reach the rest. @param {number} step */
  function show(step) {
    for (const [at, button] of buttons.entries()) {
      setAttributes(button, { "aria-current": at === step && "step", tabindex: at !== step && -1 });
    }
    const current = buttons[step];
    if (list.contains(document.activeElement)) current.focus();
    // Not scrollIntoView, which would also move the page away from the cards.
    const hidden = Math.abs(current.offsetTop - list.scrollTop - list.clientHeight / 2);
    if (hidden > list.clientHeight / 2 - current.offsetHeight) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }

  return { node: list, show };
}
