// The report, as a reader uses it.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { NAMES, QUESTIONS, writeOddNames, writeResults } from "./results.js";
import { LAPTOP, PHONE, assertFitsWidth, assertInView, cutOff, folder, gridlab, source, testOnBoth, withPage } from "./support.js";

function withReport(files, options, use) {
  gridlab(["report", ...files]);
  return withPage("report.html", options, use);
}

const shownWorkloads = (page) => page.locator(".workload:visible > summary b").allTextContents();
const shownVariants = (scope) =>
  scope.locator("tr[data-variant]:visible td:first-child").allTextContents();

async function download(page) {
  const started = page.waitForEvent("download");
  await page.getByText("Download the CSV").press("Enter");
  return readFileSync(await (await started).path(), "utf8");
}

const forest = {
  problem: "trees",
  workload: "forest",
  question: "Count?",
  description: "a dense forest",
};
writeResults("few.csv", [
  { variant: "grid", time: 2e6 },
  { variant: "plan", time: 30e3 },
  { variant: "simd", time: 900.25 },
  { variant: "mine", status: "wrong", note: "it said 7" },
  { variant: "big", status: "declined", note: "too large" },
  { variant: "grid", time: 5e6, timer: "process" },
  { variant: "plan", time: 1e6, timer: "process" },
  {
    ...forest,
    variant: "vector-insert",
    time: 8000,
    instructions: 5000,
    hottest: "memmove 60%",
    hottest_lines: "41.0% ages.c:40: a = b ? c : d; ¦ 9.5% ages.c:43: high--;",
  },
  { ...forest, variant: "age-buckets", time: 1000, instructions: 500 },
  { workload: "other", variant: "grid", time: 10 },
  { problem: "firestorm", workload: "ice", variant: "simd", time: 10 },
]);
gridlab(["report", "few.csv", "-o", "few.html"]);
gridlab(["report", QUESTIONS, "-o", "questions.html"]);

test("the first screen has the three answers, each with its cause and figure", () =>
  withPage("questions.html", LAPTOP, async (page) => {
    const cards = await page.locator("#answers article:has(table)").all();
    assert.equal(cards.length, 3);
    for (const card of cards) {
      assert.match(await card.locator("h2").textContent(), / wins on .*×|depends on the build/);
      assert.match(await card.locator(".cause").textContent(), /^Why: .* takes .*× as long as .*× the /);
      const figure = await card.locator("figure table").boundingBox();
      assert.ok(figure.y + figure.height <= 800);
      assert.equal(await card.locator("figure").evaluate((one) => one.scrollWidth - one.clientWidth), 0);
    }
  }));

test("a failure comes before the answer, and a link leads to a variant's idea and lines", () =>
  withPage("few.html", {}, async (page) => {
    assert.match(
      await page.locator("main > :first-child").textContent(),
      /mine has no time on w.*it said 7/,
    );
    assert.equal(await page.locator("#answers h2").textContent(), "age-buckets wins, by 8.00×");
    await page.locator("#answers").getByRole("link", { name: "vector-insert" }).press("Enter");
    const variant = page.locator(":target");
    assert.match(
      await variant.textContent(),
      /an array of ages per cell.*5,000 instructions.*memmove 60%/s,
    );
    assert.deepEqual(await variant.locator("dt, dd").allTextContents(), [
      "41.0% ages.c:40",
      "a = b ? c : d;",
      "9.5% ages.c:43",
      "high--;",
    ]);
  }));

