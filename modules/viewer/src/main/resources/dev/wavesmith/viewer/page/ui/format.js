// Numbers and names as text.

const GROUPED = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const TIME_UNITS = ["ns", "µs", "ms", "s"];
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

/** @param {number} value */
export function grouped(value) {
  return GROUPED.format(value);
}

/** In seven characters at most; blank for nothing. @param {number} value */
export function compact(value) {
  return !value ? "" : Math.abs(value) < 1e6 ? grouped(value) : COMPACT.format(value);
}

/** @param {number} part @param {number} whole */
export function percent(part, whole) {
  return `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} ticks @param {string} unit `cycles`, `ticks` or `ns` */
export function duration(ticks, unit) {
  return unit === "ns" ? scaled(ticks, 1000, TIME_UNITS) : counted(ticks, unit.slice(0, -1));
}

/** A time on an axis whose marks are `step` apart. @param {number} time @param {number} step @param {string} unit */
export function axisTime(time, step, unit) {
  if (unit !== "ns") return grouped(time);
  const power = Math.min(Math.floor(Math.log10(step * 10) / 3), TIME_UNITS.length - 1);
  return `${grouped(time / 1000 ** power)} ${TIME_UNITS[power]}`;
}

/** @param {number} count */
export function bytes(count) {
  return scaled(count, 1024, BYTE_UNITS);
}

/** @param {string} path */
export function fileName(path) {
  return path.split(/[/\\]/).pop() || path;
}

/** @param {string} word */
export function capitalised(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/** @param {number} value @param {number} base @param {string[]} units */
function scaled(value, base, units) {
  let power = 0;
  while (power < units.length - 1 && Math.abs(value) >= base ** (power + 1)) power++;
  return `${grouped(Number((value / base ** power).toPrecision(4)))} ${units[power]}`;
}
