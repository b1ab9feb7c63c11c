// The one record of what is shown and selected. It lives in the URL, so that a link or a reload brings it back.

/** @typedef {keyof State} Key */

/** Browsers limit how often the URL may change. */
const SAVE_DELAY_MS = 120;

let values = new URLSearchParams(location.hash.slice(1));
let saveTimer = 0;
/** @type {{keys: Key[], listener: () => void}[]} */
let watchers = [];

/** @param {Key} key */
export function text(key) {
  return values.get(key) ?? "";
}

/** The whole numbers in a value such as `3.12` or `100-900`; none if it is anything else. @param {Key} key */
export function numbers(key) {
  return /^\d+([.-]\d+)*$/.test(text(key)) ? text(key).split(/[.-]/).map(Number) : [];
}

/** The fragment that the URL would have after a change. @param {Partial<State>} patch */
export function fragment(patch) {
  return `#${patched(patch)}`;
}

/** @param {Partial<State>} patch */
export function set(patch) {
  adopt(patched(patch));
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVE_DELAY_MS);
}

/** Like `set`, but the browser's Back button undoes it. @param {Partial<State>} patch */
export function go(patch) {
  save();
  history.pushState(null, "", fragment(patch));
  set(patch);
}

/** Leaves all else behind. @param {Partial<State>} patch */
export function restart(patch) {
  go({ ...Object.fromEntries([...values.keys()].map((key) => [key, ""])), ...patch });
}

/** Calls `listener` whenever one of these keys changes. @param {Key[]} keys @param {() => void} listener */
export function watch(keys, listener) {
  watchers.push({ keys, listener });
}

/** Drops the watchers of views that are gone: all but those of the scene's number. */
export function forgetViews() {
  watchers = watchers.filter((watcher) => watcher.keys.includes("scene"));
}

/** @param {Partial<State>} patch */
function patched(patch) {
  const next = new URLSearchParams(values);
  for (const [key, value] of Object.entries(patch)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  return next;
}

/** @param {URLSearchParams} next */
function adopt(next) {
  const before = values;
  values = next;
  for (const watcher of [...watchers]) {
    const changed = watcher.keys.some((key) => before.get(key) !== next.get(key));
    if (changed && watchers.includes(watcher)) watcher.listener();
  }
}

function save() {
  history.replaceState(null, "", `#${values}`);
}

addEventListener("popstate", () => adopt(new URLSearchParams(location.hash.slice(1))));