test("each filter narrows the workloads, and a link undoes them", () =>
  withPage("few.html", {}, async (page) => {
    assert.deepEqual(await shownWorkloads(page), ["w", "w", "forest", "other", "ice"]);
    await page.selectOption("[name=problem]", "tanks");
    assert.deepEqual(await shownWorkloads(page), ["w", "w", "other"]);
    await page.selectOption("[name=variant]", "plan");
    assert.deepEqual(await shownVariants(page), ["plan", "grid", "plan", "grid"]);
    await page.selectOption("[name=timer]", "process");
    assert.equal(await page.locator("output").textContent(), "1 of 5 shown");
    await page.getByRole("link", { name: "a dense forest" }).click();
    assert.ok(await page.locator("h3:target").isVisible());
    await page.getByRole("searchbox").pressSequentially("DENSE\n");
    assert.deepEqual(await shownWorkloads(page), ["forest"]);
  }));

testOnBoth("every link in the cards shows what it leads to", "questions.html", async (page) => {
  const { followed, missed } = await page.evaluate(async () => {
    const links = [...document.querySelectorAll(".cards a")];
    const missed = [];
    for (const link of links) {
      link.scrollIntoView();
      link.click();
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const target = document.getElementById(link.hash.slice(1));
      const shown = target.matches("h3") ? target.nextElementSibling : target.firstElementChild;
      const { top, bottom } = shown.getBoundingClientRect();
      if (!shown.checkVisibility() || top < 0 || bottom > innerHeight) {
        missed.push(link.hash);
      }
    }
    return { followed: links.length, missed };
  });
  assert.ok(followed >= 24);
  assert.deepEqual(missed, []);
});

testOnBoth("a reload shows the table that a link led to", "questions.html", async (page) => {
  await page.locator("#answers .group a").nth(1).click();
  await page.locator("#answers .group a").nth(9).click();
  await page.reload();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await assertInView(page.locator("h3:target + .table"));
});

testOnBoth("one variant is shown beside its baseline, and only in its own problem", "few.html", async (page) => {
  const offered = () => page.locator("[name=variant] option").allTextContents();
  await page.selectOption("[name=variant]", { index: (await offered()).lastIndexOf("simd") });
  assert.deepEqual(await shownWorkloads(page), ["ice"]);
  await page.selectOption("[name=problem]", "trees");
  assert.deepEqual(await offered(), ["all", "age-buckets", "vector-insert"]);
  assert.deepEqual(await shownWorkloads(page), ["forest"]);
  await page.selectOption("[name=problem]", "tanks");
  await page.selectOption("[name=variant]", "simd");
  const rows = await page.locator("tr[data-variant]:visible").allTextContents();
  assert.equal(rows.length, 2);
  assert.match(rows[0], /^simd.*faster/);
  assert.match(rows[1], /^grid.*baseline/);
});

testOnBoth("the rounds have an axis, on which a small spread looks small", "few.html", async (page) => {
  const row = page.locator("tr[data-variant=plan]").first();
  await row.locator("summary").click();
  assert.deepEqual(await row.locator(".rounds span:visible").allTextContents(), ["−10%", "+10%"]);
  // They lie within 3.85% of their median.
  assert.match(await row.locator("path").first().getAttribute("d"), /^M62 0v3(M\d+ 0v3){7}M138 0v3$/);
  assert.match(await row.locator("path.median").getAttribute("d"), /^M100 /);
  assert.deepEqual(await cutOff(row.locator("td")), []);
});

writeResults("long.csv", [
  { variant: "grid", time: 2e9 },
  { variant: "a_name_that_is_much_too_long_for_one_line_of_a_phone_20240001.cpp", time: 1e5 },
  { variant: "plan", time: 1.99e9 },
  { variant: "mine", status: "wrong", note: "it said 7 where the answer is 8, on the second input" },
]);
gridlab(["report", "long.csv", "-o", "long.html"]);
testOnBoth("a workload's table shows every column, whatever the names", "long.html", async (page) => {
  const cells = page.locator(".workload td:not(.bar):visible");
  assert.match((await cells.allTextContents()).join("|"), /\.cpp\|104 µs\|20,000×\|.*\|faster\|.*\|wrong\|it said 7/s);
  assert.deepEqual(await cutOff(cells), []);
  await assertFitsWidth(page);
});

