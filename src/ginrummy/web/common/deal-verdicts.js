/** What a link to a hand's deal check says, by the check's status. */

import { _ } from "./language.js";

export const DEAL_VERDICTS = {
  passed: _("✓ Deal checked"),
  failed: _("⚠ Deal check failed"),
  unknown: _("Deal partly checked"),
  restored: _("Dealt afresh after a restore"),
};
