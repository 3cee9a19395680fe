// SHA-256 (FIPS 180-4). Browsers withhold crypto.subtle from pages served over plain http, and a
// deal has to be checkable there too, so this one serves everywhere.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime !== 0)) PRIMES.push(n);
}

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
function padded(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  bytes.set(message);
  bytes[message.length] = 0x80;
  const blocks = new DataView(bytes.buffer);
  blocks.setUint32(bytes.length - 4, message.length * 8);
  return blocks;
}

/** @param {number[]} state @param {DataView} blocks @param {number} offset */
function compress(state, blocks, offset) {
  const words = Array.from({ length: 16 }, (_, i) => blocks.getInt32(offset + 4 * i));
  for (let i = 16; i < 64; i++) {
    const [x, y] = [words[i - 15], words[i - 2]];
    const s0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
    const s1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
    words.push((words[i - 16] + s0 + words[i - 7] + s1) | 0);
  }
  let next = state;
  for (let i = 0; i < 64; i++) {
    const [a, b, c, d, e, f, g, h] = next;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[i] + words[i];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    next = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
  }
  return state.map((word, i) => (word + next[i]) | 0);
}

/** The 32 bytes of the hash of a text's UTF-8. @param {string} text */
export function sha256(text) {
  const blocks = padded(new TextEncoder().encode(text));
  let state = START;
  for (let offset = 0; offset < blocks.byteLength; offset += 64) {
    state = compress(state, blocks, offset);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {Iterable<number>} bytes */
export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
