/** The coach's panel: what it says of the moment, and what the player can do next. */

import { actions, button, linkButton } from "../common/controls.js";
import { byId, setAttributes } from "../common/dom.js";
import { tableLink } from "../common/frame.js";
import { _ } from "../common/language.js";
import { attempt } from "../common/requests.js";
import { handLink, practise } from "./finished.js";
import { linkToAnalysis } from "./link.js";
import { notesContent } from "./notes.js";
import { question } from "./question.js";
import { decisionAt, errorsIn } from "./story.js";

/** @import { Advice } from "../common/api-types.js" */
/** @import { Moment, Review } from "./story.js" */

/** @param {Review} review @param {(moment: Moment) => void} go */
export function coachPanel(review, go) {
  const { hands, match } = review;
  const [notes, message] = [byId("notes"), byId("problem")];
  const following = hands.find(({ number }) => number > review.number)?.number;
  let step = 0;
  let said = "";

  const nextError = () => errorsIn(review).find((error) => error.step > step)?.step;
  const tryAt = (at = step) => go({ step: at, trying: true });
  const retry = button(_("Try again"), tryAt, "primary");
  const another = button(_("Try the next mistake"), () => tryAt(nextError()), "primary");
  const reveal = button(_("Show the best move"), () => go({ step, trying: true, givenUp: true }));
  const play = button(_("Play on from here"), () =>
    attempt(message, () => practise(match, review.number, step)),
  );
  const analyse = linkButton(_("Analyse"), "");
  const onward = linkButton(_("Next hand"), handLink("/review", match, following), "primary");
  const back = linkButton(_("Back to the table"), tableLink());
  setAttributes(back, { id: "way-back", "data-back-to-table": true });
  const ways = Object.assign(actions(onward, retry, another, reveal, back), { id: "ways" });
  notes.after(ways, actions(analyse, play));
  document.documentElement.classList.add("has-ways");

  /** @param {Moment} moment @param {Advice} [advice] */
  return function show(moment, advice) {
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
    play.hidden = over || !match;
    analyse.hidden = Boolean(asked);
    analyse.href = linkToAnalysis(review, step);
    onward.hidden = !over || !following;
    const lost = focused instanceof HTMLElement && (focused.hidden || !focused.isConnected);
    if (lost) byId("coach").focus({ preventScroll: true });
  };
}
