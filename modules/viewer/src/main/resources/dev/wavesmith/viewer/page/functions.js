// The times of an IREE profile's functions.

import { load } from "./data.js";
import { select } from "./selection.js";
import { text, watch } from "./state.js";
import { barCell, button, h, swatch } from "./ui/dom.js";
import { compact, percent } from "./ui/format.js";
import { List } from "./ui/list.js";
import { hueOf } from "./ui/palette.js";
import { pane } from "./ui/panes.js";

const COLUMNS = ["Share", "Count", "Time", "Median", "p90", "p99", "Slowest"];

/** @param {string} path of the scene */
export function functionsPane(path) {
  /** @type {FunctionRow[]} */
  let functions = [];
  const list = new List(
    "Functions",
    (index) => {
      const { name, device, share, count, times } = functions[index];
      const where = functions[0].device === functions[functions.length - 1].device ? "" : `device ${device}  `;
      return h(
        "div",
        "",
        barCell(percent(share, 1), share),
        ...[compact(count), ...times].map((cell) => h("span", "number", cell)),
        h("span", { className: "text", title: name }, h("span", "muted", where), swatch(hueOf(name)), name),
      );
    },
    (index) => {
      list.current = index;
      select({ label: functions[index].name });
      follow();
    },
  );
  const slowest = button("Slowest", "Go to the selected function's slowest dispatch", () =>
    select({ ...functions[list.current].link.state, label: text("label") }),
  );
  const follow = () => {
    if (functions[list.current]?.name !== text("label")) {
      list.current = functions.findIndex(({ name }) => name === text("label"));
    }
    slowest.disabled = list.current < 0;
    list.refresh(functions.length);
    if (list.current >= 0) list.reveal(list.current);
  };
  watch(["label"], follow);
  load(`${path}functions`).then((/** @type {FunctionRow[]} */ loaded) => {
    functions = loaded;
    follow();
  });
  return pane(
    "Functions",
    h("header", "", h("h2", "", "Functions"), h("div", "tools", slowest)),
    h("div", "columns row", ...COLUMNS.map((name) => h("span", "number", name)), h("span", "text", "Function")),
    h("div", "body", list.element),
  );
}
