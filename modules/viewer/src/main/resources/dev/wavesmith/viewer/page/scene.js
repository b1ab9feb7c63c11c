// Lays out the views of a dispatch or a bundle.

import { AssemblyView } from "./code/assembly.js";
import { FlameView } from "./code/flame.js";
import { HotspotsView } from "./code/hotspots.js";
import { SourceView } from "./code/source.js";
import { load } from "./data.js";
import { findingsPane } from "./findings.js";
import { Selection } from "./selection.js";
import { set, text } from "./state.js";
import { TimelineView } from "./timeline/view.js";
import { fill, h, swatch } from "./ui/dom.js";
import { capitalised } from "./ui/format.js";
import { bind } from "./ui/keys.js";
import { activities } from "./ui/palette.js";
import { pane, split, tabs } from "./ui/panes.js";

/** @typedef {{element: HTMLElement, tools: HTMLElement}} View */

/** @type {Assembly} */
const NO_CODE = { rows: [], stacks: [], files: [], loops: [], waits: [] };
const TABS_WITH_LEGEND = ["waves", "units", "occupancy"];

/** @param {number} number */
export async function loadScene(number) {
  const path = `${number}/`;
  const overview = /** @type {Overview} */ (await load(`${path}overview`));
  const assembly = overview.documents.includes("assembly")
    ? /** @type {Assembly} */ (await load(`${path}assembly`))
    : NO_CODE;
  return { path, overview, assembly };
}

/** @param {Omit<Scene, "selection">} loaded */
export function sceneLayout(loaded) {
  const { path, overview, assembly } = loaded;
  const scene = { ...loaded, selection: new Selection(path, assembly.rows, overview.waves) };
  const upper = upperPane(scene);
  const lower = assembly.rows.length > 0 && split("across", new AssemblyView(scene).element, lowerPane(scene));
  const findings = findingsPane("Findings", overview.warnings, overview.reports);
  return split("across", findings, lower ? split("down", upper, lower) : upper);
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
