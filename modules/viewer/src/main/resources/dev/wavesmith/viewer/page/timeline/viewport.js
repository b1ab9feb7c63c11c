// The stretch of time in view.

import { numbers, set, text, watch } from "../state.js";

const LEAST_TICKS = 16;

export class Viewport {
  from = 0;
  to = 1;
  /** In pixels. */
  width = 1;

  #begin;
  #end;

  /** @param {Outline} outline @param {() => void} onChange */
  constructor(outline, onChange) {
    this.#begin = outline.begin;
    this.#end = Math.max(outline.end, outline.begin + LEAST_TICKS);
    this.#read();
    watch(["view"], () => {
      if (text("view") !== this.#text()) this.#read();
      onChange();
    });
    this.onChange = onChange;
  }

  get ticksPerPixel() {
    return (this.to - this.from) / this.width;
  }

  /** @param {number} time */
  x(time) {
    return (time - this.from) / this.ticksPerPixel;
  }

  /** @param {number} x */
  time(x) {
    return this.from + x * this.ticksPerPixel;
  }

  /** @param {number} from @param {number} to */
  show(from, to) {
    this.#clamp(from, to);
    set({ view: this.#text() });
    this.onChange();
  }

  showAll() {
    this.show(this.#begin, this.#end);
  }

  /** @param {number} factor above 1 to zoom out @param {number} fixed the time that stays where it is */
  zoom(factor, fixed) {
    const scale = Math.max(factor, LEAST_TICKS / (this.to - this.from));
    this.show(fixed - (fixed - this.from) * scale, fixed + (this.to - fixed) * scale);
  }

  /** @param {number} pixels */
  pan(pixels) {
    this.show(this.time(pixels), this.time(pixels + this.width));
  }

  /** @param {number} time */
  centre(time) {
    this.pan(this.x(time) - this.width / 2);
  }

  /** @param {number} time */
  contains(time) {
    return time >= this.from && time <= this.to;
  }

  #read() {
    const [from = this.#begin, to = this.#end] = numbers("view");
    this.#clamp(from, to);
  }

  /** @param {number} from @param {number} to */
  #clamp(from, to) {
    const length = Math.min(Math.max(to - from, LEAST_TICKS), this.#end - this.#begin);
    this.from = Math.min(Math.max(from, this.#begin), this.#end - length);
    this.to = this.from + length;
  }

  #text() {
    const whole = this.to - this.from >= this.#end - this.#begin;
    return whole ? "" : `${Math.round(this.from)}-${Math.round(this.to)}`;
  }
}
