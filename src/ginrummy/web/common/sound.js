/** Soft sounds, synthesised so that there is nothing to download. Times are in seconds. */

import { settings } from "./settings.js";
import { load } from "./storage.js";

/** @typedef {(audio: BaseAudioContext, now: number) => void} Part */
/** @typedef {{at: number, rise: number, length: number, volume: number}} Envelope */

/**
 * Play a source once, swelling and dying away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the source, or the last filter after it
 * @param {Envelope} envelope
 */
function play(source, output, { at, rise, length, volume }) {
  const level = new GainNode(source.context, { gain: 0 });
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(volume, at + rise);
  level.gain.exponentialRampToValueAtTime(0.0001, at + length);
  output.connect(level).connect(source.context.destination);
  source.start(at);
  source.stop(at + length);
}

/**
 * Card on card: noise whose pitch moves between two frequencies. No two are quite alike.
 * @param {number} from @param {number} to @param {Envelope} envelope @returns {Part}
 */
const rustle = (from, to, envelope) => (audio, now) => {
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.ceil(envelope.length * sampleRate), sampleRate });
  const noise = buffer.getChannelData(0).map(() => 2 * Math.random() - 1);
  buffer.copyToChannel(noise, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.8 });
  const at = now + envelope.at;
  filter.frequency.setValueAtTime(from * (0.9 + 0.2 * Math.random()), at);
  filter.frequency.exponentialRampToValueAtTime(to, at + envelope.length);
  play(source, source.connect(filter), { ...envelope, at });
};

/** @param {number} frequency @param {number} at @param {number} length @returns {Part} */
const note =
  (frequency, at, length, volume = 0.05) =>
  (audio, now) => {
    const source = new OscillatorNode(audio, { type: "triangle", frequency });
    play(source, source, { at: now + at, rise: 0.005, length, volume });
  };

/** Notes one after another, the last one held. @param {number[]} pitches in Hz */
const tune = (pitches, beat = 0.1, start = 0) =>
  pitches.map((pitch, at) => note(pitch, start + at * beat, at < pitches.length - 1 ? 0.4 : 0.9));

/** The edge of a card leaving the thumb. @param {number} at */
const flick = (at) => rustle(4200, 2200, { at, rise: 0.003, length: 0.06, volume: 0.16 });

/** A knuckle on the table. @param {number} at */
const rap = (at) => [
  note(150, at, 0.11, 0.25),
  rustle(900, 300, { at, rise: 0.001, length: 0.06, volume: 0.6 }),
];

const [G4, C5, E5, G5, C6, E6] = [392, 523, 659, 784, 1047, 1319];

const SOUNDS = {
  deal: Array.from({ length: 10 }, (_, card) => flick(0.055 * card)),
  draw: [rustle(1500, 4800, { at: 0, rise: 0.06, length: 0.2, volume: 0.12 })],
  discard: [flick(0), rustle(900, 350, { at: 0.025, rise: 0.002, length: 0.1, volume: 0.45 })],
  knock: [...rap(0), ...rap(0.15)],
  won: tune([C5, E5, G5]),
  lost: tune([G4, 330], 0.16),
  gin: tune([C5, E5, G5, C6, E6], 0.06),
  big_gin: tune([G4, C5, E5, G5, C6, G5, C6, E6], 0.08),
  undercut: [flick(0), ...tune([G5, 740, 554], 0.09, 0.04)],
  friend: tune([G5, C6], 0.14),
  match: [...tune([G4, C5, E5, G5], 0.12), ...tune([E5, G5, C6], 0, 0.6), note(262, 0.6, 1.2)],
};

/** @type {AudioContext | undefined} */
let audio;

/** After a screen lock or a call, an iPhone's context is "interrupted" rather than "suspended". */
function wake() {
  // A refusal only means that it is too soon: the next press tries again.
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

// Safari may resume only during a press, and most sounds come later, with the server's answer.
for (const press of ["pointerup", "keydown"]) addEventListener(press, wake, { capture: true });

/** Browsers refuse sound until the visitor has touched the page. */
const allowed = () => settings.sound && navigator.userActivation?.hasBeenActive !== false;

/** Call during a press, ahead of a sound that may have to come from a hidden tab. */
export function prepareSound() {
  if (allowed()) audio ??= new AudioContext();
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!allowed() || (document.hidden && name !== "friend")) return;
  // Opening the audio device can take several frames, so the picture goes first.
  setTimeout(() => {
    audio ??= new AudioContext();
    wake();
    for (const part of SOUNDS[name]) part(audio, audio.currentTime);
  }, 20);
}

/** From a hidden tab, say that friends have acted in these matches, unless another tab shows them. @param {{id: string}[]} matches */
export function chime(matches) {
  if (document.hidden && matches.some(({ id }) => id !== load("watched"))) sound("friend");
}
