/** Every link that is meant for another device begins with an address that the server gives. */

import { request } from "./api.js";
import { el } from "./dom.js";
import { _, inParts } from "./language.js";
import { load, save } from "./storage.js";

/** @import { Addresses } from "./api-types.js" */

export class Links {
  #addresses;

  /** @param {(path: string) => Promise<Addresses>} [get] */
  static async load(get = (path) => request("GET", path)) {
    return new Links(await get(`/api/addresses?origin=${encodeURIComponent(location.origin)}`));
  }

  /** @param {Addresses} found */
  constructor({ addresses, loopback }) {
    this.#addresses = addresses;
    /** The links work only on the server's own machine. */
    this.loopback = loopback;
    /** There is something to choose or to be warned of, before a link is sent. */
    this.inDoubt = loopback || addresses.length > 1;
    this.origin = (
      addresses.find(({ origin }) => origin === load("address")) ?? addresses[0]
    ).origin;
  }

  /** @param {string} path */
  to(path) {
    return this.origin + path;
  }

  /**
   * What belongs beside a link: the warning, or the choice where there are several addresses.
   * @param {() => void} onChoice
   * @returns {HTMLElement[]}
   */
  notes(onChoice) {
    if (!this.inDoubt) return [];
    return [this.loopback ? warning() : this.#choice(onChoice)];
  }

  /** @param {() => void} onChoice */
  #choice(onChoice) {
    const options = this.#addresses.map(({ origin, network }) =>
      el("option", { value: origin }, `${new URL(origin).hostname} (${network})`),
    );
    const select = el("select", {}, ...options);
    select.value = this.origin;
    select.addEventListener("change", () => {
      this.origin = select.value;
      save("address", this.origin);
      onChoice();
    });
    const label = el("span", {}, _("This computer’s address, on the other device’s network"));
    return el("label", { class: "address-choice" }, label, select);
  }
}

function warning() {
  const remedy = _(
    "The game can be reached from this computer only. To open it to your network, start it again with {option} added to its command, and reload this page.",
  );
  const text = el(
    "span",
    {},
    el("b", {}, _("This link will not work on another device."), " "),
    ...inParts(remedy, { option: el("code", {}, "--host 0.0.0.0") }),
  );
  return el("p", { class: "loopback" }, text);
}

/** A link on show, which selects itself for copying. @param {string} id */
export function linkField(id) {
  const field = el("input", { id, class: "link-field", readonly: true, "aria-label": _("Link") });
  field.addEventListener("focus", () => field.select());
  return field;
}
