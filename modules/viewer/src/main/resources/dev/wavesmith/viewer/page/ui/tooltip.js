// One box of details that follows the pointer.

import { fill, h } from "./dom.js";

const OFFSET = 14;
const box = h("div", { className: "tooltip", role: "tooltip" });

/** @param {MouseEvent} event @param {(Node | string)[]} lines none hides it */
export function showTooltip(event, lines) {
  if (lines.length === 0) {
    hideTooltip();
    return;
  }
  fill(document.body.appendChild(box), ...lines.map((line) => h("div", "", line)));
  const left = Math.min(event.clientX + OFFSET, innerWidth - box.offsetWidth - OFFSET);
  const below = event.clientY + OFFSET + box.offsetHeight < innerHeight;
  box.style.translate = `${left}px ${below ? event.clientY + OFFSET : event.clientY - OFFSET - box.offsetHeight}px`;
}

export function hideTooltip() {
  box.remove();
}
