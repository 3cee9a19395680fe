/** Where the table sends a visitor whose match it cannot find. Nothing is dealt here. */

import { matchPath, orNull } from "../common/api.js";
import { matchNotFound, showContent } from "../common/content.js";
import { tableLink } from "../common/frame.js";
import { _ } from "../common/language.js";
import { addressOf, matchInAddress } from "../common/place.js";
import { get } from "../common/requests.js";

showContent(async () => {
  const id = matchInAddress();
  if (!id || !(await get(matchPath(id)).catch(orNull))) {
    return [matchNotFound(tableLink(), _("Go to your own table"))];
  }
  location.replace(addressOf(id));
  return [];
});
