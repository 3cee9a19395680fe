/** Where the table sends a visitor whose match it cannot find. Nothing is dealt here. */

import { orNull } from "../common/api.js";
import { addressOf, matchInAddress } from "../table/place.js";
import { matchNotFound } from "./claim.js";
import { tableLink } from "./frame.js";
import { get, matchPath, showContent } from "./requests.js";

showContent(async () => {
  const id = matchInAddress();
  if (!id || !(await get(matchPath(id)).catch(orNull))) {
    return [matchNotFound(tableLink(), "Go to your own table")];
  }
  location.replace(addressOf(id));
  return [];
});
