// Draws one frame of the timeline: the overview strip, the axis, the rows with their names, and what is selected.

import { numbers, text } from "../state.js";
import { contextOf } from "../ui/dom.js";
import { axisTime, bytes, compact, duration } from "../ui/format.js";
import { color } from "../ui/palette.js";
import { Raster } from "./raster.js";
import { TrackPainter } from "./tracks.js";

export const STRIP = 22;
/** The strip and the axis. */
export const HEAD = STRIP + 22;

const LEAST_TICK_GAP = 110;
/** A name that is cut shorter says nothing. */
const LEAST_LETTERS = 6;
const MONO = "10px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const SANS = "11px system-ui, sans-serif";

export class TimelineCanvas {
  /** The width of the rows' names. */
  gutter = 0;
  /** What the last frame drew, by group. @type {Map<number, Piece[]>} */
  pieces = new Map();

  #canvas;
  #scene;
  #outline;
  #viewport;
  #tiles;
  #context;
  #rows = new Raster();
  #strip = new Raster();

  /** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {import("./viewport.js").Viewport} viewport @param {import("./tiles.js").Tiles} tiles */
  constructor(canvas, scene, viewport, tiles) {
    this.#canvas = canvas;
    this.#scene = scene;
    this.#outline = scene.overview.timeline;
    this.#viewport = viewport;
    this.#tiles = tiles;
    this.#context = contextOf(canvas);
  }

