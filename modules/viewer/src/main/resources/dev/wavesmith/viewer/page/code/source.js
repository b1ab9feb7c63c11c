// A source file with its lines' costs, under the calls that the selected instruction was inlined through.

import { load } from "../data.js";
import { numbers, set } from "../state.js";
import { barCell, fill, h, prose, styled } from "../ui/dom.js";
import { fileName, grouped, percent } from "../ui/format.js";
import { bind } from "../ui/keys.js";
import { List } from "../ui/list.js";

/** Comments, strings and numbers, as far as C-like languages, Python and MLIR agree on them. */
const TOKEN = /(\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\* .*|#\s.*)|("(?:\\.|[^"\\])*"|\b\d[\w.]*)/g;
const LONGEST_LINE = 400;

export class SourceView {
  #scene;
  #list = new List(
    "Source lines",
    (index) => this.#row(index),
    (index) => this.#choose(this.#numbers[index]),
  );
  #picker = h("select", { ariaLabel: "Source file", onchange: () => this.#open(this.#picker.selectedIndex, 0) });
  #frames = h("nav", { className: "frames", ariaLabel: "Inline frames" });
  #notice = h("p", "notice");
  #file = -1;
  /** @type {string[]} */
  #lines = [];
  /** The number of each line that is listed. @type {number[]} */
  #numbers = [];
  /** @type {Map<number, LineCost>} */
  #costs = new Map();
  #mostLatency = 1;
  /** @type {Promise<unknown>} */
  #opening = Promise.resolve();

  /** @param {Scene} scene */
  constructor(scene) {
    const { files } = scene.assembly;
    this.#scene = scene;
    fill(this.#picker, ...files.map((file) => h("option", { title: file.path }, fileName(file.path))));
    this.tools = h("div", "tools", this.#picker);
    this.element = h("div", "source column", this.#notice, h("div", "body", this.#list.element), this.#frames);
    scene.selection.onChange(() => this.#follow());
    bind("Source", "Up to the caller, down to the inlined callee", {
      u: () => this.#climb(1),
      U: () => this.#climb(-1),
    });
    const costliest = files
      .flatMap((file, index) => file.lines.map((line) => ({ index, found: file.found, ...line })))
      .sort((a, b) => Number(b.found) - Number(a.found) || b.own.latency - a.own.latency)[0];
    this.#open(costliest?.index ?? 0, costliest?.line ?? 0);
    this.#follow();
  }

  /** The selected instruction's frames, from the innermost. */
  get #stack() {
    const { assembly, selection } = this.#scene;
    return assembly.stacks[assembly.rows[selection.row]?.stack] ?? [];
  }

  /** The selected line: the one that was chosen, or the innermost whose text is at hand. */
  get #place() {
    const { files } = this.#scene.assembly;
    const [file, line] = numbers("line");
    if (files[file] && line !== undefined) return { file, line };
    const known = this.#stack.filter((frame) => frame.line > 0);
    return known.find((frame) => files[frame.file].found) ?? known.at(0);
  }

  /** @param {Frame} frame */
  #isShown(frame) {
    return frame.file === this.#place?.file && frame.line === this.#place.line;
  }

  /** @param {1 | -1} step */
  #climb(step) {
    const frame = this.#stack[this.#stack.findIndex((each) => this.#isShown(each)) + step];
    if (frame) set({ line: `${frame.file}.${frame.line}` });
  }

  #follow() {
    const { files } = this.#scene.assembly;
    const frames = this.#stack.map((frame, depth) =>
      h(
        "button",
        {
          type: "button",
          title: files[frame.file].path,
          ariaCurrent: String(this.#isShown(frame)),
          onclick: () => set({ line: `${frame.file}.${frame.line}` }),
        },
        h("span", "muted", depth ? "inlined into" : "in"),
        h("span", "text", frame.function),
        h("span", "muted", `${fileName(files[frame.file].path)}:${frame.line}`),
      ),
    );
    fill(this.#frames, ...frames);
    this.#open(this.#place?.file ?? this.#file, this.#place?.line ?? 0);
  }

  /** @param {number} index of the file @param {number} line to reveal, or 0 */
  async #open(index, line) {
    if (index !== this.#file) {
      this.#file = index;
      this.#opening = this.#read(index);
    }
    await this.#opening;
    if (index !== this.#file) return;
    this.#list.current = this.#place?.file === index ? this.#numbers.indexOf(this.#place.line) : -1;
    this.#list.refresh(this.#numbers.length);
    if (line) this.#list.reveal(this.#numbers.indexOf(line));
  }

  /** @param {number} index */
  async #read(index) {
    const file = this.#scene.assembly.files[index];
    const lines = file.found ? /** @type {string[]} */ (await load(`${this.#scene.path}source/${index}`)) : [];
    if (index !== this.#file) return;
    const costs = file.lines.filter((cost) => cost.line > 0);
    const beyond = costs.map((cost) => cost.line).filter((line) => line > lines.length);
    this.#lines = lines;
    this.#numbers = [...lines.map((_, i) => i + 1), ...beyond];
    this.#costs = new Map(costs.map((cost) => [cost.line, cost]));
    this.#mostLatency = costs.reduce((most, cost) => Math.max(most, cost.total.latency), 1);
    const longest = lines.reduce((most, line) => Math.max(most, line.replaceAll("\t", "    ").length), 0);
    styled(this.element, { longest: Math.min(longest, LONGEST_LINE) });
    this.#picker.selectedIndex = index;
    this.#picker.title = file.path;
    if (!file.found)
      fill(this.#notice, ...prose(`The capture has no snapshot of ${file.path}. Name its folder with --source.`));
    else fill(this.#notice, beyond.length > 0 && "This file is shorter than the one that was compiled.");
  }

  /** Selects the instructions that came of a line, inlined calls included. @param {number} line */
  #choose(line) {
    const { assembly, selection } = this.#scene;
    const through = assembly.stacks.map((stack) =>
      stack.some((frame) => frame.file === this.#file && frame.line === line),
    );
    const rows = [...assembly.rows.keys()].filter((row) => through[assembly.rows[row].stack]);
    selection.selectRows(rows, { line: `${this.#file}.${line}` });
  }

  /** @param {number} index */
  #row(index) {
    const number = this.#numbers[index];
    const { own, total } = this.#costs.get(number) ?? {};
    const share = total ? percent(total.latency, this.#scene.overview.cycles) : "";
    const bar = barCell(share, (total?.latency ?? 0) / this.#mostLatency, (own?.latency ?? 0) / this.#mostLatency);
    if (own && total) bar.title = `${grouped(own.latency)} cycles; ${grouped(total.latency)} with inlined calls`;
    const code = h("span", "text", ...highlighted((this.#lines[number - 1] ?? "").slice(0, LONGEST_LINE)));
    const row = h("div", "", bar, h("span", "address", String(number)), code);
    row.classList.toggle(
      "marked",
      this.#stack.some((frame) => frame.file === this.#file && frame.line === number),
    );
    return row;
  }
}

/** @param {string} line */
function highlighted(line) {
  const parts = [];
  let end = 0;
  for (const token of line.matchAll(TOKEN)) {
    parts.push(line.slice(end, token.index), h("span", token[1] ? "comment" : "literal", token[0]));
    end = token.index + token[0].length;
  }
  return [...parts, line.slice(end)];
}
