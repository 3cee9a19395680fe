/** The kinds of loss, in words, each with its lesson on the Strategy page. */

import { _ } from "./language.js";

/** @type {Record<string, {name: string, advice: string, lesson: string}>} */
export const LEAKS = {
  "knocks-too-soon": {
    name: _("Knocking too soon"),
    advice: _("With several outs for gin, or late in the hand, playing on is often worth more."),
    lesson: "/strategy#timing",
  },
  "knocks-too-late": {
    name: _("Knocking too late"),
    advice: _("Early on, or with few outs for gin, take the points that a knock offers."),
    lesson: "/strategy#timing",
  },
  "misses-pickups": {
    name: _("Missing pickups"),
    advice: _("Take from the pile when the card makes a meld or brings a knock within reach."),
    lesson: "/strategy#taking",
  },
  "takes-too-much": {
    name: _("Taking too much"),
    advice: _("A card that is only low, or only makes a pair, is seldom worth giving up a draw."),
    lesson: "/strategy#taking",
  },
  "feeds-the-opponent": {
    name: _("Feeding your opponent"),
    advice: _("Before you throw a card, look at what they have picked up and thrown away."),
    lesson: "/strategy#pickups",
  },
  "clings-to-dead-cards": {
    name: _("Clinging to dead cards"),
    advice: _("Before you wait for an out, check that it is not in the pile or picked up."),
    lesson: "/strategy#dead",
  },
  "clings-to-high-cards": {
    name: _("Clinging to high cards"),
    advice: _("Let costly cards go, and keep the cheap ones that you will knock with."),
    lesson: "/strategy#courts",
  },
  "breaks-combinations": {
    name: _("Breaking good combinations"),
    advice: _("Keep the cards with the most outs together, even if they count for more."),
    lesson: "/strategy#outs",
  },
};
