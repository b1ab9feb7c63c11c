// The costliest instructions, lines, functions, classes or regions.

import { load } from "../data.js";
import { holds, select } from "../selection.js";
import { text } from "../state.js";
import { barCell, h, styled } from "../ui/dom.js";
import { capitalised, compact, fileName, grouped, percent } from "../ui/format.js";
import { List } from "../ui/list.js";
import { tabs } from "../ui/panes.js";
import { hex, instructionCell } from "./instruction.js";

export class HotspotsView {
  #scene;
  #by = "";
  /** @type {Ranking} */
  #ranking = { entries: [], more: 0 };
  #list = new List(
    "Hotspots",
    (index) => this.#row(index),
    (index) => {
      const { name, link } = this.#ranking.entries[index];
      select({ ...link.state, label: this.#by === "region" ? name : "" });
    },
  );
  #more = h("p", "notice");
  #heading = h("span", "text");

  /** @param {Scene} scene @param {string[]} groupings */
  constructor(scene, groupings) {
    this.#scene = scene;
    this.tools = h(
      "div",
      "tools",
      tabs(
        "by",
        groupings.map((by) => [by, capitalised(by)]),
        (by) => this.#show(by),
      ),
    );
    const headings = ["Share", "Latency", "Hits", ""].map((name) => h("span", "number", name));
    this.element = h(
      "div",
      "hotspots column",
      h("div", "columns row", ...headings, this.#heading),
      h("div", "body", this.#list.element),
      this.#more,
    );
    scene.selection.onChange(() => this.#follow());
  }

  /** @param {string} by */
  async #show(by) {
    this.#by = by;
    const ranking = /** @type {Ranking} */ (await load(`${this.#scene.path}hotspots/${by}`));
    if (by !== this.#by) return;
    this.#ranking = ranking;
    this.#heading.textContent = capitalised(by);
    styled(this.element, { place: by === "instruction" ? "calc(var(--digits) * 1ch + 6px)" : "0px" });
    this.#more.textContent = ranking.more ? `and ${grouped(ranking.more)} more` : "";
    this.#list.current = -1;
    this.#list.element.scrollTop = 0;
    this.#follow();
  }

  #follow() {
    const { entries } = this.#ranking;
    const { row } = this.#scene.selection;
    const chosen = entries.findIndex(({ link }) => link.state.rows === text("rows") && link.state.row === text("row"));
    const current = chosen >= 0 ? chosen : entries.findIndex(({ link }) => holds(link.state.rows ?? "", row));
    const moved = current !== this.#list.current;
    this.#list.current = current;
    this.#list.refresh(entries.length);
    if (moved && current >= 0) this.#list.reveal(current);
  }

  /** @param {number} index */
  #row(index) {
    const { entries } = this.#ranking;
    const { name, cost, activity, link } = entries[index];
    const { address } = this.#scene.assembly.rows[Number(link.state.row)];
    return h(
      "div",
      "",
      barCell(percent(cost.latency, this.#scene.overview.cycles), cost.latency / entries[0].cost.latency),
      h("span", { className: "number", title: grouped(cost.latency) }, compact(cost.latency)),
      h("span", "number", compact(cost.hits)),
      h("span", "address", this.#by === "instruction" ? hex(address) : ""),
      this.#by === "instruction" || this.#by === "class"
        ? instructionCell(name, activity)
        : h("span", { className: "text", title: name }, this.#by === "line" ? fileName(name) : name),
    );
  }
}
