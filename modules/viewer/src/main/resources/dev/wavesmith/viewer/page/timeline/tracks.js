// Paints the four kinds of slice.

import { bytesOf } from "../data.js";
import { activities, blend, color, hueOf } from "../ui/palette.js";
import { COLUMNS } from "./tiles.js";

/** Narrower boxes get no text, and no gap to their neighbour. */
const LEAST_LABELLED = 26;
const LEAST_PARTED = 4;
const POINT_WIDTH = 3;
const LEAST_TEXT_HEIGHT = 11;
/** All functions of an IREE program start alike, and a box shows only the start of a name. */
const IREE_PREFIX = /^.*?_dispatch_(?=\d)/;

/** Text to be written over the pixels. @typedef {{text: string, left: number, right: number, y: number, ink: string}} Caption */

/** The activity that an instruction's stall counts as. @param {number} activity */
export function whileStalled(activity) {
  return activity >= activities.indexOf("matrix") ? activities.indexOf("stalled") : activity;
}

/** @param {Shares} slice */
export function sharesOf(slice) {
  slice.bytes ??= bytesOf(slice.shares);
  return slice.bytes;
}

export class TrackPainter {
  /** @type {Caption[]} */
  captions = [];

  #raster;
  #background = color("panel").pixel;
  #colors = activities.map((name) => color(name).pixel);
  #stalls = activities.map((_, activity) => whileStalled(activity));
  #lines;
  #marked;
  #label;
  #from;
  #scale;

  // The piece that is being painted: the pixel of its time 0, and its part of the raster.
  #origin = 0;
  #left = 0;
  #right = 0;
  #top = 0;
  #bottom = 0;

  /**
   * @param {import("./raster.js").Raster} raster @param {{from: number, ticksPerPixel: number}} viewport
   * @param {Scene} scene @param {string} label the selected one
   */
  constructor(raster, viewport, scene, label) {
    this.#raster = raster;
    this.#from = viewport.from;
    this.#scale = 1 / viewport.ticksPerPixel;
    this.#lines = scene.assembly.rows;
    this.#marked = scene.selection.marked;
    this.#label = label;
  }

