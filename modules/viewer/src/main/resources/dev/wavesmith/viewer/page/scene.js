// Lays out the views of a dispatch or a bundle.

import { AssemblyView } from "./code/assembly.js";
import { FlameView } from "./code/flame.js";
import { HotspotsView } from "./code/hotspots.js";
import { hex } from "./code/instruction.js";
import { SourceView } from "./code/source.js";
import { comparisonPane } from "./comparison.js";
import { load } from "./data.js";
import { findingsPane } from "./findings.js";
import { functionsPane } from "./functions.js";
import { Selection, select } from "./selection.js";
import { set, text } from "./state.js";
import { TimelineView } from "./timeline/view.js";
import { fill, h, styled, swatch } from "./ui/dom.js";
import { capitalised } from "./ui/format.js";
import { bind } from "./ui/keys.js";
import { activities, hueOf } from "./ui/palette.js";
import { pane, split, tabs } from "./ui/panes.js";

/** @typedef {{element: HTMLElement, tools: HTMLElement}} View */

/** @type {Assembly} */
const NO_CODE = { rows: [], stacks: [], files: [], loops: [], waits: [] };
const TABS_WITH_LEGEND = ["waves", "units", "occupancy"];

/** Fetches what a scene cannot be laid out without. @param {number} number */
export async function loadScene(number) {
  const path = `${number}/`;
  const overview = /** @type {Overview} */ (await load(`${path}overview`));
  /** @template T @param {string} name @returns {Promise<T> | undefined} */
  const optional = (name) => (overview.documents.includes(name) ? load(path + name) : undefined);
  const assembly = /** @type {Assembly} */ ((await optional("assembly")) ?? NO_CODE);
  return { path, overview, assembly, comparison: /** @type {Comparison | undefined} */ (await optional("comparison")) };
}

/** @param {Awaited<ReturnType<typeof loadScene>>} loaded @param {string[]} subjects */
export function sceneLayout({ path, overview, assembly, comparison }, subjects) {
  const findings = findingsPane(comparison ? "Verdict" : "Findings", overview.warnings, overview.reports);
  if (comparison) return split("across", findings, comparisonPane(comparison, subjects));
  if (text("address")) {
    const row = assembly.rows.findIndex((line) => hex(line.address) === text("address") && line.cost.hits > 0);
    set({ address: "", row: row < 0 ? "" : String(row) });
  }
  const scene = { path, overview, assembly, selection: new Selection(path, assembly.rows, overview.waves) };
  // So that no colour depends on what is drawn first.
  for (const label of overview.timeline.groups.flatMap((group) => group.labels)) hueOf(label);
  const upper = upperPane(scene);
  const lower =
    assembly.rows.length > 0
      ? split("across", new AssemblyView(scene).element, lowerPane(scene))
      : overview.documents.includes("functions") && functionsPane(path);
  bind("Timeline", "Clear the ruler, then the selection", {
    Escape: () => (text("ruler") ? set({ ruler: "" }) : select({ wave: "", at: "" })),
  });
  const digits = hex(assembly.rows.reduce((most, line) => Math.max(most, line.address), 0)).length;
  return styled(split("across", findings, lower ? split("down", upper, lower) : upper), { digits });
}

/** The names of the scene's documents in a folder. @param {Scene} scene @param {string} folder */
function documentsIn(scene, folder) {
  return scene.overview.documents.filter((name) => name.startsWith(folder)).map((name) => name.slice(folder.length));
}

/** @param {Scene} scene */
function upperPane(scene) {
  const timeline = new TimelineView(scene);
  const flames = documentsIn(scene, "flame/");
  const names = [...new Set(scene.overview.timeline.groups.map((group) => group.tab.toLowerCase()))];
  /** @type {[string, string][]} */
  const choices = names.filter((name) => name !== "overview").map((name) => [name, capitalised(name)]);
  if (flames.length) choices.push(["flame", "Flame graph"]);
  /** @type {FlameView | undefined} */
  let flame;
  const legend = h("footer", "legend", ...activities.slice(1).map((name) => h("span", "", swatch(name), name)));
  const element = switcher("Timeline", "tab", choices, (name) => {
    legend.hidden = !TABS_WITH_LEGEND.includes(name);
    if (name !== "flame") {
      queueMicrotask(() => timeline.show(name));
      return timeline;
    }
    flame ??= new FlameView(scene, flames);
    return flame;
  });
  element.append(legend);
  bind("Timeline", "Choose a view", Object.fromEntries(choices.map(([tab], i) => [i + 1, () => set({ tab })])));
  return element;
}

/** @param {Scene} scene */
function lowerPane(scene) {
  const { files } = scene.assembly;
  /** @type {Map<string, View>} */
  const views = new Map();
  const hasText = files.some((file) => file.found);
  if (hasText) views.set("source", new SourceView(scene));
  views.set("hotspots", new HotspotsView(scene, documentsIn(scene, "hotspots/")));
  if (!hasText) views.set("source", files.length ? new SourceView(scene) : noSource());
  const names = [...views.keys()];
  bind("Source", "Source or hotspots", { h: () => set({ pane: text("pane") === names[1] ? "" : names[1] }) });
  const choices = names.map((name) => /** @type {[string, string]} */ ([name, capitalised(name)]));
  return switcher("Details", "pane", choices, (name) => /** @type {View} */ (views.get(name)));
}

function noSource() {
  const notice = h("p", "notice", "The code has no source lines. Build the kernel with -g, or -gline-tables-only.");
  return { element: notice, tools: h("div", "") };
}

/** A pane that shows one of several views.
 * @param {string} name @param {keyof State} key @param {[string, string][]} choices @param {(choice: string) => View} viewOf */
function switcher(name, key, choices, viewOf) {
  const tools = h("div", "tools");
  const body = h("div", "body", h("p", "notice", "The capture has nothing to draw."));
  const bar = tabs(key, choices, (choice) => {
    const view = viewOf(choice);
    fill(tools, view.tools);
    if (view.element.parentNode !== body) fill(body, view.element);
  });
  return pane(name, h("header", "", bar, tools), body);
}
