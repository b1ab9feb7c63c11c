// What is selected: a row of the assembly, further marked rows, and one run of that row by one wave.

import { available, load } from "./data.js";
import { fragment, go, numbers, set, text, watch } from "./state.js";

/** The keys that a new selection clears. The wave and the time stay, so that the nearest run is chosen. */
const CLEARED = { row: "", rows: "", line: "", label: "" };
const PAGES_KEPT = 8;

/** A page of a wave. @typedef {WavePage & {number: number, byRow: Map<number, RowCost>}} Page */

/** Selects what a link names. @param {Partial<State>} patch */
export function select(patch) {
  go({ ...CLEARED, ...patch });
}

/** The URL that `select` would lead to. @param {Partial<State>} patch */
export function selectionLink(patch) {
  return fragment({ ...CLEARED, ...patch });
}

/** Writes a set of rows as `3-7.12`. @param {number[]} any */
export function ranges(any) {
  const rows = [...new Set(any)].sort((a, b) => a - b);
  const starts = rows.filter((row, i) => rows[i - 1] !== row - 1);
  const ends = rows.filter((row, i) => rows[i + 1] !== row + 1);
  return starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`)).join(".");
}

/** Whether a row is in a set. @param {string} set such as `3-7.12` @param {number} row */
export function holds(set, row) {
  return set.split(".").some((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return range !== "" && first <= row && row <= last;
  });
}

export class Selection {
  row = -1;
  /** 1 for the selected row and each marked one. */
  marked = new Uint8Array();
  /** The selected wave's page that holds the run. @type {Page | undefined} */
  page;
  /** The run's index among the page's records, or -1. */
  record = -1;
  /** How often the wave has run the row before. */
  iteration = 0;

  #path;
  #lines;
  #waveCounts;
  /** @type {Map<string, Promise<Page>>} */
  #pages = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];
  #version = 0;
  /** Steps wait for the selection before them, so that no key press is lost. */
  #settled = Promise.resolve();

  /** @param {string} path @param {Line[]} lines @param {number[]} waveCounts */
  constructor(path, lines, waveCounts) {
    this.#path = path;
    this.#lines = lines;
    this.#waveCounts = waveCounts;
    const update = () => {
      this.#settled = this.#update();
    };
    watch(["row", "rows", "wave", "at", "line", "label"], update);
    update();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** How often the selected wave ran the selected row. */
  get iterations() {
    return this.page?.byRow.get(this.row)?.cost.hits ?? 0;
  }

  /** Marks some rows, and selects the costliest. @param {number[]} rows @param {Partial<State>} more */
  selectRows(rows, more) {
    const latency = (/** @type {number} */ row) => this.#lines[row].cost.latency;
    const row = rows.reduce((best, each) => (latency(each) > latency(best) ? each : best), rows[0]);
    select({ row: String(row ?? ""), rows: ranges(rows), ...more });
  }

  /** Goes to another run of the selected row by the same wave. @param {(now: number) => number} choose */
  stepIteration(choose) {
    this.#whenSettled(async (page) => {
      const wanted = Math.min(Math.max(choose(this.iteration), 0), this.iterations - 1);
      const time = await this.#timeOfRun(text("wave"), page, this.row, wanted);
      if (time !== undefined) set({ at: String(time) });
    });
  }

  /** Goes to the instruction that the wave ran next or before. @param {1 | -1} step */
  stepRecord(step) {
    this.#whenSettled(async (page) => {
      const index = this.record + step;
      const inside = index >= 0 && index < page.records.row.length;
      const beyond = page.pageStarts[page.number + step] !== undefined;
      const records = inside ? page.records : beyond && (await this.#page(text("wave"), page.number + step))?.records;
      if (!records) return;
      const at = inside ? index : step > 0 ? 0 : records.row.length - 1;
      set({ row: String(records.row[at]), at: String(records.time[at]), line: "" });
    });
  }

  /** Goes to the next or the previous wave, on through the traces. @param {1 | -1} step */
  stepWave(step) {
    let [trace = 0, wave = -step] = numbers("wave");
    for (wave += step; wave < 0 || wave >= this.#waveCounts[trace]; ) {
      trace += step;
      if (this.#waveCounts[trace] === undefined) return;
      wave = step > 0 ? 0 : this.#waveCounts[trace] - 1;
    }
    const iteration = this.iteration;
    this.#settled = this.#page(`${trace}.${wave}`, 0).then(async (page) => {
      if (!page) return;
      const runs = page.byRow.get(this.row)?.cost.hits ?? 0;
      const time = await this.#timeOfRun(`${trace}.${wave}`, page, this.row, Math.min(iteration, runs - 1));
      set({ wave: `${trace}.${wave}`, at: String(time ?? ""), row: runs ? text("row") : "" });
    });
  }

  /** The records of the selected run's pass through the code: from one backward jump to the next. */
  pass() {
    /** @type {Map<number, Cost>} */
    const costs = new Map();
    if (!this.page || this.record < 0) return costs;
    const { row, duration, stall } = this.page.records;
    let at = this.record;
    while (row[at - 1] < row[at]) at--;
    do costs.set(row[at], { hits: 1, latency: duration[at], stall: stall[at], idle: Number.NaN });
    while (row[at] < row[++at]);
    return costs;
  }

  /** @param {(page: Page) => Promise<void>} step */
  async #whenSettled(step) {
    for (let awaited; awaited !== this.#settled; await awaited) awaited = this.#settled;
    if (this.page && this.record >= 0) this.#settled = step(this.page);
  }

  async #update() {
    const version = ++this.#version;
    const [row = -1] = numbers("row");
    this.row = row < this.#lines.length ? row : -1;
    this.#mark();
    this.#tell();
    const found = await this.#findRun();
    if (version !== this.#version) return;
    this.page = found?.page;
    this.record = found?.record ?? -1;
    if (found && found.record >= 0) {
      const { page, record, wave } = found;
      const before = page.records.row.slice(0, record).filter((each) => each === this.row).length;
      this.iteration = (page.byRow.get(this.row)?.earlierHits ?? 0) + before;
      set({ wave, at: String(page.records.time[record]) });
    }
    this.#tell();
  }

  #mark() {
    this.marked = new Uint8Array(this.#lines.length);
    for (const range of numbers("rows").length ? text("rows").split(".") : []) {
      const [first, last = first] = range.split("-").map(Number);
      this.marked.fill(1, first, last + 1);
    }
    if (this.row >= 0) this.marked[this.row] = 1;
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  /** The run of the selected row that is nearest to the selected time, in the selected wave if that ran it. */
  async #findRun() {
    const row = this.row;
    let wave = text("wave");
    let page = await this.#page(wave, 0);
    const other = this.#lines[row]?.wave;
    // A wave that an exported page lacks stays selected, since the timeline can still show it.
    if (other && (page ? !page.byRow.has(row) : !(wave && text("at")))) {
      wave = other;
      page = await this.#page(wave, 0);
    }
    if (!page) return undefined;
    const cost = page.byRow.get(row);
    if (!cost) return { wave, page, record: -1 };
    const [time = page.begin] = numbers("at");
    const near = await this.#pageAt(wave, page, time);
    if (near?.records.row.includes(row)) return { wave, page: near, record: nearest(near.records, row, time) };
    const next = Math.min(near?.byRow.get(row)?.earlierHits ?? 0, cost.cost.hits - 1);
    const then = await this.#timeOfRun(wave, page, row, next);
    const far = then === undefined ? undefined : await this.#pageAt(wave, page, then);
    return far && { wave, page: far, record: nearest(far.records, row, time) };
  }

  /**
   * Searches the wave's pages for a run of a row, starting with the page at hand.
   * @param {string} wave @param {Page} start @param {number} row @param {number} iteration
   */
  async #timeOfRun(wave, start, row, iteration) {
    let low = 0;
    let high = start.pageStarts.length - 1;
    for (let number = start.number; low <= high; number = (low + high) >> 1) {
      const page = await this.#page(wave, number);
      const earlier = page?.byRow.get(row)?.earlierHits;
      if (!page || earlier === undefined) break;
      const times = page.records.time.filter((_, i) => page.records.row[i] === row);
      if (iteration < earlier) high = number - 1;
      else if (iteration >= earlier + times.length) low = number + 1;
      else return times[iteration - earlier];
    }
    return undefined;
  }

  /** @param {string} wave @param {Page} any @param {number} time */
  #pageAt(wave, any, time) {
    return this.#page(
      wave,
      Math.max(
        any.pageStarts.findLastIndex((start) => start <= time),
        0,
      ),
    );
  }

  /** @param {string} wave @param {number} number @returns {Promise<Page | undefined>} */
  async #page(wave, number) {
    const [trace, index] = wave.split(".").map(Number);
    const path = `${this.#path}wave/${trace}/${index}/${number}`;
    if (!(index < this.#waveCounts[trace]) || !available(path)) return undefined;
    const page =
      this.#pages.get(path) ??
      load(path).then((/** @type {WavePage} */ loaded) => ({
        ...loaded,
        number,
        byRow: new Map(loaded.costs.map((cost) => [cost.row, cost])),
      }));
    this.#pages.delete(path);
    this.#pages.set(path, page);
    for (const old of [...this.#pages.keys()].slice(0, -PAGES_KEPT)) this.#pages.delete(old);
    return page;
  }
}

/** @param {Instructions} records @param {number} row @param {number} time */
function nearest(records, row, time) {
  let best = -1;
  for (let i = records.row.indexOf(row); i >= 0; i = records.row.indexOf(row, i + 1)) {
    if (best < 0 || Math.abs(records.time[i] - time) < Math.abs(records.time[best] - time)) best = i;
  }
  return best;
}
