/** The masthead of every page but the table. Importing this module adds it. */

import "../common/settings.js";
import { el } from "../common/dom.js";

const PAGES = {
  "/rules": "Rules",
  "/strategy": "Strategy",
  "/progress": "Progress",
  "/melds": "Melds",
  "/deals": "Deals",
  "/data": "Data",
};

const icon = new URL("../icons/icon.svg", import.meta.url).href;
const links = Object.entries(PAGES).map(([href, name]) =>
  el("a", { href, "aria-current": href === location.pathname && "page" }, name),
);

document.body.prepend(
  el(
    "header",
    { class: "masthead" },
    el("p", { class: "brand" }, el("img", { src: icon, alt: "" }), "Gin Rummy"),
    el("nav", { "aria-label": "Pages" }, ...links),
    el("a", { class: "button primary", href: "/" }, "Back to the table"),
  ),
);
