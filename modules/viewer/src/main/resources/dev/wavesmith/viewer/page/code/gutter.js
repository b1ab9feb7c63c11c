// What is drawn beside the assembly: brackets for loops, arrows from waits to their loads, and a map of all costs.

import { contextOf } from "../ui/dom.js";
import { ROW_HEIGHT } from "../ui/list.js";
import { activities, color } from "../ui/palette.js";

const LOOP_STEP = 4;
const ARROW_STEP = 4;
const ARROW_LANES = 7;
const ARROW_HEAD = 4;

/** A wait with all its loads. @typedef {{row: number, loads: number[], first: number, last: number, lane: number}} Arrow */

/** Gives each wait a lane that no overlapping one has, as far as there are lanes. @param {Wait[]} waits */
export function arrowsOf(waits) {
  /** @type {Map<number, Arrow>} */
  const byRow = new Map();
  for (const { row, load } of waits) {
    const arrow = byRow.get(row) ?? { row, loads: [], first: row, last: row, lane: 0 };
    arrow.loads.push(load);
    byRow.set(row, Object.assign(arrow, { first: Math.min(arrow.first, load), last: Math.max(arrow.last, load) }));
  }
  const arrows = [...byRow.values()].sort((a, b) => a.last - b.last);
  const takenUntil = new Array(ARROW_LANES).fill(-1);
  for (const arrow of arrows) {
    const free = takenUntil.findIndex((row) => row < arrow.first);
    arrow.lane = free >= 0 ? free : takenUntil.indexOf(Math.min(...takenUntil));
    takenUntil[arrow.lane] = arrow.last;
  }
  return arrows;
}

/**
 * @param {HTMLCanvasElement} canvas @param {import("../ui/list.js").List} list @param {Assembly} assembly
 * @param {Arrow[]} arrows
 */
export function drawGutter(canvas, list, assembly, arrows) {
  const context = contextOf(canvas);
  const { first, last, current } = list;
  const { scrollTop } = list.element;
  const right = canvas.clientWidth - 2;
  const y = (/** @type {number} */ row) =>
    Math.round((Math.min(Math.max(row, first - 1), last + 1) + 0.5) * ROW_HEIGHT - scrollTop) + 0.5;
  const inView = (/** @type {Loop | Arrow} */ range) => range.first <= last && range.last >= first;

  for (const loop of assembly.loops.filter(inView)) {
    const x = 4 + Math.min(loop.depth, 3) * LOOP_STEP;
    Object.assign(context, { strokeStyle: color("loop").css, lineWidth: 2 });
    context.beginPath();
    context.moveTo(x + 5, y(loop.first) - 6.5);
    context.lineTo(x, y(loop.first) - 6.5);
    context.lineTo(x, y(loop.last) + 6.5);
    context.lineTo(x + 5, y(loop.last) + 6.5);
    context.stroke();
  }

  const touches = (/** @type {Arrow} */ arrow) => arrow.row === current || arrow.loads.includes(current);
  const shown = arrows.filter(inView);
  for (const arrow of [...shown.filter((each) => !touches(each)), ...shown.filter(touches)]) {
    const ink = color(touches(arrow) ? "mark" : activities[assembly.rows[arrow.loads[0]].activity]).css;
    const x = right - ARROW_HEAD - 4.5 - arrow.lane * ARROW_STEP;
    Object.assign(context, { strokeStyle: ink, fillStyle: ink, lineWidth: touches(arrow) ? 1.6 : 1 });
    context.globalAlpha = touches(arrow) ? 1 : 0.5;
    context.beginPath();
    context.moveTo(x, y(arrow.first));
    context.lineTo(x, y(arrow.last));
    for (const row of [arrow.row, ...arrow.loads]) {
      context.moveTo(x, y(row));
      context.lineTo(right - 1, y(row));
    }
    context.stroke();
    context.beginPath();
    for (const load of arrow.loads) {
      context.moveTo(right + 1, y(load));
      context.lineTo(right - ARROW_HEAD, y(load) - 3);
      context.lineTo(right - ARROW_HEAD, y(load) + 3);
    }
    context.fill();
  }
}

/** The whole listing squeezed into a strip: a histogram of latency, with the marked rows and the part in view. */
export class CostMap {
  #canvas;
  #lines;
  /** For each pixel, the costliest row under it and the latency of all. @type {{row: number, latency: number, marked: boolean}[]} */
  #bins = [];

  /** @param {HTMLCanvasElement} canvas @param {Line[]} lines */
  constructor(canvas, lines) {
    this.#canvas = canvas;
    this.#lines = lines;
  }

  /** @param {(row: number) => number} latencyOf @param {(row: number) => boolean} isMarked */
  rebin(latencyOf, isMarked) {
    const count = Math.min(Math.floor(this.#canvas.clientHeight / 2), this.#lines.length);
    this.#bins = [];
    for (let row = 0; row < this.#lines.length && count > 0; row++) {
      const index = Math.floor((row * count) / this.#lines.length);
      this.#bins[index] ??= { row, latency: 0, marked: false };
      const bin = this.#bins[index];
      if (latencyOf(row) > latencyOf(bin.row)) bin.row = row;
      bin.latency += latencyOf(row);
      bin.marked ||= isMarked(row);
    }
  }

  /** The costliest row at a height. @param {number} y */
  rowAt(y) {
    const index = Math.floor((y / this.#canvas.clientHeight) * this.#bins.length);
    return this.#bins[Math.min(Math.max(index, 0), this.#bins.length - 1)]?.row ?? -1;
  }

  /** @param {number} first @param {number} last the rows in view */
  draw(first, last) {
    const context = contextOf(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const most = Math.max(1, ...this.#bins.map((bin) => bin.latency));
    const step = height / this.#bins.length;
    context.fillStyle = color("hover").css;
    const rowHeight = height / this.#lines.length;
    context.fillRect(0, first * rowHeight, width, Math.max((last + 1 - first) * rowHeight, 3));
    for (const [index, bin] of this.#bins.entries()) {
      const top = Math.round(index * step);
      const thickness = Math.max(Math.round((index + 1) * step) - top, 1);
      context.fillStyle = color("heat").css;
      context.fillRect(4, top, Math.ceil(((width - 5) * bin.latency) / most), thickness);
      context.fillStyle = color("mark").css;
      if (bin.marked) context.fillRect(0, top, 3, thickness);
    }
  }
}
