// Drives the page as a user does, and reads what it shows.

import assert from "node:assert/strict";
import { settled } from "./browser.js";

const PAGES = JSON.parse(process.env.PAGES);

export class Visit {
  /** Console errors, exceptions, dialogs, and requests for anything but the page's own documents. */
  problems = [];

  constructor(page) {
    this.page = page;
    page.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && this.problems.push(message.text()),
    );
    page.on("pageerror", (error) => this.problems.push(error.stack));
    page.on("dialog", (dialog) => this.problems.push(`dialog: ${dialog.message()}`));
    // The last test's page may still be asking when the next one opens.
    const isOwn = (url) => Object.values(PAGES).some((base) => url.startsWith(base));
    page.on("request", (request) => isOwn(request.url()) || this.problems.push(request.url()));
  }

  async open(name, fragment = "") {
    const base = PAGES[name];
    // With the same URL but for the fragment, nothing would be loaded.
    if (this.page.url().startsWith(base)) await this.page.goto("about:blank");
    await this.page.goto(`${base}#${fragment}`);
    await settled(this.page);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await settled(this.page);
    }
  }

  async click(selector, text) {
    await this.page.locator(selector, { hasText: text }).first().click();
    await settled(this.page);
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** The cells of a pane's selected row. */
  selected(pane) {
    return this.texts(`.${pane} .row[aria-selected=true] > *`);
  }

  /** The URL's fragment, once it has this key. */
  async url(key) {
    await this.page.waitForFunction((name) => new URLSearchParams(location.hash.slice(1)).has(name), key);
    return Object.fromEntries(new URLSearchParams(new URL(this.page.url()).hash.slice(1)));
  }

  /** The place in the window of a share of the plot's width, `down` pixels below the axis. */
  async point(share, down) {
    const { left, top, width } = await this.page.locator(".scroller").evaluate((scroller) => {
      const box = scroller.getBoundingClientRect();
      const gutter = Number(scroller.parentElement.dataset.gutter);
      return { left: box.left + gutter, top: box.top, width: scroller.clientWidth - gutter };
    });
    return [left + share * width, top + down];
  }

  async hover(share, down) {
    await this.page.mouse.move(...(await this.point(share, down)));
    return this.texts(".tooltip > div");
  }

  async clickTimeline(share, down) {
    await this.page.mouse.click(...(await this.point(share, down)));
    await settled(this.page);
  }

  /** How many pixels of a canvas have one of the theme's colours. */
  pixels(selector, color) {
    return this.page.locator(selector).evaluate((canvas, name) => {
      canvas.style.color = `var(--${name})`;
      const [red, green, blue] = getComputedStyle(canvas).color.match(/\d+/g).map(Number);
      // Chromium warns if one canvas is read often, so each reading takes a copy.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let i = 0; i < data.length; i += 4) {
        if (Math.abs(data[i] - red) + Math.abs(data[i + 1] - green) + Math.abs(data[i + 2] - blue) < 4 && data[i + 3])
          count++;
      }
      return count;
    }, color);
  }

  async assertDrawn(...colors) {
    for (const color of colors) assert.ok((await this.pixels(".tracks canvas", color)) > 0, `nothing is ${color}`);
  }
}
