// Links to a selection. They are real ones, which can be copied or opened in another tab.

import { select, selectionLink } from "../selection.js";
import { restart } from "../state.js";
import { h } from "./dom.js";

/** @param {Partial<State>} patch @param {string} className @param {...import("./dom.js").Child} content */
export function link(patch, className, ...content) {
  if (Object.keys(patch).length === 0) return h("div", className, ...content);
  const href = patch.scene ? `#${new URLSearchParams(patch)}` : selectionLink(patch);
  const anchor = h("a", { className, href, draggable: false }, ...content);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (patch.scene) restart(patch);
    else select(patch);
  };
  return anchor;
}
