// The listing with its costs.

import { select } from "../selection.js";
import { set, text } from "../state.js";
import { barCell, drag, h } from "../ui/dom.js";
import { compact, grouped, percent } from "../ui/format.js";
import { bind, mention } from "../ui/keys.js";
import { List } from "../ui/list.js";
import { activities, onThemeChange } from "../ui/palette.js";
import { pane, tabs } from "../ui/panes.js";
import { arrowsOf, CostMap, drawGutter } from "./gutter.js";
import { hex, instructionCell } from "./instruction.js";
import { runBar } from "./run.js";
import { Search } from "./search.js";

/** @type {[string, string][]} */
const COSTS = [
  ["", "All waves"],
  ["wave", "Wave"],
  ["iteration", "Iteration"],
];
const COLUMNS = {
  Hits: "How often it ran",
  Latency: "Its cycles, stalls included",
  Stall: "Cycles before it could issue",
  Idle: "Cycles before it in which the wave had nothing under way",
};

export class AssemblyView {
  #scene;
  #list = new List(
    "Instructions",
    (row) => this.#row(row),
    (row, byKey) => this.#choose(row, byKey),
  );
  #search;
  #map;
  /** @type {(row: number) => Cost | undefined} */
  #costOf = () => undefined;
  #mostLatency = 0;
  #markedRows = "";
  #loopsByRow;

  /** @param {Scene} scene */
  constructor(scene) {
    const { assembly, selection } = scene;
    const { rows } = assembly;
    const list = this.#list;
    this.#scene = scene;
    this.#loopsByRow = new Map(assembly.loops.map((loop) => [loop.first, loop]));
    list.count = rows.length;
    const textOf = (/** @type {number} */ row) => `0x${hex(rows[row].address)} ${rows[row].text}`;
    this.#search = new Search(
      list,
      textOf,
      (row) => this.#choose(row, true),
      () => this.#update(),
    );

    const gutter = h("canvas", "gutter");
    const map = h("canvas", { className: "map", title: "Latency along the whole listing" });
    const arrows = arrowsOf(assembly.waits);
    this.#map = new CostMap(map, rows);
    list.onScroll = () => {
      drawGutter(gutter, list, assembly, arrows);
      this.#map.draw(list.first, list.last);
    };
    map.onpointerdown = (press) => {
      const jump = (/** @type {PointerEvent} */ event) => this.#choose(this.#map.rowAt(event.offsetY), true);
      jump(press);
      drag(press, jump);
    };
    new ResizeObserver(() => this.#update()).observe(map);
    onThemeChange(list.onScroll);
    selection.onChange(() => this.#update());

    const headings = Object.entries(COLUMNS).map(([name, title]) => h("span", { className: "number", title }, name));
    this.element = pane(
      "Assembly",
      h(
        "header",
        "",
        h("h2", "", "Assembly"),
        tabs("costs", COSTS, () => this.#update()),
        this.#search.element,
      ),
      h("div", "columns row", h("span", "address", "Address"), h("span", "text", "Instruction"), ...headings),
      h("div", "body", list.element, gutter, map),
      runBar(scene),
    );
    mention("Assembly", "Move the selection, in any list", "↑ ↓");
    bind("Assembly", "Costs of all waves, the wave or the iteration", {
      c: () => set({ costs: COSTS[(COSTS.findIndex(([value]) => value === text("costs")) + 1) % COSTS.length][0] }),
    });
  }

  /** @param {number} row @param {boolean} quietly without an entry in the browser's history */
  #choose(row, quietly) {
    if (quietly) set({ row: String(row), line: "" });
    else select({ row: String(row) });
  }

  #update() {
    const { assembly, selection } = this.#scene;
    const list = this.#list;
    const pass = text("costs") === "iteration" ? selection.pass() : undefined;
    if (pass) this.#costOf = (row) => pass.get(row);
    else if (text("costs") === "wave") this.#costOf = (row) => selection.page?.byRow.get(row)?.cost;
    else this.#costOf = (row) => assembly.rows[row].cost;
    // A wave's draining is no hotspot, and would dwarf those that are.
    const draining = activities.indexOf("draining");
    const latencyOf = (/** @type {number} */ row) =>
      assembly.rows[row].activity === draining ? 0 : (this.#costOf(row)?.latency ?? 0);
    const opening = this.#mostLatency === 0;
    this.#mostLatency = assembly.rows.reduce((most, _, row) => Math.max(most, latencyOf(row)), 1);
    this.#map.rebin(latencyOf, (row) => selection.marked[row] === 1 || this.#search.matches.has(row));
    const moved = list.current !== selection.row;
    list.current = selection.row;
    list.refresh();
    if (moved && selection.row >= 0) list.reveal(selection.row);
    else if (selection.row < 0 && text("rows") !== this.#markedRows && text("rows"))
      list.reveal(selection.marked.indexOf(1));
    else if (opening) list.reveal(assembly.rows.findIndex((_, row) => latencyOf(row) === this.#mostLatency));
    this.#markedRows = text("rows");
  }

  /** @param {number} index */
  #row(index) {
    const { assembly, selection, overview } = this.#scene;
    const line = assembly.rows[index];
    if (line.activity < 0) return h("div", { className: "heading", title: line.text }, h("span", "text", line.text));
    const cost = this.#costOf(index);
    const loop = this.#loopsByRow.get(index);
    const latency = barCell(compact(cost?.latency ?? 0), (cost?.latency ?? 0) / this.#mostLatency);
    if (cost?.hits) {
      const share = cost === line.cost ? `, ${percent(cost.latency, overview.cycles)} of all` : "";
      latency.title = `${grouped(cost.latency)} cycles${share}; ${grouped(Math.round(cost.latency / cost.hits))} a hit`;
    }
    const row = h(
      "div",
      "",
      h("span", "address", hex(line.address)),
      instructionCell(line.text, line.activity, !!loop && h("em", { title: loop.summary }, `↻ ${loop.summary}`)),
      h("span", "number", compact(cost?.hits ?? 0)),
      latency,
      h("span", "number", compact(cost?.stall ?? 0)),
      h("span", "number", compact(cost?.idle ?? 0)),
    );
    row.classList.toggle("cold", !cost?.hits);
    row.classList.toggle("marked", selection.marked[index] === 1);
    row.classList.toggle("match", this.#search.matches.has(index));
    return row;
  }
}
