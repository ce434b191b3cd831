// The player of `gridlab show`.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertFitsWidth, assertInView, folder, gridlab, testOnBoth, withPage } from "./support.js";

const NAME = `<img src=x onerror=alert(1)><script>"&.in`;
writeFileSync(join(folder, NAME), "1 3  5 6 7 1  1 0 1");
gridlab(["show", "firestorm", NAME, "-o", "ice.html"]);
writeFileSync(join(folder, "tanks.in"), gridlab(["gen", "tanks", "--size", "100"]));
gridlab(["show", "tanks", "tanks.in", "-o", "tanks.html"]);
gridlab(["show", "trees", "-o", "trees.html"], 0, gridlab(["gen", "trees", "--size", "10", "--steps", "10"]));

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

testOnBoth("the keys do what the hint says, wherever the focus is", "trees.html", async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60000);
  await page.focus("#speed");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  await assertHeading(page, "Year 1 of 10: spring");
  assert.equal(await page.inputValue("#speed"), "1800");
  for (const control of ["#speed", "#stage-on", "#enlarge", "#slider", "#play"]) {
    await page.focus(control);
    for (const offer of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), offer, control);
    }
  }
  await assertHeading(page, "Year 2 of 10: summer");
  assert.equal(await page.getAttribute("#enlarge", "aria-pressed"), "false");
  await page.press("#stage-on", "Enter");
  await assertHeading(page, "Year 2 of 10: autumn");
});

testOnBoth("a tile's numbers come into view", "trees.html", async (page) => {
  await page.click("#board", { position: { x: 5, y: 5 } });
  assert.match(await page.textContent("#pointed"), /^Row 1, column 1: food 5/);
  await assertInView(page.locator("#pointed"));
  await page.click("#enlarge");
  await page.setViewportSize({ ...page.viewportSize(), height: 400 });
  await page.evaluate(() => scrollTo(0, 0));
  await page.click("#board", { position: { x: 90, y: 5 } });
  assert.match(await page.textContent("#pointed"), /^Row 1, column 2: food 5/);
  await assertInView(page.locator("#pointed"));
});

/** The rectangle of the board that has any colour, in the page's pixels. */
function paintedPart(page) {
  return page.$eval("#board", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      const [x, y] = [pixel % canvas.width, Math.floor(pixel / canvas.width)];
      if (data[4 * pixel + 3] > 0) {
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
      }
    }
    return { left, top, width: right - left, height: bottom - top };
  });
}

testOnBoth("a pile of 100 tanks fills the view, as their row does", "tanks.html", async (page) => {
  const board = await page.locator("#board").boundingBox();
  assert.ok((await paintedPart(page)).width > 0.8 * board.width);
  await page.fill("#slider", "19");
  const pile = await paintedPart(page);
  assert.ok(pile.width > 330 && pile.height > board.height - 5, JSON.stringify(pile));
  assert.ok(Math.abs(pile.left + pile.width / 2 - board.width / 2) < 5, "it is in the middle");
  assert.deepEqual(await page.locator("#board").boundingBox(), board);
  await assertInView(page.locator("#caption"));
  await page.click("#board", { position: { x: pile.left + 5, y: pile.top + 5 } });
  assert.match(await page.textContent("#pointed"), /^Row 1, column 1: fish \d+\.$/);
});

testOnBoth("an input without a file is not named", "trees.html", async (page) => {
  assert.equal(await page.title(), "gridlab show: trees");
  assert.equal(await page.textContent("h1 + p"), "BOJ 16235: trees eat, die and seed, year by year.");
});

test("a file's name stays text", () =>
  withPage("ice.html", {}, async (page) => {
    assert.equal(await page.title(), `gridlab show: firestorm, ${NAME}`);
    assert.ok((await page.textContent("h1 + p")).includes(NAME));
    assert.equal(await page.locator("img").count(), 0);
  }));

test("it fits a phone in dark mode, also when enlarged", () =>
  withPage("tanks.html", { ...PHONE, colorScheme: "dark" },
    async (page) => {
      await assertFitsWidth(page);
      const paper = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
      assert.equal(paper, "rgb(20, 23, 26)");
      await page.click("#enlarge");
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

writeFileSync(join(folder, "twelve.in"), gridlab(["gen", "tanks", "--size", "12"]));
gridlab(["show", "tanks", "twelve.in", "-o", "twelve.html"]);

async function goToFirst(page, stage) {
  while (!(await page.textContent("#heading")).endsWith(stage)) {
    await page.fill("#slider", String(Number(await page.inputValue("#slider")) + 1));
  }
}

test("a pile of 12 tanks fills a phone, and an enlarged view follows it", () =>
  withPage("twelve.html", { ...PHONE, reducedMotion: "reduce" }, async (page) => {
    await goToFirst(page, "level");
    const pile = await paintedPart(page);
    assert.ok(pile.width > 250, JSON.stringify(pile));
    const position = await page.inputValue("#slider");
    await page.fill("#slider", "0");
    await page.click("#enlarge");
    await page.fill("#slider", position);
    const enlarged = await paintedPart(page);
    const { left, right } = await page.$eval("#view", (view) => ({ left: view.scrollLeft, right: view.scrollLeft + view.clientWidth }));
    assert.ok(enlarged.left >= left - 1 && enlarged.left + enlarged.width <= right + 1, JSON.stringify([enlarged, left, right]));
  }));

test("the slider and the board agree after leaving and coming back", () =>
  withPage("ice.html", {}, async (page) => {
    await page.fill("#slider", "3");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForTimeout(200);
    const heading = (await page.inputValue("#slider")) === "3" ? "Cast 2 of 3: rotate" : "The start";
    await assertHeading(page, heading);
  }));
