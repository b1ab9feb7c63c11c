// Where each row of a timeline stands.

const HEADING = 20;
const SECTION_GAP = 4;

/** The least and the greatest height of a row. Rows grow to fill the pane. */
const HEIGHTS = {
  WAVE: [12, 34],
  UNIT: [13, 26],
  STACK: [56, 140],
  SPAN: [14, 30],
  THIN: [4, 14],
  PLOT: [40, 110],
  HEAT: [11, 16],
};

/**
 * @param {Outline} outline @param {string} tab @param {Set<number>} folded groups that show only their heading
 * @param {number} room in pixels @returns {Band[]}
 */
export function layOut(outline, tab, folded, room) {
  const least = bottom(stack(outline, tab, folded, 0));
  const most = bottom(stack(outline, tab, folded, 1));
  return stack(outline, tab, folded, Math.min(Math.max((room - least) / (most - least || 1), 0), 1));
}

/** @param {Band[]} bands */
export function bottom(bands) {
  const last = bands.at(-1);
  return last ? last.top + last.height + SECTION_GAP : 0;
}

/** @param {Outline} outline @param {string} tab @param {Set<number>} folded @param {number} growth from 0 to 1 */
function stack(outline, tab, folded, growth) {
  /** @type {Band[]} */
  const bands = [];
  let top = 0;
  for (const [group, { rows, tab: own }] of outline.groups.entries()) {
    if (own.toLowerCase() !== tab) continue;
    bands.push({ group, index: -1, top, height: HEADING });
    top += HEADING;
    for (const [index, row] of folded.has(group) ? [] : rows.entries()) {
      if (row.section !== rows[index - 1]?.section || row.style === "PLOT") top += SECTION_GAP;
      const [least, most] = HEIGHTS[row.style];
      const height = Math.floor(least + (most - least) * growth);
      bands.push({ group, index, top, height });
      top += height;
    }
    if (!folded.has(group)) top += SECTION_GAP;
  }
  return bands;
}
