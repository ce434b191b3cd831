// Running gridlab in an empty folder, and opening what it wrote in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const source = resolve(import.meta.dirname, "../..");
export const folder = mkdtempSync(join(tmpdir(), "browser-test-"));

const build = resolve(process.env.GRIDLAB_BUILD ?? join(source, "build"));
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Fails unless it exits with `status`. Returns its standard output. */
export function gridlab(words, status = 0, input = "") {
  const result = spawnSync(join(build, "bin/gridlab"), words, {
    cwd: folder,
    input,
    encoding: "utf8",
    env: { ...process.env, XDG_CACHE_HOME: folder },
    maxBuffer: 1 << 28,
  });
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

/** Gives the page to `use`. Fails on a console error, a dialog or a request for another file. */
export async function withPage(name, options, use) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const address = pathToFileURL(join(folder, name)).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => {
    if (request.url() !== address && !/^(data|blob):/.test(request.url())) {
      faults.push(`a request for ${request.url()}`);
    }
  });
  await page.goto(address);
  await use(page);
  await context.close();
  assert.deepEqual(faults, []);
}

export async function assertFitsWidth(page) {
  const excess = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(excess, 0, "the page scrolls sideways");
}

export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

/** One test of the page for each of the two screens. */
export function testOnBoth(title, name, use) {
  test(`${title}, on a laptop`, () => withPage(name, LAPTOP, use));
  test(`${title}, on a phone`, () => withPage(name, PHONE, use));
}

/** Fails unless all of the element is on the screen. */
export async function assertInView(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const screen = locator.page().viewportSize();
  const isInside = x >= 0 && y >= -1 && x + width <= screen.width && y + height <= screen.height + 1;
  assert.ok(isInside, `${locator} is at ${x}, ${y}`);
}

/** The texts of those elements that reach past the screen's right edge, or past their own. */
export function cutOff(locator) {
  return locator.evaluateAll((all) =>
    all
      .filter((one) => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1)
      .map((one) => one.textContent),
  );
}
