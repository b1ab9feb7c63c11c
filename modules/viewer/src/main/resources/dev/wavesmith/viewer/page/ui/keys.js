// The keyboard: views bind keys here, and the help dialog lists what is bound.

import { h } from "./dom.js";

/** @typedef {{topic: string, help: string, actions: Record<string, () => void>}} Binding */

/** @type {Binding[]} */
let bindings = [];

/** @param {string} topic @param {string} help @param {Record<string, () => void>} actions by key */
export function bind(topic, help, actions) {
  bindings.push({ topic, help, actions });
}

/** Lists a gesture or a key that a view handles itself. @param {string} topic @param {string} help @param {string} how */
export function mention(topic, help, how) {
  bind(topic, help, { [how]: () => {} });
}

/** @param {string} topic whose bindings stay */
export function unbindAllBut(topic) {
  bindings = bindings.filter((binding) => binding.topic === topic);
}

/** Shows a dialog, which a click outside it closes. @param {string} label @param {...Node} content */
export function showDialog(label, ...content) {
  const dialog = h("dialog", { ariaLabel: label, onclose: () => dialog.remove() }, h("div", "", ...content));
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function showHelp() {
  const topics = [...new Set(bindings.map((binding) => binding.topic))].map((topic) => {
    const lines = bindings
      .filter((binding) => binding.topic === topic)
      .flatMap((binding) => [
        h("dt", "", ...Object.keys(binding.actions).map((key) => h("kbd", "", key))),
        h("dd", "", binding.help),
      ]);
    return h("section", "", h("h3", "", topic), h("dl", "", ...lines));
  });
  showDialog("Keys", h("div", "help", ...topics));
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (typing || event.defaultPrevented || event.metaKey) return;
  // Some layouts type brackets with AltGr, which reports Control and Alt together, or with Option.
  if (event.ctrlKey !== event.altKey && /^\w/.test(event.key)) return;
  const action = bindings.find((binding) => Object.hasOwn(binding.actions, event.key))?.actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
