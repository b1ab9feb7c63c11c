// The colours of theme.css, for what is drawn on a canvas.

import { h } from "./dom.js";

const HUES = 10;

/** @typedef {{css: string, pixel: number}} Color `pixel` is as an ImageData's word on a little-endian machine. */

/** @type {Map<string, Color>} */
const known = new Map();
/** @type {Map<string, string>} */
const hues = new Map();
/** @type {(() => void)[]} */
let listeners = [];

/** The names of the activities' colours, by their numbers. The index document fills it. @type {string[]} */
export const activities = [];

/** @param {string} name */
export function color(name) {
  let found = known.get(name);
  if (!found) {
    const probe = document.body.appendChild(h("i", ""));
    probe.style.color = `var(--${name})`;
    const css = getComputedStyle(probe).color;
    probe.remove();
    const [red, green, blue] = (css.match(/\d+/g) ?? []).map(Number);
    found = { css, pixel: (0xff << 24) | (blue << 16) | (green << 8) | red };
    known.set(name, found);
  }
  return found;
}

/** The name of a label's colour. Labels take the colours in turn, and keep them in every view. @param {string} label */
export function hueOf(label) {
  const hue = hues.get(label) ?? `hue${hues.size % HUES}`;
  hues.set(label, hue);
  return hue;
}

/** @param {number} from a pixel @param {number} to another @param {number} share of `to` */
export function blend(from, to, share) {
  const part = Math.round(share * 256);
  const mix = (/** @type {number} */ mask) => (((from & mask) * (256 - part) + (to & mask) * part) / 256) & mask;
  return (0xff << 24) | mix(0xff00ff) | mix(0x00ff00);
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  listeners.push(listener);
}

/** Drops what belonged to a scene that is gone. */
export function resetPalette() {
  hues.clear();
  listeners = [];
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");

export function toggleTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark" : systemDark.matches;
  style.colorScheme = dark ? "light" : "dark";
  refresh();
}

function refresh() {
  known.clear();
  for (const listener of listeners) listener();
}

systemDark.addEventListener("change", refresh);
