// Chooses among a capture's dispatches.

import { available, load } from "./data.js";
import { restart } from "./state.js";
import { h, styled } from "./ui/dom.js";
import { bytes, compact } from "./ui/format.js";
import { showDialog } from "./ui/keys.js";
import { List } from "./ui/list.js";

/** What the server has said so far. @type {Map<number, Summary>} */
const summaries = new Map();

/** @param {Index} index @param {number} scene */
export function sceneName({ subjects, scenes }, scene) {
  const { side, name } = scenes[scene];
  return subjects.length > 1 && side >= 0 ? `${side ? "After" : "Before"}: ${name}` : name;
}

/** @param {Index} index @param {number} current */
export async function showPicker(index, current) {
  const all = [...index.scenes.keys()];
  let shown = all;
  const describe = (/** @type {number} */ scene) =>
    available(`${scene}/summary`)
      ? [summaries.get(scene)?.kernel ?? "…", index.scenes[scene].origin].filter(Boolean).join("  ")
      : "not in this file";
  const open = (/** @type {number | undefined} */ scene) => {
    if (scene === undefined || !available(`${scene}/overview`)) return;
    dialog.close();
    restart({ scene: String(scene) });
  };
  const move = (/** @type {number} */ row) => {
    list.current = Math.min(Math.max(row, 0), shown.length - 1);
    list.refresh(shown.length);
    list.reveal(list.current);
  };
  const list = new List(
    "Dispatches",
    (row) => {
      const summary = summaries.get(shown[row]);
      const numbers = [
        compact(summary?.waves ?? 0),
        compact(summary?.cycles ?? 0),
        index.scenes[shown[row]].side < 0 ? "" : bytes(index.scenes[shown[row]].bytes),
      ];
      return cells(sceneName(index, shown[row]), describe(shown[row]), numbers);
    },
    (row, byKey) => (byKey ? move(row) : open(shown[row])),
  );
  const filter = h("input", { type: "search", placeholder: "Filter by number or kernel", ariaLabel: "Filter" });
  const refilter = () => {
    const chosen = shown[list.current] ?? current;
    const wanted = filter.value.trim().toLowerCase();
    shown = all.filter((scene) => `${sceneName(index, scene)} ${describe(scene)}`.toLowerCase().includes(wanted));
    list.current = Math.max(shown.indexOf(chosen), 0);
    list.refresh(shown.length);
  };
  filter.oninput = refilter;
  const headings = cells("", "Kernel", ["Waves", "Cycles", "Size"]);
  headings.className = "columns row";
  const dialog = showDialog(
    "Dispatches",
    styled(h("div", "picker column", filter, headings, h("div", "body", list.element)), { rows: all.length }),
  );
  dialog.onkeydown = (event) => {
    if (event.key === "Enter") open(shown[list.current]);
    else if (event.target === filter && event.key === "ArrowDown") move(list.current + 1);
    else if (event.target === filter && event.key === "ArrowUp") move(list.current - 1);
    else return;
    event.preventDefault();
  };
  refilter();
  list.reveal(list.current);

  // Naming a dispatch's kernel means decoding it, so those in view come first, and closing stops the work.
  const unknown = (/** @type {number} */ scene) => !summaries.has(scene) && available(`${scene}/summary`);
  while (dialog.open) {
    const next = shown.slice(list.first, list.last + 1).find(unknown) ?? all.find(unknown);
    if (next === undefined) break;
    summaries.set(next, await load(`${next}/summary`));
    refilter();
  }
}

/** @param {string} name @param {string} kernel @param {string[]} numbers */
function cells(name, kernel, numbers) {
  const text = h("span", { className: "text", title: kernel }, kernel);
  return h("div", "", h("span", "", name), text, ...numbers.map((number) => h("span", "number", number)));
}