const COUNTED = Array.from({ length: 14 }, (_, i) => `a_solution_with_a_long_name_${i}.cpp`);
writeResults(
  "counted.csv",
  COUNTED.map((variant, i) => ({ variant, time: 1e6 + 1e5 * i, instructions: 123e6 + 1e6 * i })),
);
gridlab(["report", "counted.csv", "-o", "counted.html"]);
testOnBoth("the counts of every contestant show, and none is cut off", "counted.html", async (page) => {
  const names = await page.locator(".counts th.number").allTextContents();
  assert.deepEqual(names.toSorted(), COUNTED.toSorted());
  assert.deepEqual(await cutOff(page.locator(".counts :is(.table, th, td)")), []);
  await assertFitsWidth(page);
});

gridlab(["bench", "--problem", "firestorm", "--timer", "kernel", "--rounds", "1", "-o", "default.csv"]);
gridlab(["report", "default.csv", "-o", "default.html"]);
testOnBoth("in the default suite, a winner's name leads to its lines", "default.html", async (page) => {
  await page.locator(".workload tr[data-variant] a").first().click();
  await assertInView(page.locator(":target .lines"));
  assert.match(await page.locator(":target dt").first().textContent(), /^[\d.]+% \S+:\d+$/);
});

testOnBoth("the default suite's cards call each side by its plain name", "default.html", async (page) => {
  const sides = (question) =>
    page.locator("#answers article", { hasText: question }).locator(".side").allTextContents();
  assert.deepEqual((await sides("or in place?")).sort(), ["copy", "in place"]);
  assert.deepEqual((await sides("iterative BFS?")).sort(), ["BFS", "DFS"]);
  assert.doesNotMatch(await page.innerText("#answers"), /\+[bd]fs/);
});

const turning = { problem: "firestorm", question: "Copy?", description: "ice", hottest: "turn 94%" };
writeResults("cause.csv", [
  { ...turning, variant: "copy+bfs", side_name: "copy", drawback: "moves each cell twice", time: 2000, instructions: 8000 },
  { ...turning, variant: "in-place+bfs", side_name: "in place", time: 1000, instructions: 4000 },
]);
gridlab(["report", "cause.csv", "-o", "cause.html"]);
testOnBoth("a card's cause starts in plain words, and a count backs it", "cause.html", async (page) => {
  assert.equal(await page.textContent("#answers h2"), "in place wins, by 2.00×");
  assert.equal(
    await page.textContent(".cause"),
    "Why: copy moves each cell twice, so it does more work. On ice (8 cells, 1 step) it takes 2.00× as " +
      "long as in place, and runs 2.00× the instructions.",
  );
  await assertInView(page.locator(".cause"));
  await page.locator("#answers").getByRole("link", { name: "in place" }).click();
  assert.match(await page.textContent(":target h3"), /^in-place\+bfs/);
});

testOnBoth("a variant without lines has the command that shows them", "few.html", async (page) => {
  await page.locator(".workload").getByRole("link", { name: "plan" }).first().click();
  await assertInView(page.locator(":target").getByText("gridlab explain tanks plan"));
  assert.equal(await page.locator(":target .idea").count(), 1);
  assert.equal(await page.locator('[id="variant/tanks/mine"] p').count(), 1, "its idea is unknown");
});

test("a table sorts by value across units, with the empty cells last", () =>
  withPage("few.html", {}, async (page) => {
    const table = page.locator(".workload table").first();
    for (const [heading, order] of [
      ["variant", "big grid mine plan simd"],
      ["time", "simd plan grid big mine"],
      ["time", "grid plan simd big mine"],
      ["speed-up", "grid plan simd big mine"],
    ]) {
      await table.getByRole("button", { name: heading }).press("Enter");
      assert.equal((await shownVariants(table)).join(" "), order);
    }
    assert.equal(await table.locator("[aria-sort=ascending]").textContent(), "speed-up");
  }));

