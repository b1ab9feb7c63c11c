// Builds elements. Strings only ever become text nodes, so nothing from a capture can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Partial<HTMLElementTagNameMap[T]>} properties or just its classes
 * @param {...Child} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** @param {string} label @param {string} title @param {() => void} onclick */
export function button(label, title, onclick) {
  return h("button", { type: "button", title, ariaLabel: title, onclick }, label);
}

/** @template {HTMLElement} E @param {E} element @param {Record<string, string | number>} variables of CSS */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** A cell with a bar behind its text, of which `inner` is drawn stronger. Both are shares from 0 to 1.
 * @param {string} text @param {number} share @param {number} inner */
export function barCell(text, share, inner = share) {
  return styled(h("span", "number bar", text), { share: Math.min(share, 1) || 0, inner: Math.min(inner, 1) || 0 });
}

/** A sentence that was written for a terminal. No line ends within an option, a quantity or a short aside.
 * @param {string} sentence */
export function prose(sentence) {
  const parts = sentence
    .replaceAll(" -> ", "\u00a0→ ")
    .split(/(--[a-z-]+|[\d.,]+ (?:[mun]?s|[KMG]iB)\b|\(\d[^)]{0,26}\))/);
  return parts.map((part, i) => (i % 2 ? h("span", "unbroken", part) : part));
}

/** @param {string} color the name of one in theme.css */
export function swatch(color) {
  return styled(h("i", "swatch"), { color: `var(--${color})` });
}

/** Gives a canvas one pixel for each of the screen's, and a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

/** Makes a function that runs `work` in the next frame, once however often it is called. @param {() => void} work */
export function oncePerFrame(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
    });
  };
}

/** Follows a pointer from a press until it is released.
 * @param {PointerEvent} press @param {(event: PointerEvent) => void} move @param {() => void} [release] */
export function drag(press, move, release) {
  const element = /** @type {HTMLElement} */ (press.currentTarget);
  const done = new AbortController();
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", move, done);
  element.addEventListener(
    "lostpointercapture",
    () => {
      done.abort();
      release?.();
    },
    done,
  );
}
