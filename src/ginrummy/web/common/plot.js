/** The frame that the charts draw in. Places are shares of its width and height, 0 to 1. */

import { el, svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/** @param {number} share */
export const across = (share) => `${100 * share}%`;

/** @param {number} share */
export const up = (share) => across(1 - share);

/** @param {string} kind @param {Point} point */
export const dot = (kind, { x, y }, radius = 4) =>
  svg("circle", { class: kind, cx: across(x), cy: up(y), r: radius });

/**
 * Only lines and areas are stretched to the frame, so that text and dots keep their shape.
 * @param {"polyline" | "polygon"} shape @param {string} kind @param {Point[]} points
 */
function stretched(shape, kind, points) {
  const path = points.map(({ x, y }) => `${(1000 * x).toFixed(1)},${(1000 - 1000 * y).toFixed(1)}`);
  return svg(
    "svg",
    { viewBox: "0 0 1000 1000", preserveAspectRatio: "none" },
    svg(shape, { class: kind, points: path.join(" ") }),
  );
}

/** @param {string} kind @param {Point[]} points */
export const line = (kind, points) => stretched("polyline", kind, points);

/** @param {string} kind @param {Point[]} points */
export const polygon = (kind, points) => stretched("polygon", kind, points);

/** A label under the frame. @param {number} x @param {string | number} text */
export const footLabel = (x, text, anchor = "middle") =>
  svg("text", { x: across(x), y: "100%", dy: "1.4em", "text-anchor": anchor }, text);

/**
 * @param {string} description what the chart shows, for those who cannot see it
 * @param {string[]} ticks the labels of evenly spaced levels, from the bottom
 * @param {SVGElement[]} marks
 */
export function plot(description, ticks, marks) {
  const grid = ticks.flatMap((label, at) => {
    const y = up(at / (ticks.length - 1));
    return [
      svg("line", { class: "grid", x1: 0, x2: "100%", y1: y, y2: y }),
      svg("text", { x: -8, y, dy: "0.3em", "text-anchor": "end" }, label),
    ];
  });
  const drawing = svg("svg", { role: "img", "aria-label": description }, ...grid, ...marks);
  return el("div", { class: "plot" }, drawing);
}
