import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFitsWidth, folder, gridlab, source, withPage } from "./support.js";

const markup = "<img src=x onerror=alert(1)>";
const program = (name) => readFileSync(join(source, "tests/programs", name), "utf8");
const solution = (mistake) => `#define MISTAKE "${mistake}"\n${program("tanks.c")}`;

mkdirSync(join(folder, "class"));
writeFileSync(join(folder, "class/numbers.h"), program("numbers.h"));
writeFileSync(join(folder, "class/right.c"), solution(""));
writeFileSync(join(folder, `class/${markup}.c`), solution("rolls-one-too-few"));
writeFileSync(join(folder, "class/broken.c"), "#error </pre><script>alert(2)</script>");
gridlab(["grade", "tanks", "class", "--cases", "20", "-o", "grade.html"], 1);

test("names and messages stay text, and the page fits a phone", () =>
  withPage("grade.html", { viewport: { width: 390, height: 800 } }, async (page) => {
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.getByRole("cell", { name: `class/${markup}.c` }).count(), 1);
    assert.match(await page.locator("pre", { hasText: "#error" }).innerText(), /<script>alert\(2\)/);
    await assertFitsWidth(page);
  }));

test("the table sorts, a report opens by keyboard, and the failing input downloads", () =>
  withPage("grade.html", {}, async (page) => {
    await page.getByRole("button", { name: "verdict" }).click();
    assert.deepEqual(await page.locator("td:nth-child(3)").allInnerTexts(), ["does not compile", "passed", "wrong answer"]);
    const report = page.locator("pre", { hasText: "slowest time" });
    assert.equal(await report.isVisible(), false);
    await page.locator("summary", { hasText: "right.c" }).press("Enter");
    assert.equal(await report.isVisible(), true);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link").click()]);
    const expected = gridlab(["solve", "tanks", await download.path()]);
    assert.ok((await page.locator("pre", { hasText: "likely cause" }).innerText()).includes(`expected output:\n  ${expected}`));
  }));
