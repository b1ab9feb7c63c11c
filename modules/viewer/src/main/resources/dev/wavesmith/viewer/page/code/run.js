// The bar under the assembly: which wave and iteration are selected, and what belongs to the selected row.

import { text } from "../state.js";
import { button, fill, h } from "../ui/dom.js";
import { counted, grouped } from "../ui/format.js";
import { bind } from "../ui/keys.js";
import { link } from "../ui/link.js";
import { hex } from "./instruction.js";

const MOST_LINKS = 6;

/** @param {Scene} scene */
export function runBar({ assembly, selection }) {
  const wave = h("output", "wave");
  const iteration = h("input", { type: "number", min: "1", ariaLabel: "Iteration" });
  const total = h("output", "muted");
  const timing = h("output", "timing");
  const related = h("div", "related");
  iteration.onchange = () => selection.stepIteration(() => Math.round(Number(iteration.value)) - 1);
  const stepIteration = (/** @type {number} */ step) => () => selection.stepIteration((now) => now + step);
  const iterations = h(
    "span",
    "stepper",
    button("‹", "Previous iteration ([)", stepIteration(-1)),
    "iteration",
    iteration,
    total,
    button("›", "Next iteration (])", stepIteration(1)),
  );
  const waves = h(
    "span",
    "stepper",
    button("‹", "Previous wave ({)", () => selection.stepWave(-1)),
    wave,
    button("›", "Next wave (})", () => selection.stepWave(1)),
  );
  bind("Assembly", "The instruction that the wave ran before, next", {
    ",": () => selection.stepRecord(-1),
    ".": () => selection.stepRecord(1),
  });
  bind("Assembly", "Previous, next iteration", { "[": stepIteration(-1), "]": stepIteration(1) });
  bind("Assembly", "Previous, next wave", { "{": () => selection.stepWave(-1), "}": () => selection.stepWave(1) });
  bind("Assembly", "Go to a wait's load, a load's wait or a branch's target", {
    g: () => related.querySelector("a")?.click(),
  });

  const update = () => {
    const { page, record, row } = selection;
    const number = text("wave").split(".")[1];
    wave.value = page ? `wave ${number}` : number ? `wave ${number} is not in this file` : "no wave";
    wave.title = page ? `${page.place}: ${counted(page.end - page.begin, "cycle")}` : "";
    iterations.hidden = record < 0;
    iteration.value = String(selection.iteration + 1);
    iteration.style.width = `${String(selection.iterations).length + 1}ch`;
    total.value = `of ${grouped(selection.iterations)}`;
    const { time, duration } = page?.records ?? {};
    const run =
      time && duration && record >= 0 ? `${counted(duration[record], "cycle")} at ${grouped(time[record])}` : "";
    timing.value = [run, page?.place].filter(Boolean).join(" · ");
    fill(related, ...(row < 0 ? ["Select an instruction to follow it through a wave."] : relatives(assembly, row)));
  };
  selection.onChange(update);
  update();
  return h("footer", "", related, h("div", "run", waves, iterations, timing));
}

/** @param {Assembly} assembly @param {number} row */
function relatives({ rows, waits, loops }, row) {
  const to = (/** @type {number} */ other, note = "") =>
    link({ row: String(other) }, "", `${rows[other].text.split(" ")[0]} @${hex(rows[other].address)}${note}`);
  const list = (/** @type {string} */ words, /** @type {Wait[]} */ all, /** @type {"row" | "load"} */ end) => {
    const costliest = all.sort((a, b) => b.cycles - a.cycles).slice(0, MOST_LINKS);
    return all.length ? [words, ...costliest.map((wait) => to(wait[end], ` (${grouped(wait.cycles)})`))] : [];
  };
  const target = rows[row]?.target ?? -1;
  const loop = loops.filter((each) => each.first <= row && row <= each.last).sort((a, b) => b.depth - a.depth)[0];
  const found = [
    ...list(
      "waits for",
      waits.filter((wait) => wait.row === row),
      "load",
    ),
    ...list(
      "awaited by",
      waits.filter((wait) => wait.load === row),
      "row",
    ),
    ...(target >= 0 ? ["goes to", to(target)] : []),
  ];
  return found.length || !loop ? found : [`in a loop: ${loop.summary}`];
}
