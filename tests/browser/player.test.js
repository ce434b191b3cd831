// The player of `gridlab show`.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFitsWidth, folder, gridlab, withPage } from "./support.js";

const NAME = `<img src=x onerror=alert(1)><script>"&.in`;
writeFileSync(join(folder, NAME), "1 3  5 6 7 1  1 0 1");
gridlab(["show", "firestorm", NAME, "-o", "ice.html"]);
writeFileSync(join(folder, "tanks.in"), gridlab(["gen", "tanks", "--size", "100"]));
gridlab(["show", "tanks", "tanks.in", "-o", "tanks.html"]);

async function assertHeading(page, heading) {
  assert.equal(await page.textContent("#heading"), heading);
}

/** The colour at a share of the board's width and height. */
function colourAt(page, x, y) {
  return page.$eval("#board", (canvas, [x, y]) =>
    canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data.join(),
  [x, y]);
}

test("buttons, keys and the slider move by stage and by step", () =>
  withPage("ice.html", {}, async (page) => {
    for (const [control, heading] of [
      ["#stage-back", "The start"],
      ["#stage-on", "Cast 1 of 3: rotate"],
      ["#step-on", "Cast 1 of 3: melt"],
      ["#step-on", "Cast 2 of 3: melt"],
      ["#stage-back", "Cast 2 of 3: rotate"],
      ["#step-back", "Cast 1 of 3: melt"],
      ["End", "The answer: 9 and 3"],
      ["Shift+ArrowLeft", "Cast 3 of 3: melt"],
      ["ArrowLeft", "Cast 3 of 3: rotate"],
      ["Home", "The start"],
      ["Shift+ArrowRight", "Cast 1 of 3: melt"],
      ["ArrowRight", "Cast 2 of 3: rotate"],
    ]) {
      await (control.startsWith("#") ? page.click(control) : page.keyboard.press(control));
      await assertHeading(page, heading);
    }
    await page.fill("#slider", "1");
    assert.match(await page.textContent("#caption"), /every block of 2 × 2 cells/);
    await page.press("#slider", "ArrowRight");
    await assertHeading(page, "Cast 1 of 3: melt");
  }));

test("it plays, pauses and stops at the answer", () =>
  withPage("ice.html", {}, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60000);
    await page.keyboard.press("Space");
    await page.clock.runFor(900);
    await page.click("text=Pause");
    await page.clock.runFor(5000);
    await assertHeading(page, "Cast 1 of 3: melt");
    await page.keyboard.press("Space");
    await page.clock.runFor(9000);
    await assertHeading(page, "The answer: 9 and 3");
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("the board has the frame's colours and numbers", () =>
  withPage("ice.html", {}, async (page) => {
    assert.equal(await colourAt(page, 0.1, 0.6), "205,236,251,255", "the thickest ice");
    await page.fill("#slider", "2");
    assert.equal(await colourAt(page, 0.6, 0.6), await colourAt(page, 0.6, 0.9));
    assert.equal(await colourAt(page, 0.1, 0.6), "16,36,62,255", "no ice");
    assert.equal(await colourAt(page, 0.005, 0.25), "242,84,27,255", "the mark of a loss");
    assert.match(await page.textContent("#legend"), /^ice17no icelost ice$/);
    await page.hover("#board", { position: { x: 5, y: 5 } });
    assert.equal(await page.textContent("#pointed"), "Row 1, column 1: change -1; ice 6.");
  }));

test("a file's name stays text", () =>
  withPage("ice.html", {}, async (page) => {
    assert.equal(await page.title(), `gridlab show: firestorm, ${NAME}`);
    assert.ok((await page.textContent("h1 + p")).includes(NAME));
    assert.equal(await page.locator("img").count(), 0);
  }));

test("it fits a phone in dark mode, also when enlarged", () =>
  withPage("tanks.html", { viewport: { width: 390, height: 800 }, colorScheme: "dark" },
    async (page) => {
      await assertFitsWidth(page);
      const paper = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
      assert.equal(paper, "rgb(20, 23, 26)");
      await page.check("#enlarge");
      await page.fill("#slider", "19");
      await assertFitsWidth(page);
      assert.ok(await page.$eval("#view", (view) => view.scrollLeft > 6000), "it follows the roll");
    }));

test("without scripts it tells the start and the answer", () =>
  withPage("ice.html", { javaScriptEnabled: false }, async (page) => {
    const text = await page.innerText("body");
    assert.match(text, /The start\. The board has 19 units of ice\.\s+The answer: 9 and 3\./);
    assert.doesNotMatch(text, /Play\b/);
  }));