test("without scripts, a bar has its exact time and opens to its rounds", () =>
  withPage("few.html", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("#filters:visible, #download:visible").count(), 0);
    const row = page.locator("tr[data-variant=plan]").first();
    assert.equal(
      await row.getAttribute("title"),
      "plan: median 31,200.00 ns (95% interval 30,300.00 to 32,100.00)",
    );
    await row.locator("summary").press("Enter");
    assert.match(await row.innerText(), /9 rounds, from 30.0 µs to 32.4 µs/);
    assert.match(await page.locator("tr[data-variant=big]").innerText(), /declined\s+too large/);
  }));

test("a variant has one colour, in light and in dark", async () => {
  for (const [colorScheme, paper] of [
    ["light", "rgb(255, 255, 255)"],
    ["dark", "rgb(20, 23, 26)"],
  ]) {
    await withPage("few.html", { colorScheme }, async (page) => {
      const styles = (selector, property) =>
        page.$$eval(
          selector,
          (all, name) => all.map((one) => getComputedStyle(one)[name]),
          property,
        );
      assert.deepEqual(await styles("body", "backgroundColor"), [paper]);
      const fills = await styles("#answers rect, [data-variant=age-buckets] rect", "fill");
      const [, underline] = await styles(".side", "borderBottomColor");
      assert.deepEqual(fills, [underline, underline]);
    });
  }
});

test("it fits a phone, and prints its closed workloads without its controls", () =>
  withPage("questions.html", PHONE, async (page) => {
    await assertFitsWidth(page);
    assert.deepEqual(
      await page.$$eval("#answers figure:has(table)", (all) =>
        all.map((one) => one.scrollWidth - one.clientWidth),
      ),
      [0, 0, 0],
    );
    const printed = () =>
      page
        .locator(".workload table")
        .last()
        .evaluate((table) => table.checkVisibility());
    assert.equal(await printed(), false);
    await page.setViewportSize({ width: 700, height: 1000 });
    await page.emulateMedia({ media: "print" });
    assert.equal(await printed(), true);
    assert.equal(await page.locator("nav:visible, select:visible").count(), 0);
    await assertFitsWidth(page);
  }));

test("one workload's download is the file that bench wrote", async () => {
  writeFileSync(join(folder, "in"), gridlab(["gen", "tanks", "--size", "8"]));
  gridlab([
    "bench",
    "--problem",
    "tanks",
    "--input",
    "in",
    "--timer",
    "kernel",
    "--rounds",
    "2",
    "-o",
    "one.csv",
  ]);
  await withReport(["one.csv"], PHONE, async (page) => {
    assert.deepEqual(await shownWorkloads(page), ["in"]);
    assert.equal(await download(page), readFileSync(join(folder, "one.csv"), "utf8"));
  });
});

test("names stay text, and the download of several files compares as they do", async () => {
  writeOddNames("odd.csv");
  const files = ["odd.csv", join(source, "tests/fixtures/format-1.csv"), "few.csv"];
  await withReport(files, PHONE, async (page) => {
    assert.equal(await page.locator("img, main script").count(), 0);
    for (const name of NAMES) {
      await page.selectOption("[name=variant]", name);
      assert.equal((await shownVariants(page)).filter((shown) => shown === name).length, 2);
      await page.locator(".workload").getByRole("link", { name }).first().click();
      assert.ok((await page.locator(":target h3").textContent()).startsWith(name));
    }
    await assertFitsWidth(page);
    const text = await download(page);
    assert.ok(text.includes(",\"'=a_b"), "a spreadsheet must not run a name");
    writeFileSync(join(folder, "again.csv"), text);
    const compared = (paths) => gridlab(["compare", ...paths, "--format", "csv"]);
    assert.equal(compared(["again.csv"]), compared(files));
  });
});

