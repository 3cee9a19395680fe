/**
 * The table's names for what the server sends (see docs/api.md). A card is its code, such as "Td".
 *
 * @typedef {import("../common/api-types.js").MatchView} View
 * @typedef {import("../common/api-types.js").InviteView} Invitation
 * @typedef {import("../common/api-types.js").HandResult} Result
 * @typedef {import("../common/api-types.js").Laid} Arrangement
 * @typedef {import("../common/api-types.js").Event} Action
 * @typedef {import("../common/api-types.js").Hint} Hint
 * @typedef {import("../common/api-types.js").Sheet} Sheet
 * @typedef {import("../common/api-types.js").Welcome["levels"][number]} Level
 * @typedef {Action["who"]} Who
 * @typedef {{rules: string, house?: View["house"], level: string, name?: string, adopt?: boolean}} Choice
 *   The level may be "friend", and then the player may give a name. With `adopt`, the terms become
 *   the player's own rules once the match is made.
 */

export {};
