/**
 * What the server sends (see docs/api.md). A card is its code, such as "Td".
 *
 * @typedef {"you" | "computer"} Who
 * @typedef {{melds: string[][], unmelded: string[], deadwood: number}} Arrangement
 * @typedef {{who: Who, action: "take" | "pass" | "stock" | "discard" | "knock", card: string | null}} Action
 * @typedef {{move: string, reasons: string[]}} Hint
 * @typedef {{rules: string, level: string}} Choice
 *
 * @typedef {object} Result
 * @property {"gin" | "knock" | "undercut" | "wall"} outcome
 * @property {Who | null} knocker
 * @property {Who | null} winner
 * @property {number} points
 * @property {number} bonus
 * @property {string[][]} melds
 * @property {{card: string, meld: number}[]} layoffs
 * @property {Record<Who, string[]>} hands
 * @property {Record<Who, Arrangement>} arrangements
 * @property {{commitment: string, seed: string, nonce: string, deck: string[]} | null} proof
 *
 * @typedef {object} View
 * @property {string} id
 * @property {number} seq
 * @property {string} rules
 * @property {string} level
 * @property {number} hand_number
 * @property {Who} dealer
 * @property {"offer" | "forced" | "draw" | "discard" | "over"} phase
 * @property {boolean} started
 * @property {{match: string, hand: number, swapped: boolean} | null} practice
 * @property {string[]} legal
 * @property {Record<string, string>} refusals
 * @property {string[]} hand
 * @property {string | null} drawn
 * @property {Arrangement} arrangement
 * @property {number} deadwood
 * @property {Record<string, number>} after_discard
 * @property {Record<string, Arrangement[]>} knocks
 * @property {string} upcard
 * @property {number} knock_limit
 * @property {number} multiplier
 * @property {number} target
 * @property {number} stock
 * @property {number} wall
 * @property {string[]} pile
 * @property {string[]} pickups
 * @property {string[]} dead_outs
 * @property {Action[]} events
 * @property {string} next_commitment
 * @property {Record<Who, number>} scores
 * @property {Who | null} winner
 * @property {Result | null} result
 */

export {};