test("the last of 3,000 workloads can be found", async () => {
  writeResults(
    "many.csv",
    Array.from({ length: 9000 }, (_, i) => ({
      workload: `w${Math.floor(i / 3)}`,
      variant: ["grid", "plan", "simd"][i % 3],
      time: 9000 / (1 + (i % 3)),
    })),
  );
  await withReport(["many.csv"], {}, async (page) => {
    await page.fill("[name=workload]", "w2999");
    assert.equal(await page.textContent("output"), "1 of 3,000 shown");
    assert.match(await page.innerText(".workload:not([hidden])"), /simd is 3.00× as fast as grid/);
  });
});

test("whatever a workload shows can be searched for", () =>
  withPage("questions.html", {}, async (page) => {
    const found = async (words) => {
      await page.getByRole("searchbox").fill(words);
      return shownWorkloads(page);
    };
    assert.deepEqual(await found("level 4"), ["copy-or-in-place-levels"]);
    const turns = await found("rotate");
    assert.equal(turns.filter((name) => name.startsWith("copy-or-in-place")).length, 6);
    assert.deepEqual(await found("In Place"), turns);
    assert.deepEqual(await found("dfs-or-bfs-solid/6"), ["dfs-or-bfs-solid"]);
    assert.deepEqual(await found("no such words"), []);
  }));

test("a card's link shows the winner that a filter had hidden", () =>
  withPage("few.html", {}, async (page) => {
    await page.selectOption("[name=variant]", "vector-insert");
    await page.getByRole("link", { name: "a dense forest" }).click();
    assert.deepEqual(await shownVariants(page.locator("h3:target + .table")), ["age-buckets", "vector-insert"]);
  }));

test("a ladder keeps its order", () =>
  withPage("questions.html", {}, async (page) => {
    const ladder = page.locator("table", { hasText: "over the one before" });
    assert.equal(await ladder.count(), 1);
    assert.equal(await ladder.locator("button").count(), 0);
  }));

test("a double click downloads only the rows", () =>
  withPage("few.html", {}, async (page) => {
    const downloads = [];
    page.on("download", (one) => downloads.push(one));
    const started = page.waitForEvent("download");
    await page.$eval("#download", (link) => [link.click(), link.click()]);
    await started;
    await page.waitForTimeout(300);
    assert.equal(downloads.length, 1);
    assert.match(readFileSync(await downloads[0].path(), "utf8"), /^format,run,/);
  }));

test("a report's tab is named after its problems", () =>
  withPage("few.html", {}, async (page) => {
    assert.equal(await page.title(), "tanks, trees, firestorm · gridlab report");
  }));

// Its accepted submission is as slow as the one that is meant to be too slow, and both have long names.
const slow = "import time\nwhile time.process_time() < 0.25: pass\nprint(1)\n";
for (const [name, text] of Object.entries({
  "problem.yaml": "name: tight\nlimits:\n  time_limit: 0.2\n",
  "data/secret/a_case_with_a_rather_long_name.in": "1\n",
  "data/secret/a_case_with_a_rather_long_name.ans": "1\n",
  "submissions/accepted/a_slow_solution_with_a_long_name.py": slow,
  "submissions/time_limit_exceeded/not_any_slower_than_the_other.py": "print(1)\n",
})) {
  mkdirSync(dirname(join(folder, "tight", name)), { recursive: true });
  writeFileSync(join(folder, "tight", name), text);
}
gridlab(["run", "tight", "-o", "tight-results", "--rounds", "1"], 1);

testOnBoth("a package that no limit suits says so, in a table that fits", "tight-results/report.html", async (page) => {
  assert.match(await page.textContent("#opening"), /No limit/i);
  assert.equal(await page.$eval("#opening figure", (one) => one.scrollWidth - one.clientWidth), 0);
  assert.deepEqual(await cutOff(page.locator("#opening :is(th, td):not(.bar)")), []);
  await assertFitsWidth(page);
});
