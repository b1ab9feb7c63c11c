// Two runs side by side, with what changed between them.

import { instructionCell } from "./code/instruction.js";
import { Search } from "./code/search.js";
import { holds, select } from "./selection.js";
import { numbers, restart, set, text, watch } from "./state.js";
import { barCell, fill, h, styled } from "./ui/dom.js";
import { bind } from "./ui/keys.js";
import { link } from "./ui/link.js";
import { List } from "./ui/list.js";
import { pane } from "./ui/panes.js";

/** A row whose change is less than this part of the largest is passed over by the keys. */
const NOTABLE = 0.05;
/** Below this part it gets no colour. */
const FAINT = 0.01;

/** @param {Comparison} comparison @param {string[]} subjects */
export function comparisonPane({ measure, legend, rows }, subjects) {
  const mostValue = rows.reduce((most, row) => Math.max(most, row.before?.value ?? 0, row.after?.value ?? 0), 0);
  const mostChange = rows.reduce((most, row) => Math.max(most, Math.abs(row.change)), 0);
  const choose = (/** @type {number} */ row) => set({ row: String(row) });
  const list = new List(
    "Before and after",
    (index) => {
      const row = pairRow(rows[index], mostValue, mostChange);
      row.classList.toggle("marked", holds(text("rows"), index));
      row.classList.toggle("match", search.matches.has(index));
      return row;
    },
    (index, byKey) => (byKey ? choose(index) : select({ row: String(index) })),
  );
  list.count = rows.length;
  const footer = h("footer", "related");
  const update = () => {
    const [current = -1] = numbers("row");
    const { before, after, note } = rows[current] ?? {};
    const open = (/** @type {Side | undefined} */ side, /** @type {string} */ words) =>
      side && link(side.link.state, "", words);
    fill(
      footer,
      open(before, "Show it before"),
      open(after, "Show it after"),
      note ?? "Select a row to see it in its own run.",
    );
    list.current = current;
    list.refresh();
  };
  const search = new Search(
    list,
    (row) => `${rows[row].before?.text ?? ""} ${rows[row].after?.text ?? ""}`,
    choose,
    update,
  );
  const follow = () => {
    update();
    list.reveal(list.current >= 0 ? list.current : rows.findIndex((row) => Math.abs(row.change) === mostChange));
  };
  watch(["row", "rows"], follow);
  follow();

  const notable = [...rows.keys()].filter((row) => Math.abs(rows[row].change) > NOTABLE * mostChange);
  const show = (/** @type {Side | undefined} */ side) => side && restart(side.link.state);
  bind("Diff", "Previous, next large change", {
    "[": () => choose(notable.findLast((row) => row < list.current) ?? list.current),
    "]": () => choose(notable.find((row) => row > list.current) ?? list.current),
  });
  bind("Diff", "Show the row in the run before, after", {
    "<": () => show(rows[list.current]?.before),
    ">": () => show(rows[list.current]?.after),
  });
  const headings = (/** @type {string} */ name) => [
    h("span", ""),
    h("span", "text", name),
    h("span", "number", measure),
  ];
  return pane(
    "Comparison",
    h("header", "", h("h2", "", "Side by side"), h("span", "muted text", legend), search.element),
    h(
      "div",
      "columns row",
      ...headings(`Before: ${subjects[0]}`),
      h("span", "change", "Change"),
      ...headings(`After: ${subjects[1]}`),
    ),
    h("div", "body", list.element),
    footer,
  );
}

/** @param {Pair} pair @param {number} mostValue @param {number} mostChange */
function pairRow({ before, after, change, changeText, note }, mostValue, mostChange) {
  if (!before && !after) return h("div", "heading", h("span", "text", note));
  const cells = (/** @type {Side | undefined} */ side, /** @type {string} */ alone) => {
    if (!side) return [h("span", "absent")];
    const name =
      side.activity < 0
        ? h("span", { className: "text", title: side.text }, side.text)
        : instructionCell(side.text, side.activity);
    if (!before || !after) name.classList.add(alone);
    return [h("span", "address", side.place), name, barCell(side.valueText, side.value / mostValue)];
  };
  const delta = styled(h("span", { className: "change", title: note }, changeText), {
    share: Math.abs(change) / mostChange || 0,
    color: `var(--${Math.abs(change) < FAINT * mostChange ? "muted" : change > 0 ? "worse" : "better"})`,
  });
  return h("div", "", ...cells(before, "gone"), delta, ...cells(after, "new"));
}
