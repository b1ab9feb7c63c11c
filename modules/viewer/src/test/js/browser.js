// Starts Chromium, for the tests and the benchmark.

import { chromium } from "playwright-core";

/** Neither the page nor the tests need the network, so the browser is kept from trying it. */
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export function launch(executablePath) {
  return chromium.launch({ executablePath, args: FLAGS, ignoreDefaultArgs: ["--hide-scrollbars"] });
}

/** Waits until the page has drawn all that is in view, at full detail. */
export async function settled(page) {
  await page.waitForSelector(".pane", { state: "attached" });
  await page.evaluate(async () => {
    for (let calmFrames = 0; calmFrames < 2; ) {
      await new Promise(requestAnimationFrame);
      const failure = document.querySelector(".failure").textContent;
      if (failure) throw new Error(failure);
      calmFrames = document.querySelector("[aria-busy=true]") ? 0 : calmFrames + 1;
    }
  });
}