  /** Makes room for the longest name among these rows. @param {Band[]} bands */
  fitGutter(bands) {
    this.#context.font = SANS;
    const names = new Set(bands.flatMap((band) => this.#rowOf(band) ?? []).map((row) => `${row.section}  ${row.name}`));
    const widest = Math.max(0, ...[...names].map((name) => this.#context.measureText(name).width));
    this.gutter = Math.round(Math.min(Math.max(widest + 24, 112), 220));
  }

  /** @param {Band[]} bands those in view, with their tops from the top of the view @param {Set<number>} folded @param {number} width without the scroll bar */
  draw(bands, folded, width) {
    const height = this.#canvas.clientHeight - HEAD;
    this.#viewport.width = Math.max(width - this.gutter, 1);
    if (height <= 0) return;
    const context = contextOf(this.#canvas);
    context.textBaseline = "middle";
    context.font = SANS;
    this.#tiles.beginFrame();
    this.#clipped(this.gutter, HEAD, () => this.#drawRows(bands, height));
    this.#clipped(0, HEAD, () => this.#drawNames(bands, folded));
    this.#clipped(this.gutter, 0, () => this.#drawStrip());
    this.#clipped(this.gutter, STRIP, () => {
      this.#drawAxis();
      this.#drawCursorAndRuler();
    });
    this.#write(this.#outline.unit === "ns" ? "time" : this.#outline.unit, 8, STRIP + 11, "muted");
    this.#box(0, HEAD - 1, this.#canvas.clientWidth, 1, "line");
    this.#tiles.endFrame();
  }

  /** The place of a wave that would run in this row, as the server names it. @param {Band} band */
  placeOf(band) {
    const row = this.#rowOf(band);
    return row?.style === "WAVE" ? `${this.#outline.groups[band.group].name} · ${row.section} · ${row.name}` : "";
  }

  /** @param {Band} band @returns {RowOutline | undefined} */
  #rowOf(band) {
    return this.#outline.groups[band.group].rows[band.index];
  }

  /** @param {Band[]} bands @param {number} height */
  #drawRows(bands, height) {
    const viewport = this.#viewport;
    this.#rows.clear(viewport.width, height, color("panel").pixel);
    const painter = new TrackPainter(this.#rows, viewport, this.#scene, text("label"));
    this.pieces.clear();
    for (const { group, index, top, height } of bands.filter((band) => band.index >= 0)) {
      const pieces =
        this.pieces.get(group) ?? this.#tiles.cover(group, viewport.from, viewport.to, viewport.ticksPerPixel);
      this.pieces.set(group, pieces);
      painter.paint(this.#outline.groups[group], index, pieces, top, height);
    }
    this.#rows.show(this.#context, 0, 0);
    this.#context.font = MONO;
    const letter = this.#context.measureText("0").width;
    for (const { text, left, right, y, ink } of painter.captions) {
      const fits = Math.floor((right - left - 3) / letter);
      const shown = text.length <= fits ? text : fits >= LEAST_LETTERS ? `${text.slice(0, fits - 1)}…` : "";
      this.#write(shown, left + 2, y + 0.5, ink);
    }
    const lane = bands.find((band) => this.placeOf(band) === this.#scene.selection.page?.place);
    if (lane) this.#drawSelectedWave(lane);
  }

  /** Outlines the wave and the selected run, and ticks off the other runs where columns hide them. @param {Band} band */
  #drawSelectedWave({ group, index, top, height }) {
    const { page, record, row } = this.#scene.selection;
    if (!page) return;
    this.#frame(page.begin, page.end, top - 0.5, height, 1);
    const { time, duration, row: rows } = page.records;
    if (record < 0) return;
    if (this.pieces.get(group)?.some((piece) => piece.tile.slices[index].type === "shares")) {
      for (let i = rows.indexOf(row), drawn = -Infinity; i >= 0; i = rows.indexOf(row, i + 1)) {
        const x = Math.round(this.#viewport.x(time[i]));
        if (x < drawn + 2 || x < 0 || x > this.#viewport.width) continue;
        this.#box(x, top + height - 4, Math.max(duration[i] / this.#viewport.ticksPerPixel, 1), 3, "mark");
        drawn = x;
      }
    }
    this.#frame(time[record], time[record] + duration[record], top, height - 1, 2);
  }

  /** @param {number} from @param {number} to @param {number} top @param {number} height @param {number} lineWidth */
  #frame(from, to, top, height, lineWidth) {
    const [left, right] = [from, to].map((time) => this.#nearX(time));
    Object.assign(this.#context, { strokeStyle: color("mark").css, lineWidth });
    this.#context.strokeRect(left, top, Math.max(right - left, 1), height);
  }

  /** @param {Band[]} bands @param {Set<number>} folded */
  #drawNames(bands, folded) {
    for (const band of bands) {
      const group = this.#outline.groups[band.group];
      const row = this.#rowOf(band);
      const middle = band.top + Math.min(band.height, 24) / 2;
      if (!row) {
        this.#box(0, band.top, this.#canvas.clientWidth, band.height, "raised");
        this.#write(`${folded.has(band.group) ? "▸" : "▾"} ${group.name}`, 8, middle, "text");
        continue;
      }
      const opens = row.section !== group.rows[band.index - 1]?.section;
      if (opens) this.#write(row.section, 8, Math.max(middle, band.top + 6), "text");
      const tall = row.style === "PLOT" || row.style === "STACK";
      const selected = this.placeOf(band) === this.#scene.selection.page?.place;
      this.#context.textAlign = "right";
      if (band.height >= 11)
        this.#write(this.#fitted(row.name), this.gutter - 8, middle, tall || selected ? "text" : "muted");
      const peak = row.counts === "bytes" ? bytes(row.peak) : compact(row.peak) || "0";
      if (tall)
        this.#write(row.style === "PLOT" ? `peak ${peak}` : `${peak} slots`, this.gutter - 8, middle + 14, "muted");
      this.#context.textAlign = "left";
    }
  }

  /** @param {string} name */
  #fitted(name) {
    const excess = this.#context.measureText(name).width / (this.gutter - 16);
    return excess <= 1 ? name : `…${name.slice(-Math.floor(name.length / excess) + 2)}`;
  }

  /** All of the time, with what is out of view veiled. */
  #drawStrip() {
    const { begin, end, groups } = this.#outline;
    const { width, from, to } = this.#viewport;
    const whole = { from: begin, ticksPerPixel: Math.max(end - begin, 1) / width };
    const group = groups.findIndex((each) => each.tab === "OVERVIEW");
    this.#strip.clear(width, STRIP, color("raised").pixel);
    if (group >= 0) {
      // Wider columns than the rows have, as every lane of every trace goes into each.
      const pieces = this.#tiles.cover(group, begin, end, 2 * whole.ticksPerPixel);
      new TrackPainter(this.#strip, whole, this.#scene, "").paint(groups[group], 0, pieces, 1, STRIP);
    }
    this.#strip.show(this.#context, 0, 0);
    const [left, right] = [from, to].map((time) => Math.round((time - begin) / whole.ticksPerPixel));
    if (right - left >= width) return;
    this.#box(0, 0, left, STRIP, "veil");
    this.#box(right, 0, width - right, STRIP, "veil");
    Object.assign(this.#context, { strokeStyle: color("accent").css, lineWidth: 2 });
    this.#context.strokeRect(left, 1, Math.max(right - left, 2), STRIP - 2);
  }

  #drawAxis() {
    const viewport = this.#viewport;
    const least = Math.max(viewport.ticksPerPixel * LEAST_TICK_GAP, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let time = Math.floor(viewport.from / step) * step; time < viewport.to; time += step) {
      const x = Math.round(viewport.x(time));
      if (x < 0) continue;
      this.#box(x, 4, 1, HEAD - STRIP - 4, "line");
      const label = axisTime(time, step, this.#outline.unit);
      if (x + 4 + this.#context.measureText(label).width <= viewport.width) this.#write(label, x + 4, 11, "muted");
    }
  }

  #drawCursorAndRuler() {
    const height = this.#canvas.clientHeight;
    const [at] = numbers("at");
    if (at !== undefined && this.#scene.selection.row >= 0) this.#box(this.#nearX(at), 14, 1, height, "mark");
    const [from, to] = numbers("ruler");
    if (to === undefined) return;
    const [left, right] = [from, to].map((time) => this.#nearX(time));
    if (right < 0 || left > this.#viewport.width) return;
    this.#box(left, 0, right - left, height, "measure");
    for (const x of [left, right]) this.#box(x, 0, 1, height, "accent");
    const label = `${to > from ? "" : "at "}${duration(to - from || from, this.#outline.unit)}`;
    const width = this.#context.measureText(label).width + 12;
    const x = Math.min(Math.max((left + right - width) / 2, 0), this.#viewport.width - width);
    this.#box(x, 2, width, 17, "accent");
    this.#write(label, x + 6, 11, "on-solid");
  }

  /** A time's pixel, but never far outside the view. @param {number} time */
  #nearX(time) {
    return Math.round(Math.min(Math.max(this.#viewport.x(time), -4), this.#viewport.width + 4));
  }

  /** Draws with the origin at a point, and only to the right of it and below.
   * @param {number} x @param {number} y @param {() => void} draw */
  #clipped(x, y, draw) {
    const context = this.#context;
    context.save();
    context.translate(x, y);
    context.beginPath();
    context.rect(0, 0, x ? this.#viewport.width : this.#canvas.clientWidth, this.#canvas.clientHeight);
    context.clip();
    draw();
    context.restore();
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} name of a colour */
  #box(x, y, width, height, name) {
    this.#context.fillStyle = color(name).css;
    this.#context.fillRect(x, y, width, height);
  }

  /** @param {string} words @param {number} x @param {number} y @param {string} name of a colour */
  #write(words, x, y, name) {
    this.#context.fillStyle = color(name).css;
    this.#context.fillText(words, x, y);
  }
}
