// Finds text in a listing.

import { set, text, watch } from "../state.js";
import { h } from "../ui/dom.js";
import { grouped } from "../ui/format.js";
import { bind } from "../ui/keys.js";

export class Search {
  /** The rows that match, ascending. @type {Set<number>} */
  matches = new Set();

  #input = h("input", {
    type: "search",
    placeholder: "Search  /",
    ariaLabel: "Search",
    spellcheck: false,
  });
  #count = h("output", "muted");
  #list;
  #choose;

  /**
   * @param {import("../ui/list.js").List} list @param {(row: number) => string} textOf
   * @param {(row: number) => void} choose @param {() => void} onChange
   */
  constructor(list, textOf, choose, onChange) {
    this.#list = list;
    this.#choose = choose;
    this.element = h("div", "search", this.#count, this.#input);
    const find = () => {
      const wanted = text("search").trim().toLowerCase();
      this.#input.value = text("search");
      this.matches = new Set();
      for (let row = 0; wanted && row < list.count; row++) {
        if (textOf(row).toLowerCase().includes(wanted)) this.matches.add(row);
      }
      this.#count.value = wanted ? `${grouped(this.matches.size)} found` : "";
    };
    find();
    watch(["search"], () => {
      find();
      onChange();
    });
    this.#input.oninput = () => {
      set({ search: this.#input.value });
      const next = this.#next(1, list.first - 1);
      if (next !== undefined) list.reveal(next);
    };
    this.#input.onkeydown = (event) => {
      if (event.key === "Enter") this.#step(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") list.element.focus();
    };
    bind("Search", "Search for text or an address", { "/": () => this.#input.select() });
    bind("Search", "Next, previous match", { n: () => this.#step(1), N: () => this.#step(-1) });
  }

  /** @param {1 | -1} step */
  #step(step) {
    const row = this.#next(step, this.#list.current);
    if (row !== undefined) this.#choose(row);
  }

  /** Goes round at the ends. @param {1 | -1} step @param {number} from */
  #next(step, from) {
    const rows = step > 0 ? [...this.matches] : [...this.matches].reverse();
    return rows.find((row) => (row - from) * step > 0) ?? rows.at(0);
  }
}
