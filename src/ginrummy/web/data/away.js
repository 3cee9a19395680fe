/** What the service worker shows, at any page's address, when that page needs a server that is away. */

import { askServer, persist } from "../common/api.js";
import "../common/frame.js";

persist(() => askServer("GET", "/api/rules")).then(() =>
  location.pathname === "/away" ? location.replace("/") : location.reload(),
);
