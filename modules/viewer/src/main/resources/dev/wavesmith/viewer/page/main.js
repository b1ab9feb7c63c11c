// Starts the page, and shows the scene that the URL names.

import { exported, load } from "./data.js";
import { sceneName, showPicker } from "./picker.js";
import { loadScene, sceneLayout } from "./scene.js";
import { forgetViews, numbers, watch } from "./state.js";
import { button, fill, h } from "./ui/dom.js";
import { bind, showHelp, unbindAllBut } from "./ui/keys.js";
import { activities, resetPalette, toggleTheme } from "./ui/palette.js";
import { toggleMaximised } from "./ui/panes.js";

const PROGRESS_MS = 250;

const title = h("div", "title");
const main = h("main", "");
const failure = h("div", { className: "failure", role: "alert" });
let shown = 0;

/** @param {unknown} error */
function showFailure(error) {
  fill(
    failure,
    error instanceof Error ? error.message : String(error),
    button("×", "Dismiss", () => fill(failure)),
  );
}

/** @param {Index} index */
function currentScene(index) {
  const [scene = index.first] = numbers("scene");
  return scene < index.scenes.length ? scene : index.first;
}

/** Shows how far the server has decoded, until `work` is done. @template T @param {Promise<T>} work */
async function withProgress(work) {
  const bar = h("progress", "");
  const waiting = h("div", "waiting", "Decoding", bar);
  fill(main, waiting);
  const poll = async () => {
    bar.value = await load("progress");
    if (waiting.isConnected) setTimeout(poll, PROGRESS_MS);
  };
  const timer = exported ? 0 : setTimeout(poll, PROGRESS_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    waiting.remove();
  }
}

/** @param {Index} index */
async function show(index) {
  const turn = ++shown;
  const number = currentScene(index);
  forgetViews();
  resetPalette();
  unbindAllBut("Page");
  const picker = button(`${sceneName(index, number)} ▾`, "Choose a dispatch (p)", () => showPicker(index, number));
  const subject = h("span", "muted subject", index.subjects[index.scenes[number].side] ?? index.subjects.join(" → "));
  fill(title, subject, picker);
  const loaded = await withProgress(loadScene(number));
  if (turn !== shown) return;
  const { overview } = loaded;
  document.title = `${overview.title} · Wavesmith`;
  title.append(
    h("h1", { title: overview.title }, overview.title),
    h("span", "muted facts", overview.facts.join(" · ")),
  );
  if (overview.synthetic) title.append(h("span", { className: "badge", title: "No GPU recorded this" }, "synthetic"));
  fill(main, sceneLayout(loaded, index.subjects));
}

async function start() {
  const buttons = [button("◐", "Light or dark (t)", toggleTheme), button("?", "Keys (?)", showHelp)];
  document.body.append(h("header", "top", h("span", "brand", "Wavesmith"), title, ...buttons), main, failure);
  const index = /** @type {Index} */ (await load("index"));
  activities.push(...index.activities);
  bind("Page", "Choose a dispatch", { p: () => showPicker(index, currentScene(index)) });
  bind("Page", "Go to the findings; Tab and Enter follow them", {
    f: () => main.querySelector(/** @type {"a"} */ (".findings a"))?.focus(),
  });
  bind("Page", "Hide or show the findings", { F: () => main.classList.toggle("no-findings") });
  bind("Page", "Give the whole window to the pane in focus", { m: toggleMaximised });
  bind("Page", "Light or dark", { t: toggleTheme });
  bind("Page", "This list", { "?": showHelp });
  watch(["scene"], () => show(index));
  await show(index);
}

addEventListener("unhandledrejection", (event) => showFailure(event.reason));
start();
