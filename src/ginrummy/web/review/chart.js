/** The chance of winning across a match, with the hand under review picked out. */

import { byId, setAttributes, setText, svg } from "../common/dom.js";
import { _, percent } from "../common/language.js";
import { across, dot, footLabel, line, plot, up } from "../common/plot.js";
import { handLink } from "./finished.js";
import { errorsIn } from "./story.js";

/** The least distance between two hands' numbers, as a share of the width. */
const LABEL_GAP = 0.12;

/** @param {import("./story.js").Review} review @param {(step: number) => void} go */
export function chanceChart(review, go) {
  const { hands, match, number: current } = review;
  const positions = hands.flatMap(({ number, chances }) =>
    chances.map((chance, step) => ({ hand: number, step, y: chance })),
  );
  const points = positions.map((position, at) => ({ ...position, x: at / (positions.length - 1) }));
  /** @param {number} number */
  const pointsOf = (number) => points.filter(({ hand }) => hand === number);
  const own = pointsOf(current);

  let labelled = -LABEL_GAP;
  const bands = hands.flatMap(({ number }) => {
    const xs = pointsOf(number).map(({ x }) => x);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const box = { x: across(left), width: across(right - left), height: "100%" };
    const band = svg("rect", { ...box, class: number === current ? "band current" : "band" });
    const middle = (left + right) / 2;
    if (middle - labelled < LABEL_GAP) return [band];
    labelled = middle;
    return [band, footLabel(middle, number)];
  });
  const errors = errorsIn(review).map(({ grade, step }) => dot(grade, own[step]));
  const cursor = svg("line", { class: "cursor", y1: 0, y2: "100%" });
  const marker = dot("marker", own[0], 5);

  const ends = hands.map(({ number, chances }) =>
    _("Hand {number}: {chance}.", { number, chance: percent(chances.at(-1) ?? 0) }),
  );
  const frame = plot(
    [_("Your chance of winning the match after each hand."), ...ends].join(" "),
    [0, 0.5, 1].map(percent),
    [...bands, line("curve", points), cursor, marker, ...errors],
  );
  frame.addEventListener("click", ({ clientX }) => {
    const { left, width } = /** @type {Element} */ (frame.firstChild).getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    const { hand, step } = points[Math.round(share * (points.length - 1))];
    if (hand === current) go(step);
    else location.assign(`${handLink("/review", match, hand)}#${step}`);
  });
  byId("chart").append(frame);

  return function show(/** @type {{step: number}} */ { step }) {
    const { x, y } = own[step];
    setAttributes(cursor, { x1: across(x), x2: across(x) });
    setAttributes(marker, { cx: across(x), cy: up(y) });
    setText(byId("chance"), y > 0 && y < 0.005 ? `<${percent(0.01)}` : percent(y));
  };
}
