// A list of any length, of which only the rows in view exist as elements.

import { h } from "./dom.js";

export const ROW_HEIGHT = 18;
const SPARE_ROWS = 6;

export class List {
  count = 0;
  /** Where the arrow keys step from, or -1. */
  current = -1;
  /** Called when other rows have come into view. */
  onScroll = () => {};

  #content = h("div", "rows");
  #makeRow;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** A row that is to be revealed once the list has a size. */
  #pending = -1;

  /** @param {string} label @param {(index: number) => HTMLElement} makeRow @param {(index: number, byKey: boolean) => void} choose */
  constructor(label, makeRow, choose) {
    this.#makeRow = makeRow;
    this.element = h("div", { className: "list", tabIndex: 0, role: "listbox", ariaLabel: label }, this.#content);
    this.element.onscroll = () => this.#render();
    this.#content.onclick = (event) => {
      const row = event.target instanceof Element && event.target.closest("[aria-posinset]");
      // A drag over text is for copying it.
      if (row && getSelection()?.isCollapsed) choose(Number(row.ariaPosInSet) - 1, false);
    };
    this.element.onkeydown = (event) => {
      const page = Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1;
      const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: this.count, Home: -this.count };
      if (!Object.hasOwn(steps, event.key) || this.count === 0) return;
      event.preventDefault();
      const from = this.current < 0 ? this.first - 1 : this.current;
      choose(Math.min(Math.max(from + steps[/** @type {keyof typeof steps} */ (event.key)], 0), this.count - 1), true);
    };
    new ResizeObserver(() => {
      if (this.#pending >= 0) this.reveal(this.#pending);
      this.#render();
    }).observe(this.element);
  }

  /** The first row in view. */
  get first() {
    return Math.floor(this.element.scrollTop / ROW_HEIGHT);
  }

  get last() {
    return Math.min(Math.floor((this.element.scrollTop + this.element.clientHeight) / ROW_HEIGHT), this.count - 1);
  }

  /** Makes the rows in view anew. @param {number} count */
  refresh(count = this.count) {
    this.count = count;
    this.#content.style.height = `${count * ROW_HEIGHT}px`;
    this.#content.replaceChildren();
    this.#shown.clear();
    this.#render();
  }

  /** Scrolls a row into view: by a little if it is near, else to the middle. @param {number} index */
  reveal(index) {
    const { scrollTop, clientHeight } = this.element;
    this.#pending = clientHeight ? -1 : index;
    const top = index * ROW_HEIGHT;
    const margin = Math.min(2 * ROW_HEIGHT, clientHeight / 4);
    const nearest = Math.min(Math.max(scrollTop, top + ROW_HEIGHT + margin - clientHeight), top - margin);
    this.element.scrollTop = Math.abs(nearest - scrollTop) <= 3 * ROW_HEIGHT ? nearest : top - clientHeight / 2;
  }

  #render() {
    const first = Math.max(this.first - SPARE_ROWS, 0);
    const last = Math.min(this.last + SPARE_ROWS, this.count - 1);
    for (const [index, row] of this.#shown) {
      if (index >= first && index <= last) continue;
      row.remove();
      this.#shown.delete(index);
    }
    // From the end, so that the elements stand in order for a screen reader and for copying.
    for (let index = last; index >= first; index--) {
      if (!this.#shown.has(index)) this.#add(index);
    }
    this.element.ariaActiveDescendantElement = this.#shown.get(this.current) ?? null;
    this.onScroll();
  }

  /** @param {number} index */
  #add(index) {
    const row = Object.assign(this.#makeRow(index), {
      role: "option",
      ariaPosInSet: String(index + 1),
      ariaSetSize: String(this.count),
      ariaSelected: String(index === this.current),
    });
    row.classList.add("row");
    row.style.top = `${index * ROW_HEIGHT}px`;
    this.#content.insertBefore(row, this.#shown.get(index + 1) ?? null);
    this.#shown.set(index, row);
  }
}
