// The timeline as a control: the pointer, the keys, and following the selection.

import { selectLabel } from "../code/flame.js";
import { select } from "../selection.js";
import { numbers, set, text, watch } from "../state.js";
import { button, drag, h, oncePerFrame } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { bind, mention } from "../ui/keys.js";
import { onThemeChange } from "../ui/palette.js";
import { hideTooltip, showTooltip } from "../ui/tooltip.js";
import { HEAD, STRIP, TimelineCanvas } from "./canvas.js";
import { bottom, layOut } from "./layout.js";
import { probe } from "./probe.js";
import { Tiles } from "./tiles.js";
import { Viewport } from "./viewport.js";

const KEY_ZOOM = 1.6;
const WHEEL_ZOOM = 1.003;
const WHEEL_LINE = 32;
/** A press that moves less is a click. */
const LEAST_DRAG = 4;
const REACH = 3;
/** Zooming to an instruction leaves about this much around it. */
const CLOSE_UP = 240;

export class TimelineView {
  #scene;
  #outline;
  #tab = "";
  /** @type {Band[]} */
  #bands = [];
  /** @type {Set<number>} */
  #folded = new Set();
  #redraw = oncePerFrame(() => this.#draw());
  #spacer = h("div", "");
  #scroller = h("div", { className: "scroller", tabIndex: 0, ariaLabel: "Tracks" }, this.#spacer);
  #status = h("output", "muted");
  #viewport;
  #tiles;
  #canvas;
  /** The run that the view last moved to, so that it does not jump back after a pan. */
  #followed = "";

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#outline = scene.overview.timeline;
    this.#viewport = new Viewport(this.#outline, this.#redraw);
    this.#tiles = new Tiles(scene.path, this.#outline, this.#redraw);
    const canvas = h("canvas", "");
    this.#canvas = new TimelineCanvas(canvas, scene, this.#viewport, this.#tiles);
    this.element = h("div", { className: "tracks", ariaBusy: "true" }, canvas, this.#scroller);
    this.#scroller.style.top = `${HEAD}px`;
    this.tools = h(
      "div",
      "tools",
      this.#status,
      button("−", "Zoom out (s)", () => this.#zoom(KEY_ZOOM)),
      button("+", "Zoom in (w)", () => this.#zoom(1 / KEY_ZOOM)),
      button("Selection", "Zoom to the selection (z)", () => this.#zoomToSelection()),
      button("All", "Show all (0)", () => this.#viewport.showAll()),
    );
    this.#listen();
    this.#bindKeys();
    if (text("view")) this.#followed = `${text("wave")} ${text("at")}`;
  }

  /** @param {string} tab */
  show(tab) {
    this.#tab = tab;
    this.#layOut();
    this.#scroller.scrollTop = 0;
    this.#revealLane();
  }

  /** Shows what the ruler measures, or else the selected run, or else the selected wave. */
  #zoomToSelection() {
    const { page, record } = this.#scene.selection;
    const [from, to] = numbers("ruler");
    if (to !== undefined) this.#zoomTo(from, to, 0);
    else if (page && record < 0) this.#zoomTo(page.begin, page.end, 0);
    else if (text("at"))
      this.#zoomTo(numbers("at")[0], numbers("at")[0] + (page?.records.duration[record] ?? 0), CLOSE_UP);
    this.#revealLane();
  }

  #listen() {
    new ResizeObserver(() => this.#layOut()).observe(this.element);
    this.#scroller.onscroll = this.#redraw;
    onThemeChange(this.#redraw);
    watch(["ruler"], this.#redraw);
    this.#scene.selection.onChange(() => this.#follow());
    this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.element.onpointerdown = (event) => this.#press(event);
    this.element.onpointermove = (event) => showTooltip(event, event.buttons ? [] : this.#probe(event).lines);
    this.element.onpointerleave = hideTooltip;
    this.element.oncontextmenu = (event) => event.preventDefault();
    this.element.ondblclick = (event) => {
      const { extent } = this.#probe(event);
      if (extent) this.#zoomTo(...extent, this.#outline.unit === "cycles" ? CLOSE_UP : 0);
      else if (this.#point(event).x >= 0) this.#viewport.zoom(1 / 8, this.#point(event).time);
    };
  }

  #bindKeys() {
    const pan = (/** @type {number} */ share) => () => this.#viewport.pan(share * this.#viewport.width);
    bind("Timeline", "Zoom in, out", { w: () => this.#zoom(1 / KEY_ZOOM), s: () => this.#zoom(KEY_ZOOM) });
    bind("Timeline", "Pan left, right", { a: pan(-0.15), d: pan(0.15) });
    bind("Timeline", "Zoom to the ruler or the selection", { z: () => this.#zoomToSelection() });
    bind("Timeline", "Show all", { 0: () => this.#viewport.showAll() });
    bind("Timeline", "Measure from the selected run to the next one selected", { r: () => this.#measureByKey() });
    mention("Timeline", "Zoom; over the names, scroll", "wheel");
    mention("Timeline", "Pan", "drag");
    mention("Timeline", "Measure; also on the axis, or with the right button", "shift-drag");
  }

  /** The first press sets both ends of the ruler, and a later one moves the second end. */
  #measureByKey() {
    const [at] = numbers("at");
    const [from, to] = numbers("ruler");
    if (at !== undefined) this.#measure(from !== undefined && from === to ? from : at, at);
  }

  /** @param {number} one @param {number} other */
  #measure(one, other) {
    const ends = [one, other].map((time) => Math.max(Math.round(time), 0)).sort((a, b) => a - b);
    set({ ruler: ends.join("-") });
  }

  /** Keeps the selected run where it is, if it is in view. @param {number} factor */
  #zoom(factor) {
    const viewport = this.#viewport;
    const [at = -1] = numbers("at");
    viewport.zoom(factor, viewport.contains(at) ? at : (viewport.from + viewport.to) / 2);
  }

  /** @param {number} from @param {number} to @param {number} leastMargin */
  #zoomTo(from, to, leastMargin) {
    const margin = Math.max((to - from) / 8, leastMargin, 8);
    this.#viewport.show(from - margin, to + margin);
  }

  #follow() {
    this.#redraw();
    const { page, record } = this.#scene.selection;
    const run = `${text("wave")} ${text("at")}`;
    const time = record < 0 ? page?.begin : page?.records.time[record];
    if (time === undefined || run === this.#followed || (record >= 0 && String(time) !== text("at"))) return;
    this.#followed = run;
    const end = record < 0 ? (page?.end ?? time) : time + (page?.records.duration[record] ?? 0);
    if (end < this.#viewport.from || time > this.#viewport.to) this.#viewport.centre(time);
    this.#revealLane();
  }

  #revealLane() {
    const lane = this.#bands.find((band) => this.#canvas.placeOf(band) === this.#scene.selection.page?.place);
    const { scrollTop, clientHeight } = this.#scroller;
    if (lane && (lane.top < scrollTop || lane.top + lane.height > scrollTop + clientHeight)) {
      this.#scroller.scrollTop = lane.top - clientHeight / 2;
    }
  }

  #layOut() {
    this.#bands = layOut(this.#outline, this.#tab, this.#folded, this.element.clientHeight - HEAD);
    this.#spacer.style.height = `${bottom(this.#bands)}px`;
    this.#canvas.fitGutter(this.#bands);
    this.element.dataset.gutter = String(this.#canvas.gutter);
    this.element.ariaBusy = "true";
    this.#redraw();
  }

  #draw() {
    const { scrollTop, clientHeight, clientWidth } = this.#scroller;
    const top = Math.round(scrollTop);
    const shown = this.#bands
      .filter((band) => band.top + band.height > top && band.top < top + clientHeight)
      .map((band) => ({ ...band, top: band.top - top }));
    this.#canvas.draw(shown, this.#folded, clientWidth);
    this.element.ariaBusy = String(this.#tiles.waiting);
    const span = duration(Math.round(this.#viewport.to - this.#viewport.from), this.#outline.unit);
    this.#status.value = this.#tiles.lacking ? `${span}; this file has no finer detail` : span;
  }

  /** Where the pointer is, with `x` from the left of the plot. @param {MouseEvent} event */
  #point(event) {
    const box = this.element.getBoundingClientRect();
    const x = event.clientX - box.left - this.#canvas.gutter;
    const y = event.clientY - box.top;
    const down = y - HEAD + this.#scroller.scrollTop;
    const band = y < HEAD ? undefined : this.#bands.find((each) => down >= each.top && down < each.top + each.height);
    return { x, y, band, time: this.#viewport.time(x) };
  }

  /** @param {MouseEvent} event @returns {import("./probe.js").Probe} */
  #probe(event) {
    const { x, band, time } = this.#point(event);
    const piece = band && this.#canvas.pieces.get(band.group)?.find((each) => time >= each.from && time < each.to);
    if (!band || !piece || band.index < 0 || x < 0) return { lines: [] };
    const reach = REACH * this.#viewport.ticksPerPixel;
    return probe(this.#scene, this.#outline.groups[band.group], band.index, piece, time, reach);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { x, time } = this.#point(event);
    if (x < 0 && !event.ctrlKey) return;
    event.preventDefault();
    hideTooltip();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.#viewport.pan(event.deltaX * unit);
    else if (event.shiftKey) this.#viewport.pan(event.deltaY * unit);
    else this.#viewport.zoom(WHEEL_ZOOM ** (event.deltaY * unit), time);
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const { x, y, time } = this.#point(press);
    const viewport = this.#viewport;
    if (x >= viewport.width) return;
    this.#scroller.focus({ preventScroll: true, focusVisible: false });
    if (y < STRIP) {
      const { begin, end } = this.#outline;
      const jump = (/** @type {PointerEvent} */ event) =>
        viewport.centre(begin + ((end - begin) * this.#point(event).x) / viewport.width);
      jump(press);
      drag(press, jump);
      return;
    }
    const measures = y < HEAD || press.shiftKey || press.button === 2;
    let last = press;
    const move = (/** @type {PointerEvent} */ event) => {
      if (last === press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < LEAST_DRAG)
        return;
      if (measures) this.#measure(time, this.#point(event).time);
      else viewport.pan(last.clientX - event.clientX);
      if (!measures) this.#scroller.scrollTop += last.clientY - event.clientY;
      last = event;
    };
    drag(press, move, () => {
      if (last === press && measures) set({ ruler: "" });
      else if (last === press) this.#click(press);
    });
  }

  /** @param {PointerEvent} event */
  async #click(event) {
    const { x, band, time } = this.#point(event);
    if (!band) return;
    if (band.index < 0) {
      if (!this.#folded.delete(band.group)) this.#folded.add(band.group);
      this.#layOut();
      return;
    }
    let found = this.#probe(event);
    const group = this.#outline.groups[band.group];
    if (!found.selects && x >= 0 && ["WAVE", "UNIT"].includes(group.rows[band.index].style)) {
      // A column stands for many instructions, so the one at this very cycle is fetched.
      const piece = await this.#tiles.finest(band.group, time);
      if (piece) found = probe(this.#scene, group, band.index, piece, time, REACH * this.#viewport.ticksPerPixel);
    }
    if (found.selects?.label) await selectLabel(this.#scene, found.selects.label);
    else if (found.selects) select(found.selects);
    else if (text("label")) select({});
  }
}
