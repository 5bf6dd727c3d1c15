// Serves the site as the plainest server would, and plays it with real mouse and touch input.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".txt": "text/plain" };
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** The site lies under a path, as it does on most hosts. `sent` lists each file sent and its size. */
export async function serve(folder) {
  const sent = [];
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url).replace(/^\/game\//, "") || "index.html";
    const file = await readFile(join(folder, path)).catch(() => null);
    sent.push({ path, bytes: file?.length });
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(file);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, sent, url: `http://127.0.0.1:${server.address().port}/game/` };
}

// Playwright itself turns off the sandbox and background networking, and allows software WebGL.
export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });

/** Serves the site and starts a browser, for all the tests of a file. */
export async function host() {
  const [site, browser] = [await serve(process.env.DOORWALKER_SITE), await launch()];
  after(() => (site.server.close(), browser.close()));

  /** A test with a browser profile of its own, in which the page must report no error. */
  function visit(name, device, body) {
    test(name, async (report) => {
      const context = await browser.newContext(device);
      report.after(() => context.close());
      site.sent.length = 0;
      const player = await Player.open(context, site.url, device);
      await body(player, report);
      assert.deepEqual(player.faults, []);
    });
  }
  return { site, visit };
}

function watch() {
  window.watchDoorwalker = (frame) => {
    window.firstFrameAt ??= performance.now();
    window.frame = frame;
  };
  window.soundsStarted = 0;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    window.soundsStarted += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
    start.call(this);
  };
}

export class Player {
  faults = [];

  static async open(context, url, device) {
    const page = await context.newPage();
    const player = Object.assign(new Player(), { page, device, input: await context.newCDPSession(page) });
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => player.faults.push(error.message));
    page.on("console", (message) => {
      // A missing function and a bad GL call are only warnings.
      const isFault = message.type() === "error" || /gl\.js|INVALID_/.test(message.text());
      if (isFault) player.faults.push(message.text());
    });
    await page.addInitScript(watch);
    await page.goto(url);
    await player.settle();
    return player;
  }

  /** Waits until all is loaded and still, and keeps what is then shown in `frame`. */
  async settle() {
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    await this.page.waitForFunction(() => window.frame && !frame.moving && !frame.loading);
    this.frame = await this.page.evaluate(() => window.frame);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  sees(name) {
    return this.frame.controls.some(([kind]) => kind === name);
  }

  place(name, index) {
    const found = this.frame.controls.find(([kind, number]) => kind === name && (index ?? number) === number);
    if (!found) throw new Error(`${this.frame.screen} shows no ${name} ${index ?? ""}: ${this.frame.controls.join(" ")}`);
    const ratio = this.device.deviceScaleFactor ?? 1;
    return { x: found[2] / ratio, y: found[3] / ratio };
  }

  async click(name, index) {
    if (this.device.hasTouch) return this.touch([this.place(name, index)], 0.05);
    const { x, y } = this.place(name, index);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Moves a finger through some points. The events carry their own times, so a busy machine changes nothing. */
  async touch([first, ...rest], seconds) {
    const began = Date.now() / 1000;
    const send = (type, touchPoints, after) =>
      this.input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + after });
    await send("touchStart", [first], 0);
    for (const point of rest) await send("touchMove", [point], seconds);
    await sleep(seconds * 1000);
    await send("touchEnd", [], seconds);
    await this.settle();
  }

  async saved(file) {
    return JSON.parse(await this.page.evaluate((key) => localStorage.getItem(key), `doorwalker/${file}`));
  }

  /** With DOORWALKER_SHOTS set to a folder, saves a screenshot there. */
  async look(name) {
    const folder = process.env.DOORWALKER_SHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