  /** @param {GroupOutline} group @param {number} index @param {Piece[]} pieces @param {number} top @param {number} height */
  paint(group, index, pieces, top, height) {
    const row = group.rows[index];
    this.#top = top;
    this.#bottom = top + height - (height > 18 && row.style !== "STACK" ? 2 : 1);
    if (this.#bottom <= 0) return;
    /** @type {number[]} */
    const marks = [];
    if (row.style === "UNIT") this.#raster.box(0, this.#raster.width, top, this.#bottom, color("raised").pixel);
    for (const piece of pieces) {
      const slice = piece.tile.slices[index];
      this.#origin = (piece.start - this.#from) * this.#scale;
      this.#left = Math.max(Math.round((piece.from - this.#from) * this.#scale), 0);
      this.#right = Math.min(Math.round((piece.to - this.#from) * this.#scale), this.#raster.width);
      if (this.#left >= this.#right) continue;
      if (slice.type === "instructions") this.#instructions(slice, row.style === "WAVE", marks);
      else if (slice.type === "spans") this.#spans(slice, group.labels);
      else if (slice.type === "steps") this.#steps(slice, row, piece.columnWidth);
      else this.#shares(slice, piece.columnWidth);
    }
    const accent = color("mark").pixel;
    for (let i = 0; i < marks.length; i += 2) {
      this.#raster.box(marks[i], marks[i + 1], this.#bottom - 3, this.#bottom, accent);
    }
  }

  /** The pixel of a time of the piece, within the piece. @param {number} time */
  #x(time) {
    return Math.min(Math.max(Math.round(this.#origin + time * this.#scale), this.#left), this.#right);
  }

  /** Paints on the row's first line alone. @param {number} left @param {number} right @param {number} pixel */
  #line(left, right, pixel) {
    const top = Math.max(this.#top, 0);
    this.#raster.box(left, right, top, top + 1, pixel);
  }

  #repeatLine() {
    this.#raster.repeat(this.#left, this.#right, Math.max(this.#top, 0), this.#bottom);
  }

  /** The end of a box that is at least one pixel wide, if it is in the piece at all. @param {number} from @param {number} to */
  #end(from, to) {
    const start = Math.round(this.#origin + from * this.#scale);
    return start < this.#left ? this.#x(to) : Math.min(Math.max(this.#x(to), start + 1), this.#right);
  }

  /** @param {Instructions} slice @param {boolean} isWave @param {number[]} marks gets the edges of marked records */
  #instructions({ time, stall, duration, activity, row }, isWave, marks) {
    const idle = this.#colors[activities.indexOf("idle")];
    // First what a wave does between issues, and then the issues, so that none is lost under a longer neighbour.
    for (let i = 0; isWave && i < time.length; i++) {
      if (row[i] < 0 && activity[i] === 0) continue;
      const next = i + 1 < time.length ? this.#x(time[i + 1]) : this.#right;
      const issue = Math.min(this.#x(time[i] + stall[i]), next);
      this.#line(this.#x(time[i]), issue, this.#colors[this.#stalls[activity[i]]]);
      this.#line(issue, next, idle);
    }
    for (let i = 0; i < time.length; i++) {
      if (row[i] < 0) continue;
      const issue = time[i] + stall[i];
      const end = Math.min(time[i] + duration[i], Math.max(time[i + 1] ?? Infinity, issue));
      const left = this.#x(issue);
      const right = this.#end(issue, end);
      const pixel = this.#colors[activity[i]];
      this.#line(left, right, pixel);
      const parted = (end - time[i]) * this.#scale >= LEAST_PARTED && right > this.#left && right < this.#right;
      if (parted) this.#line(right - 1, right, blend(pixel, this.#background, 0.7));
      if (this.#marked[row[i]]) marks.push(this.#x(time[i]), right);
      if ((end - time[i]) * this.#scale < LEAST_LABELLED) continue;
      const solid = stall[i] < end - issue && this.#stalls[activity[i]] !== activity[i];
      this.#caption(this.#lines[row[i]].text, solid ? issue : time[i], end, solid ? "on-solid" : "text");
    }
    this.#repeatLine();
  }

  /** @param {Spans} slice @param {string[]} labels */
  #spans({ start, end, label, count }, labels) {
    /** @type {number[]} */
    const pixels = [];
    for (let i = 0; i < start.length; i++) {
      const name = labels[label[i]];
      const faint = this.#label !== "" && this.#label !== name;
      pixels[label[i]] ??= blend(color(hueOf(name)).pixel, this.#background, faint ? 0.75 : 0);
      // A point is drawn a few pixels wide.
      const right = this.#end(start[i], end[i] > start[i] ? end[i] : end[i] + POINT_WIDTH / this.#scale);
      const width = (end[i] - start[i]) * this.#scale;
      this.#line(this.#x(start[i]), width >= LEAST_PARTED && right < this.#right ? right - 1 : right, pixels[label[i]]);
      if (count[i] === 1 && width >= LEAST_LABELLED)
        this.#caption(name.replace(IREE_PREFIX, ""), start[i], end[i], faint ? "muted" : "text");
    }
    this.#repeatLine();
  }

  /** @param {Steps} slice @param {RowOutline} row @param {number} columnWidth */
  #steps({ time, least, most }, row, columnWidth) {
    const plot = color("plot").pixel;
    const area = blend(this.#background, plot, 0.35);
    const range = blend(this.#background, plot, 0.6);
    const y = (/** @type {number} */ value) =>
      this.#bottom - Math.ceil((value / (row.peak || 1)) * (this.#bottom - this.#top));
    for (let i = 0; i < time.length; i++) {
      const left = this.#x(time[i]);
      const right = this.#end(time[i], time[i + 1] ?? COLUMNS * columnWidth);
      if (row.style === "HEAT") {
        this.#line(left, right, blend(this.#background, range, Math.min(most[i] / (row.peak || 1), 1)));
      } else if (most[i] > 0) {
        this.#raster.box(left, right, y(least[i]), this.#bottom, area);
        this.#raster.box(left, right, y(most[i]), y(least[i]), range);
        this.#raster.box(left, right, y(most[i]), y(most[i]) + 1, plot);
      }
    }
    if (row.style === "HEAT") this.#repeatLine();
  }

  /** Stacks each column's activities, with the issuing ones at the bottom. @param {Shares} slice @param {number} columnWidth */
  #shares(slice, columnWidth) {
    const bytes = sharesOf(slice);
    const pixelsPerShare = (this.#bottom - this.#top) / 255;
    for (let column = 0; column < COLUMNS; column++) {
      const left = this.#x(column * columnWidth);
      const right = this.#x((column + 1) * columnWidth);
      // Rounding by a different threshold in each column keeps shares of less than a pixel visible.
      let filled = (column * 0.618) % 1;
      let bottom = this.#bottom;
      for (let i = slice.activities.length - 1; i >= 0 && left < right; i--) {
        filled += bytes[i * COLUMNS + column] * pixelsPerShare;
        const top = Math.max(this.#bottom - Math.floor(filled), this.#top);
        if (top < bottom) this.#raster.box(left, right, top, bottom, this.#colors[slice.activities[i]]);
        bottom = top;
      }
    }
  }

  /** Only the piece in which a box comes into view names it. @param {string} text @param {number} from @param {number} to @param {string} ink */
  #caption(text, from, to, ink) {
    const left = Math.max(Math.round(this.#origin + from * this.#scale), 0);
    const right = Math.min(this.#origin + to * this.#scale, this.#raster.width);
    if (left < this.#left || left >= this.#right || this.#bottom - this.#top < LEAST_TEXT_HEIGHT) return;
    this.captions.push({ text, left, right, y: (this.#top + this.#bottom) / 2, ink });
  }
}
