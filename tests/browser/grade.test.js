import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFitsWidth, assertInView, cutOff, folder, gridlab, source, testOnBoth, withPage } from "./support.js";

const markup = "<img src=x onerror=alert(1)>";
const program = (name) => readFileSync(join(source, "tests/programs", name), "utf8");
const solution = (mistake) => `#define MISTAKE "${mistake}"\n${program("tanks.c")}`;

mkdirSync(join(folder, "class/lee"), { recursive: true });
writeFileSync(join(folder, "class/lee/main.py"), "print(-1)");
writeFileSync(join(folder, "class/numbers.h"), program("numbers.h"));
writeFileSync(join(folder, "class/a_student_with_a_long_name_20240001_and_the_last_try_is_right.c"), solution(""));
writeFileSync(join(folder, `class/${markup}.c`), solution("rolls-one-too-few"));
writeFileSync(join(folder, "class/broken.c"), "#error </pre><script>alert(2)</script>");
gridlab(["grade", "tanks", "class", "--cases", "20", "-o", "grade.html"], 1);

testOnBoth("names and messages stay text, and every column shows", "grade.html", async (page) => {
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.getByRole("cell", { name: `class/${markup}.c` }).count(), 1);
  assert.match(await page.locator("pre", { hasText: "#error" }).innerText(), /<script>alert\(2\)/);
  await assertFitsWidth(page);
  assert.deepEqual(await page.locator("th:visible").allTextContents(), ["rank", "program", "verdict", "time", "memory", "cause"]);
  assert.deepEqual(await cutOff(page.locator("th, td")), []);
});

testOnBoth("each failing input has its program's name, and says where it was found", "grade.html", async (page) => {
  const names = await page.$$eval("a[download]", (links) => links.map((link) => link.download));
  assert.deepEqual(names.sort(), [`${markup}.c-failing.in`, "lee-main.py-failing.in"]);
  const first = page.locator("details", { hasText: "lee/main.py" });
  const [download] = await Promise.all([page.waitForEvent("download"), first.getByRole("link").click()]);
  assert.equal(download.suggestedFilename(), "lee-main.py-failing.in");
  assert.match(await first.innerText(), /^Found on [^,]*\.$/m);
  assert.match(await page.locator("details", { hasText: markup }).innerText(), /^Found on .*, after it passed \d+ other inputs?\.$/m);
});

test("the table sorts, a report opens by keyboard, and the failing input downloads", () =>
  withPage("grade.html", {}, async (page) => {
    await page.getByRole("button", { name: "verdict" }).click();
    assert.deepEqual(await page.locator("td:nth-child(3)").allInnerTexts(), ["does not compile", "passed", "wrong answer", "wrong answer"]);
    const report = page.locator("pre", { hasText: "slowest time" });
    assert.equal(await report.isVisible(), false);
    await page.locator("summary", { hasText: "right.c" }).press("Enter");
    assert.equal(await report.isVisible(), true);
    const wrong = page.locator("details", { hasText: markup });
    const [download] = await Promise.all([page.waitForEvent("download"), wrong.getByRole("link").click()]);
    const expected = gridlab(["solve", "tanks", await download.path()]);
    assert.ok((await wrong.locator("pre").innerText()).includes(`expected output:\n  ${expected}`));
  }));

testOnBoth("a row links to its report, a failure stands out, and a name keeps its ending", "grade.html", async (page) => {
  await page.getByRole("link", { name: "right.c" }).click();
  await assertInView(page.locator("summary", { hasText: "right.c" }));
  assert.ok(await page.locator("pre:target", { hasText: "slowest time" }).isVisible());
  const colourOf = (name) => page.getByRole("cell", { name, exact: true }).first().evaluate((cell) => getComputedStyle(cell).color);
  assert.notEqual(await colourOf("wrong answer"), await colourOf("passed"));
  assert.equal(await page.getByRole("link", { name: "broken.c" }).evaluate((link) => link.getClientRects()[0].height === link.getBoundingClientRect().height), true);
});

mkdirSync(join(folder, "twins"));
writeFileSync(join(folder, "twins/numbers.h"), program("numbers.h"));
writeFileSync(join(folder, "twins/one.c"), solution(""));
writeFileSync(join(folder, "twins/other.c"), solution(""));
gridlab(["grade", "tanks", "twins", "--cases", "5", "-o", "twins.html"]);

testOnBoth("equal programs share a rank", "twins.html", async (page) => {
  const ranks = await page.locator("td:first-child").allTextContents();
  assert.deepEqual(ranks.map((rank) => /^1 \((tie|close)\)$/.test(rank)), [true, true], String(ranks));
  assert.deepEqual(await cutOff(page.locator("th, td")), []);
});
