// Says what lies under the pointer, and what a click there selects.

import { h, swatch } from "../ui/dom.js";
import { bytes, counted, duration, grouped } from "../ui/format.js";
import { activities } from "../ui/palette.js";
import { COLUMNS } from "./tiles.js";
import { sharesOf, whileStalled } from "./tracks.js";

/**
 * @typedef {object} Probe
 * @property {(Node | string)[]} lines for a tooltip
 * @property {Partial<State>} [selects]
 * @property {[number, number]} [extent] its start and end
 */

/**
 * @param {Scene} scene @param {GroupOutline} group @param {number} index of the row @param {Piece} piece
 * @param {number} time @param {number} reach how far from `time` a thing may be @returns {Probe}
 */
export function probe(scene, group, index, piece, time, reach) {
  const slice = piece.tile.slices[index];
  const row = group.rows[index];
  const at = time - piece.start;
  if (slice.type === "shares") return probeShares(slice, row, Math.floor(at / piece.columnWidth));
  if (slice.type === "steps") return probeSteps(slice, row, at);
  if (slice.type === "spans") {
    const i = closest(slice.start, (each) => slice.end[each], at, reach);
    return i < 0 ? { lines: [] } : probeSpan(slice, i, group, piece.start, scene.overview.timeline.unit);
  }
  const endOf = (/** @type {number} */ each) =>
    slice.row[each] < 0 ? -Infinity : slice.time[each] + slice.duration[each];
  const i = closest(slice.time, endOf, at, reach);
  return i < 0 ? { lines: [] } : probeInstruction(slice, i, group, piece.start, scene.assembly.rows[slice.row[i]]);
}

/** The last stretch that holds `at`, or else the nearest within reach; or -1.
 * @param {number[]} starts @param {(index: number) => number} endOf @param {number} at @param {number} reach */
function closest(starts, endOf, at, reach) {
  let best = -1;
  let least = reach;
  for (const [index, start] of starts.entries()) {
    const distance = Math.max(start - at, at - endOf(index), 0);
    if (distance <= least) [best, least] = [index, distance];
  }
  return best;
}

/** @param {Instructions} slice @param {number} i @param {GroupOutline} group @param {number} start @param {Line} line @returns {Probe} */
function probeInstruction(slice, i, group, start, line) {
  const time = start + slice.time[i];
  const activity = slice.activity[i];
  const stall = slice.stall[i];
  const isWait = whileStalled(activity) === activity;
  return {
    lines: [
      h("code", "", line.text),
      `wave ${slice.wave[i]}, at cycle ${grouped(time)}`,
      ...(stall > 0 && !isWait ? [legendLine(whileStalled(activity), counted(stall, "cycle"))] : []),
      legendLine(activity, counted(slice.duration[i] - (isWait ? 0 : stall), "cycle")),
    ],
    selects: { row: String(slice.row[i]), wave: `${group.trace}.${slice.wave[i]}`, at: String(time) },
    extent: [time, time + slice.duration[i]],
  };
}

/** @param {Spans} slice @param {number} i @param {GroupOutline} group @param {number} start @param {string} unit @returns {Probe} */
function probeSpan(slice, i, group, start, unit) {
  const label = group.labels[slice.label[i]];
  const length = duration(slice.end[i] - slice.start[i], unit);
  const others = slice.count[i] - 1;
  return {
    lines: [h("code", "", label), others ? `and ${grouped(others)} more within ${length}` : length],
    selects: { label },
    extent: [start + slice.start[i], start + slice.end[i]],
  };
}

/** @param {Steps} slice @param {RowOutline} row @param {number} at @returns {Probe} */
function probeSteps(slice, row, at) {
  const i = Math.max(
    slice.time.findLastIndex((time) => time <= at),
    0,
  );
  const range = [...new Set([slice.least[i], slice.most[i]])];
  return { lines: [h("code", "", row.name), range.map((value) => quantity(value, row)).join(" to ")] };
}

/** @param {number} value @param {RowOutline} row */
export function quantity(value, row) {
  return row.counts === "bytes" ? bytes(value) : `${grouped(value)} ${row.counts}`;
}

/** @param {Shares} slice @param {RowOutline} row @param {number} column @returns {Probe} */
function probeShares(slice, row, column) {
  const lines = slice.activities
    .map((activity, i) => ({ activity, share: sharesOf(slice)[i * COLUMNS + column] / 255 }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .map(({ activity, share }) =>
      legendLine(activity, row.peak ? `${(share * row.peak).toFixed(1)} waves` : `${Math.round(100 * share)}%`),
    );
  return { lines };
}

/** @param {number} activity @param {string} value */
function legendLine(activity, value) {
  return h("span", "pair", h("span", "", swatch(activities[activity]), activities[activity]), value);
}
