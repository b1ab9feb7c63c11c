// Panes, their tabs, and the bars between them.

import { set, text, watch } from "../state.js";
import { drag, h } from "./dom.js";

const KEY_STEP = 24;
const LEAST_SIZE = 80;

/**
 * Buttons of which one is chosen, and kept in the URL. The first is the default.
 * @param {keyof State} key @param {[string, string][]} choices values and their labels @param {(value: string) => void} show
 */
export function tabs(key, choices, show) {
  const buttons = choices.map(([value, label]) =>
    h("button", { type: "button", role: "tab", onclick: () => set({ [key]: value }) }, label),
  );
  const update = () => {
    const chosen = Math.max(
      choices.findIndex(([value]) => value === text(key)),
      0,
    );
    for (const [index, each] of buttons.entries()) each.ariaSelected = String(index === chosen);
    if (choices.length) show(choices[chosen][0]);
  };
  watch([key], update);
  queueMicrotask(update);
  return h("div", { className: `tabs of-${key}`, role: "tablist" }, ...buttons);
}

/** @param {string} name its class and its label @param {...(Node | false)} content */
export function pane(name, ...content) {
  return h("section", { className: `pane ${name.toLowerCase()}`, ariaLabel: name }, ...content);
}

/** Two parts with a bar between them that sets the first one's size.
 * @param {"across" | "down"} direction @param {HTMLElement} first @param {HTMLElement} second */
export function split(direction, first, second) {
  const across = direction === "across";
  const size = () => (across ? first.offsetWidth : first.offsetHeight);
  const resize = (/** @type {number} */ pixels) => {
    const whole = across ? both.offsetWidth : both.offsetHeight;
    first.style.flexBasis = `${(100 * Math.min(Math.max(pixels, LEAST_SIZE), whole - LEAST_SIZE)) / whole}%`;
  };
  const bar = h("div", { className: "divider", role: "separator", tabIndex: 0, ariaLabel: "Resize the panes" });
  bar.onpointerdown = (press) => {
    const start = size();
    press.preventDefault();
    drag(press, (event) => resize(start + (across ? event.clientX - press.clientX : event.clientY - press.clientY)));
  };
  bar.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    resize(size() + (/Right|Down/.test(event.key) ? KEY_STEP : -KEY_STEP));
  };
  const both = h("div", `split ${direction}`, first, bar, second);
  return both;
}

/** Gives the whole window to the pane that has the focus, or takes it back. */
export function toggleMaximised() {
  const pane = document.querySelector(".pane.maximised") ?? document.activeElement?.closest(".pane");
  (pane ?? document.querySelector(".pane.timeline"))?.classList.toggle("maximised");
}
