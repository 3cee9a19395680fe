/** The game page: connects the state to the views and the input, and opens the match. */

import { byId } from "../common/dom.js";
import { onSettingsChange } from "../common/settings.js";
import { listenForDrags } from "./input/drag.js";
import { keepFocus, listenForKeys } from "./input/keyboard.js";
import { listenForTaps } from "./input/taps.js";
import { listenToMenus } from "./menus.js";
import { positionAt } from "./position.js";
import { followOtherTabs, openMatch } from "./session.js";
import { onUpdate, state, update } from "./state.js";
import { drawControls } from "./views/controls.js";
import { drawHand } from "./views/hand.js";
import { drawPiles } from "./views/piles.js";
import { drawShowdown } from "./views/showdown.js";
import { drawAids, drawScores, showChosenAids } from "./views/sidebar.js";
import { drawTalk } from "./views/talk.js";

function draw() {
  const focused = document.activeElement;
  const { view, shown, busy } = state;
  byId("table").dataset.phase = busy ? "busy" : view?.phase;
  showChosenAids();
  drawTalk();
  if (!view) return;
  const position = positionAt(view, shown);
  drawScores(view);
  drawAids(view, position.pile);
  drawPiles(view, position);
  drawHand(view);
  drawControls(view);
  drawShowdown(view);
  keepFocus(focused);
}

onUpdate(draw);
onSettingsChange(update);
listenForTaps();
listenForDrags();
listenForKeys();
listenToMenus();
followOtherTabs();
openMatch(new URLSearchParams(location.search).get("match"));
document.body.classList.remove("loading");
