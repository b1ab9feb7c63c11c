// The side bar: what is wrong with the capture, what `explain` finds, and its figures. Each links to its evidence.

import { text, watch } from "./state.js";
import { h, prose, styled, swatch } from "./ui/dom.js";
import { link } from "./ui/link.js";
import { pane } from "./ui/panes.js";

/** @param {string} title @param {string[]} warnings @param {Explanation[]} reports */
export function findingsPane(title, warnings, reports) {
  const all = reports.flatMap((report) => report.findings);
  const content = reports.flatMap((report) => [
    reports.length > 1 && h("h3", "subject", report.subject),
    report.findings.length === 0 && h("p", "notice", "Nothing stands out."),
    ...report.findings.map((found) => finding(found, all.indexOf(found))),
    ...report.sections.flatMap((section) => [
      h("h3", "pair", section.title, h("span", "", section.columns)),
      ...section.figures.map(figure),
    ]),
  ]);
  const notes = warnings.map((warning) => h("p", { className: "warning", role: "note" }, ...prose(warning)));
  return pane("Findings", h("header", "", h("h2", "", title)), h("div", "body", ...notes, ...content));
}

/** Of those that promise a gain, only the one last followed shows its evidence and its next step.
 * @param {Finding} found @param {number} number */
function finding(found, number) {
  const card = link(
    found.gain ? { ...found.link.state, finding: String(number) } : found.link.state,
    "finding",
    found.title !== "" && h("strong", "", ...prose(found.title)),
    found.gain !== "" && h("span", "gain", ...prose(found.gain)),
    found.evidence !== "" && h("span", "detail", ...prose(found.evidence)),
    found.nextStep !== "" && h("span", "detail next", ...prose(found.nextStep)),
  );
  if (!found.gain) return followed(card, found.link);
  const update = () => {
    card.ariaExpanded = String(Number(text("finding")) === number);
  };
  watch(["finding"], update);
  update();
  return followed(card, found.link);
}

/** @param {Figure} figure */
function figure({ name, value, share, color, link: target }) {
  const label = h("span", { className: "text", title: name }, ...prose(name));
  const row = link(target.state, "figure", color !== "" && swatch(color), label, h("span", "value", value));
  return followed(styled(row, { share: Math.min(share, 1) }), target);
}

/** Shows whether a link's evidence is what is selected. @param {HTMLElement} element @param {Link} target */
function followed(element, target) {
  const keys = /** @type {(keyof State)[]} */ (["rows", "label", "ruler"]).filter((key) => target.state[key]);
  const update = () => {
    element.ariaCurrent = String(keys.length > 0 && keys.every((key) => target.state[key] === text(key)));
  };
  watch(keys, update);
  update();
  return element;
}
