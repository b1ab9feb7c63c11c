// Flame graphs, with the root at the top.

import { load } from "../data.js";
import { ranges, select } from "../selection.js";
import { text } from "../state.js";
import { fill, h, styled } from "../ui/dom.js";
import { counted, percent } from "../ui/format.js";
import { activities, hueOf } from "../ui/palette.js";
import { tabs } from "../ui/panes.js";

/** Narrower frames are left out until a zoom widens them. */
const LEAST_SHARE = 0.001;
/** @type {Record<string, string>} */
const KINDS = { time: "Time in regions", instructions: "Latency by region", source: "Latency by source" };

export class FlameView {
  element = h("div", "flame");

  #scene;
  #labels;
  #kind = "";
  /** From the root to the frame that fills the width. @type {FlameFrame[]} */
  #path = [];
  /** @type {Map<FlameFrame, HTMLElement>} */
  #drawn = new Map();

  /** @param {Scene} scene @param {string[]} kinds */
  constructor(scene, kinds) {
    this.#scene = scene;
    this.#labels = new Set(scene.overview.timeline.groups.flatMap((group) => group.labels));
    const choices = tabs(
      "flame",
      kinds.map((kind) => [kind, KINDS[kind]]),
      (kind) => this.#show(kind),
    );
    this.tools = h("div", "tools", h("span", "muted", "A second click zooms"), choices);
    scene.selection.onChange(() => this.#follow());
  }

  /** @param {string} kind */
  async #show(kind) {
    this.#kind = kind;
    const root = /** @type {FlameFrame} */ (await load(`${this.#scene.path}flame/${kind}`));
    if (kind === this.#kind) this.#zoom([root]);
  }

  /** @param {FlameFrame[]} path */
  #zoom(path) {
    const focused = this.element.contains(document.activeElement);
    const top = path[path.length - 1];
    this.#path = path;
    this.#drawn.clear();
    for (let depth = 1; depth < path.length; depth++) this.#place(path.slice(0, depth), 0, 1);
    this.#placeAll(path, 0, top.cycles);
    fill(this.element, ...this.#drawn.values());
    if (focused) this.#drawn.get(top)?.focus();
    this.#follow();
  }

  /** @param {FlameFrame[]} path @param {number} start in cycles @param {number} whole the cycles of the full width */
  #placeAll(path, start, whole) {
    const frame = path[path.length - 1];
    if (!(frame.cycles / whole >= LEAST_SHARE)) return;
    this.#place(path, start / whole, frame.cycles / whole);
    let left = start;
    for (const child of frame.children) {
      this.#placeAll([...path, child], left, whole);
      left += child.cycles;
    }
  }

  /** @param {FlameFrame[]} path @param {number} left @param {number} width */
  #place(path, left, width) {
    const frame = path[path.length - 1];
    // Latency is a share of the same whole as in the other views, which includes idle cycles.
    const share = percent(frame.cycles, this.#kind === "time" ? path[0].cycles : this.#scene.overview.cycles);
    const title = `${frame.name}\n${counted(frame.cycles, "cycle")}, ${share} of all cycles`;
    // A narrow frame gives up its share first, and its line number last.
    const [name, line = ""] = frame.name.split(/(?=:\d+$)/);
    const label = h("span", "name", h("span", "text", name), line);
    const element = h("button", { type: "button", title }, label, h("span", "share", ` ${share}`));
    element.onclick = () => this.#choose(path, element);
    const activity = activities[this.#scene.assembly.rows[frame.rows[0]]?.activity];
    const plain = `var(--${this.#isRegion(path) ? hueOf(frame.name) : "cost-soft"})`;
    const hue = activity ? `color-mix(in srgb, var(--${activity}) 55%, var(--panel))` : plain;
    this.#drawn.set(frame, styled(element, { left, width, depth: path.length - 1, color: hue }));
  }

  /** @param {FlameFrame[]} path @param {HTMLElement} element */
  #choose(path, element) {
    const frame = path[path.length - 1];
    if (element.ariaPressed === "true" || path.length < this.#path.length) {
      this.#zoom(path);
      return;
    }
    if (this.#isRegion(path)) selectLabel(this.#scene, frame.name);
    else this.#scene.selection.selectRows(rowsOf(frame), {});
    for (const other of this.#drawn.values()) other.ariaPressed = String(other === element);
  }

  /** The first two levels are the root and the kernels. @param {FlameFrame[]} path */
  #isRegion(path) {
    return path.length > 2 && this.#labels.has(path[path.length - 1].name);
  }

  /** Underlines the frames that hold the selected row, or that are the selected region. */
  #follow() {
    const { row } = this.#scene.selection;
    /** @type {(frame: FlameFrame) => boolean} */
    const visit = (frame) => {
      const holds = frame.children.map(visit).includes(true) || frame.rows.includes(row);
      this.#drawn.get(frame)?.classList.toggle("marked", holds || frame.name === text("label"));
      return holds;
    };
    if (this.#path.length) visit(this.#path[0]);
  }
}

/** Selects a span's name and, if it is a region's, marks the instructions that ran in it.
 * @param {Scene} scene @param {string} label */
export async function selectLabel(scene, label) {
  /** @type {(frame: FlameFrame) => number[]} */
  const inside = (frame) => (frame.name === label ? rowsOf(frame) : frame.children.flatMap(inside));
  const marked = scene.overview.documents.includes("flame/instructions");
  const kernels = marked ? /** @type {FlameFrame} */ (await load(`${scene.path}flame/instructions`)).children : [];
  select({ label, rows: ranges(kernels.flatMap((kernel) => kernel.children.flatMap(inside))) });
}

/** @param {FlameFrame} frame @returns {number[]} */
function rowsOf(frame) {
  return [...frame.rows, ...frame.children.flatMap(rowsOf)];
}
