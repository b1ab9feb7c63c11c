// Times `wavesmith view` in a browser, for `scripts/bench view`.
// Usage: node measure.js CHROMIUM COMMAND...
// Prints the seconds until the page is usable, the kilobytes sent by then, and for panning, zooming and scrolling the
// frames a second and the 95th percentile of a frame's milliseconds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { launch, settled } from "../../test/js/browser.js";

const GESTURE_MS = 2000;
const PATIENCE_MS = 600_000;

/** In the page: does one step of a gesture in each frame, and returns the frames' lengths. */
async function perform({ gesture, milliseconds }) {
  const tracks = document.querySelector(".tracks");
  const list = document.querySelector(".assembly .list");
  const box = tracks.getBoundingClientRect();
  const at = { clientX: box.left + box.width * 0.6, clientY: box.top + 100, cancelable: true };
  const wheel = (delta) => tracks.dispatchEvent(new WheelEvent("wheel", { ...at, ...delta }));
  const steps = {
    // From the whole trace down to single instructions, and back.
    zoom: (share) => wheel({ deltaY: share < 0.5 ? -110 : 110 }),
    // At ever finer zoom, so that every level is panned.
    pan: (_, frame) => wheel(frame % 10 === 0 ? { deltaY: -550 } : { deltaX: 40 }),
    // So fast that every row in view is new in every frame.
    scroll: (_, frame) => list.scrollTo(0, (frame * 1500) % (list.scrollHeight - list.clientHeight)),
  };
  const lengths = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < milliseconds; ) {
    steps[gesture]((last - start) / milliseconds, lengths.length);
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - last);
    last = now;
  }
  return lengths;
}

const [executable, command, ...words] = process.argv.slice(2);
const browser = await launch(executable);
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
page.setDefaultTimeout(PATIENCE_MS);
const start = performance.now();
const server = spawn(command, words, { stdio: ["ignore", "pipe", "ignore"] });
try {
  const failed = once(server, "exit").then(([status]) => Promise.reject(new Error(`exit status ${status}`)));
  const [url] = await Promise.race([once(server.stdout, "data"), failed]);
  await page.goto(String(url));
  await Promise.race([settled(page), failed]);
  const figures = [(performance.now() - start) / 1000];
  const sent = () => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
  figures.push((await page.evaluate(sent)) / 1000);
  for (const gesture of ["pan", "zoom", "scroll"]) {
    const lengths = (await page.evaluate(perform, { gesture, milliseconds: GESTURE_MS })).sort((a, b) => a - b);
    figures.push((1000 * lengths.length) / lengths.reduce((a, b) => a + b), lengths[Math.floor(0.95 * lengths.length)]);
    await page.keyboard.press("0");
    await settled(page);
  }

  console.log(figures.join(" "));
} finally {
  server.kill();
  await browser.close();
}
