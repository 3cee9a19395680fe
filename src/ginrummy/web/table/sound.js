/** Soft sounds, synthesised so that there is nothing to download. */

import { settings } from "../common/settings.js";

/** Each note is a pitch in Hz, a start and a length in seconds, and a volume. */
const SOUNDS = /** @type {const} */ ({
  draw: [[420, 0, 0.05, 0.04]],
  discard: [[240, 0, 0.07, 0.07]],
  knock: [
    [130, 0, 0.09, 0.2],
    [120, 0.14, 0.11, 0.2],
  ],
  won: [
    [523, 0, 0.4, 0.05],
    [659, 0.1, 0.4, 0.05],
    [784, 0.2, 0.7, 0.05],
  ],
  lost: [
    [392, 0, 0.4, 0.04],
    [330, 0.16, 0.6, 0.04],
  ],
});

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Browsers refuse sound until the visitor has touched the page.
  if (!settings.sound || document.hidden || navigator.userActivation?.hasBeenActive === false)
    return;
  // Opening the audio device can take several frames, so the picture goes first.
  setTimeout(() => {
    audio ??= new AudioContext();
    if (audio.state === "suspended") audio.resume();
    for (const [frequency, after, length, volume] of SOUNDS[name]) {
      const start = audio.currentTime + after;
      const note = new OscillatorNode(audio, { type: "triangle", frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0, start);
      level.gain.linearRampToValueAtTime(volume, start + 0.005);
      level.gain.exponentialRampToValueAtTime(0.0001, start + length);
      note.connect(level).connect(audio.destination);
      note.start(start);
      note.stop(start + length);
    }
  }, 20);
}
