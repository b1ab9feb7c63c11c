// Fetches and keeps the windows of a timeline. While one is on its way, a coarser one stands in.

import { available, load } from "../data.js";

export const COLUMNS = 256;
/** Few, so that a quick zoom does not queue up windows that are no longer wanted. */
const MOST_REQUESTS = 3;
const SLICES_KEPT = 12000;

export class Tiles {
  /** Whether the last frame showed a summary where an exported page lacks the detail. */
  lacking = false;

  #path;
  #outline;
  #onArrival;
  /** From the least recently used. @type {Map<string, Tile>} */
  #tiles = new Map();
  #slices = 0;
  /** @type {Set<string>} */
  #requested = new Set();
  /** @type {Set<string>} */
  #wanted = new Set();

  /** @param {string} path @param {Outline} outline @param {() => void} onArrival */
  constructor(path, outline, onArrival) {
    this.#path = `${path}tile/`;
    this.#outline = outline;
    this.#onArrival = onArrival;
  }

  /** Whether the last frame had to do without a window. */
  get waiting() {
    return this.#wanted.size > 0;
  }

  beginFrame() {
    this.#wanted.clear();
    this.lacking = false;
  }

  /** Asks for what the frame lacked. */
  endFrame() {
    for (const key of this.#wanted) {
      if (this.#requested.size < MOST_REQUESTS && !this.#requested.has(key)) this.#fetch(key);
    }
  }

  /**
   * The best at hand for a stretch of time, with columns of one to two pixels.
   * @param {number} group @param {number} from @param {number} to @param {number} ticksPerPixel @returns {Piece[]}
   */
  cover(group, from, to, ticksPerPixel) {
    const level = Math.min(Math.max(Math.ceil(Math.log2(ticksPerPixel)), 0), this.#outline.topLevel);
    const span = COLUMNS * 2 ** level;
    const pieces = [];
    const last = Math.floor(Math.min(to, this.#outline.end) / span);
    for (let index = Math.floor(Math.max(from, this.#outline.begin) / span); index <= last; index++) {
      pieces.push(...this.#best(group, level, index));
    }
    return pieces;
  }

  /** The narrowest window that can be had at a time. @param {number} group @param {number} time */
  async finest(group, time) {
    for (let level = 0; level <= this.#outline.topLevel; level++) {
      const index = Math.floor(time / COLUMNS / 2 ** level);
      const path = `${this.#path}${group}/${level}/${index}`;
      if (available(path)) return piece(await load(path), level, level, index);
    }
    return undefined;
  }

  /** @param {number} group @param {number} level @param {number} index @returns {Piece[]} */
  #best(group, level, index) {
    /** The finest that can be had and is not at hand. */
    let missing = "";
    let found;
    let up = level;
    for (; up <= this.#outline.topLevel; up++) {
      const key = `${group}/${up}/${Math.floor(index / 2 ** (up - level))}`;
      found = this.#use(key);
      if (found) break;
      if (!missing && available(this.#path + key)) missing = key;
    }
    if (found && (found.exact || up === level)) return [piece(found, up, level, index)];
    if (missing) this.#wanted.add(missing);
    else this.lacking = true;
    return this.#halves(group, level, index) || (found ? [piece(found, up, level, index)] : []);
  }

  /** The two finer windows, which are at hand after zooming out. @param {number} group @param {number} level @param {number} index */
  #halves(group, level, index) {
    const halves = [2 * index, 2 * index + 1].flatMap((half) => {
      const tile = this.#use(`${group}/${level - 1}/${half}`);
      return tile ? [piece(tile, level - 1, level - 1, half)] : [];
    });
    return halves.length === 2 && halves;
  }

  /** @param {string} key */
  #use(key) {
    const tile = this.#tiles.get(key);
    if (tile && this.#tiles.delete(key)) this.#tiles.set(key, tile);
    return tile;
  }

  /** A request that fails stays on record, so that it is not made again and again. @param {string} key */
  async #fetch(key) {
    this.#requested.add(key);
    const tile = /** @type {Tile} */ (await load(this.#path + key));
    this.#requested.delete(key);
    this.#wanted.delete(key);
    this.#tiles.set(key, tile);
    this.#slices += tile.slices.length;
    for (const [oldKey, old] of this.#tiles) {
      if (this.#slices <= SLICES_KEPT) break;
      this.#tiles.delete(oldKey);
      this.#slices -= old.slices.length;
    }
    this.#onArrival();
  }
}

/** The part of a tile of `tileLevel` that a window covers.
 * @param {Tile} tile @param {number} tileLevel @param {number} level @param {number} index @returns {Piece} */
function piece(tile, tileLevel, level, index) {
  const columnWidth = 2 ** tileLevel;
  const from = index * COLUMNS * 2 ** level;
  return { tile, start: from - (from % (COLUMNS * columnWidth)), columnWidth, from, to: from + COLUMNS * 2 ** level };
}
