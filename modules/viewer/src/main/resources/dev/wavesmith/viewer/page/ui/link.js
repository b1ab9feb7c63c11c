// Links to a selection. They are real ones, which can be copied or opened in another tab.

import { select, selectionLink } from "../selection.js";
import { h } from "./dom.js";

/** @param {Partial<State>} patch @param {string} className @param {...import("./dom.js").Child} content */
export function link(patch, className, ...content) {
  if (Object.keys(patch).length === 0) return h("div", className, ...content);
  const anchor = h("a", { className, href: selectionLink(patch), draggable: false }, ...content);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    select(patch);
  };
  return anchor;
}
