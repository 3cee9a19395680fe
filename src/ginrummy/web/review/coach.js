/** The coach's panel: what it says of the moment, and what the player can do next. */

import { el } from "../common/dom.js";
import { analysisLink } from "./link.js";
import { notesContent } from "./notes.js";
import { question } from "./question.js";
import { decisionAt, isError } from "./story.js";

/** @import { Advice } from "../common/api-types.js" */
/** @import { Moment, Setting } from "./screen.js" */
/** @import { Review } from "./story.js" */

/** @param {Review} review @param {Setting} setting @param {(moment: Moment) => void} go */
export function coachPanel(review, { hands, linkTo, playOn }, go) {
  const notes = el("div", { id: "notes", "aria-live": "polite", "aria-atomic": "true" });
  const message = el("p", { class: "message", role: "alert" });
  const errors = review.decisions.filter(isError).map(({ step }) => step);
  const following = hands.find(({ number }) => number > review.number)?.number;
  let step = 0;
  let said = "";

  /** @param {string} text @param {() => void} action */
  function button(text, action, kind = "") {
    const node = el("button", { class: `button ${kind}`, type: "button" }, text);
    node.addEventListener("click", action);
    return node;
  }
  const nextError = () => errors.find((error) => error > step);
  const retry = button("Try again", () => go({ step, trying: true }), "primary");
  const another = button(
    "Try the next mistake",
    () => go({ step: nextError() ?? step, trying: true }),
    "primary",
  );
  const reveal = button("Show the best move", () => go({ step, trying: true, givenUp: true }));
  const play = button("Play on from here", () => playOn?.(step, message));
  const analyse = el("a", { class: "button" }, "Analyse");
  const onward = el("a", { class: "button primary", href: following && linkTo(following) });
  onward.append("Next hand");
  const actions = el("p", { class: "actions" }, onward, retry, another, reveal);
  actions.append(analyse, play);
  const node = el(
    "section",
    { id: "coach", class: "panel", tabindex: -1 },
    notes,
    actions,
    message,
  );

  /** @param {Moment} moment @param {Advice} [advice] */
  function show(moment, advice) {
    step = moment.step;
    const focused = document.activeElement;
    const over = step === review.steps.length - 1;
    const asked = moment.trying ? question(review, moment, advice, go) : null;
    // Advice that arrives for another part must not have the verdict read out again.
    const saying = JSON.stringify([moment, Boolean(advice && (moment.pressed || asked))]);
    if (saying !== said) {
      notes.replaceChildren(...(asked?.content ?? notesContent(review, moment, advice)));
      message.replaceChildren();
    }
    said = saying;
    retry.hidden = Boolean(asked) || !decisionAt(review, step);
    another.hidden = !asked?.settled || nextError() === undefined;
    reveal.hidden = !asked || asked.settled;
    play.hidden = over || !playOn;
    analyse.hidden = Boolean(asked);
    analyse.href = analysisLink(review, step);
    onward.hidden = !over || !following;
    const lost = focused instanceof HTMLElement && (focused.hidden || !focused.isConnected);
    if (lost) node.focus({ preventScroll: true });
  }
  return { node, notes, message, show };
}
