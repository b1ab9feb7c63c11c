// An instruction's text, as every view shows it.

import { h, swatch } from "../ui/dom.js";
import { activities } from "../ui/palette.js";

/** @param {string} text @param {number} activity @param {...(Node | false)} more */
export function instructionCell(text, activity, ...more) {
  const [, mnemonic, operands] = /^(\w*)(.*)$/s.exec(text) ?? [];
  return h(
    "span",
    { className: "text", title: text },
    swatch(activities[activity]),
    h("b", "", mnemonic),
    operands,
    ...more,
  );
}

/** @param {number} address */
export function hex(address) {
  return address < 0 ? "" : address.toString(16);
}
