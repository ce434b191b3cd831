// The labels of plot's charts, where Chromium really draws them.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { QUESTIONS, TARGETS, writeGrowth, writeOddNames, writeResults, writeSweeps } from "./results.js";
import { folder, gridlab, source, withPage } from "./support.js";

/** Runs in the page. Names each label that leaves its picture, or meets a label, a line or a bar. */
function findCollisions() {
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [...document.querySelectorAll("svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")].map((text) => {
      // A label's box includes the font's space between lines, which has no ink.
      const { left, right, top, bottom, height } = text.getBoundingClientRect();
      return [
        text.textContent,
        { left, right, top: top + height / 8, bottom: bottom - height / 8 },
      ];
    });
    const shapes = [...svg.querySelectorAll("g polygon, g use")].map((shape) =>
      shape.getBoundingClientRect(),
    );
    for (const path of svg.querySelectorAll("g path")) {
      for (const [, ...ends] of path
        .getAttribute("d")
        .matchAll(/([\d.]+),([\d.]+)\s+L(?=([\d.]+),([\d.]+))/g)) {
        const [x1, y1, x2, y2] = ends.map(Number);
        shapes.push({
          left: frame.left + Math.min(x1, x2),
          right: frame.left + Math.max(x1, x2),
          top: frame.top + Math.min(y1, y2),
          bottom: frame.top + Math.max(y1, y2),
        });
      }
    }
    return labels.flatMap(([text, box], i) => {
      const inside =
        box.left >= frame.left &&
        box.right <= frame.right &&
        box.top >= frame.top &&
        box.bottom <= frame.bottom;
      const others = [...labels.slice(0, i).map(([, other]) => other), ...shapes];
      return inside && !others.some((other) => meet(box, other))
        ? []
        : [`${svg.parentElement.id}: ${text}`];
    });
  });
}

/** Returns the text of all the labels. */
async function assertClean(words, sizes) {
  const pictures = sizes.flatMap((size) =>
    gridlab([
      "plot",
      ...words,
      "-o",
      `charts-${size}`,
      ...(size === "usual" ? [] : ["--size", size]),
    ])
      .trim()
      .split("\n")
      .map((path) => `<div id="${path}">${readFileSync(join(folder, path), "utf8")}</div>`),
  );
  writeFileSync(join(folder, "charts.html"), `<meta charset=utf-8>${pictures.join("")}`);
  let labels = "";
  await withPage("charts.html", {}, async (page) => {
    assert.deepEqual(await page.evaluate(findCollisions), []);
    labels = (await page.locator("text").allTextContents()).join("\n");
  });
  return labels;
}

test("the questions and the ladder are whole at each size", async () => {
  const labels = await assertClean(
    [QUESTIONS, "--question", "?"],
    ["usual", "16:9", "4:3", "paper"],
  );
  assert.match(labels, /Recursive DFS, or iterative BFS\?/);
  assert.doesNotMatch(labels, /…|These are the first/);
});

test("every other kind of chart is whole", async () => {
  const workloads = ["trees-judge-worst", "trees-old", "tanks-start-up"].flatMap((name) => [
    "--workload",
    name,
  ]);
  const labels =
    (await assertClean([TARGETS, ...workloads], ["16:9", "paper"])) +
    (await assertClean([QUESTIONS, "--workload", "dfs-or-bfs-solid"], ["4:3"])) +
    (await assertClean([join(source, "tests/fixtures/format-1.csv"), "--all"], ["usual"]));
  assert.doesNotMatch(labels, /…|phase answer|\b0 steps|\b1 cells/);
});

test("long and odd names stay text, and stay apart in any shape", async () => {
  writeOddNames("odd.csv");
  const labels = await assertClean(
    ["odd.csv", "--all"],
    ["usual", "16:9", "300x300", "400x900", "2000x300"],
  );
  assert.ok(labels.includes("=a_b^{c} `touch d` \\n @e &amp; %s%n"));
  assert.ok(!existsSync(join(folder, "d")));
});

test("the values of a sweep stay apart", async () => {
  writeSweeps("sweeps.csv");
  const labels = await assertClean(["sweeps.csv", "--all"], ["usual", "16:9", "400x900"]);
  assert.match(labels, /between gap 2000 and 3000/);
});

test("a growth chart's caches and throughputs stay apart", async () => {
  writeGrowth("growth.csv");
  const labels = await assertClean(
    ["growth.csv"],
    ["usual", "16:9", "paper", "300x300", "400x900", "2000x300"],
  );
  assert.match(labels, /outgrows L3 32 MiB/);
  assert.match(labels, /500 MB\/s/);
});

// How people without one of the three kinds of cone see linear RGB (Machado, Oliveira and Fernandes, 2009).
const VISIONS = [
  [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];
const TO_XYZ = [[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];

/** The colour in CIELAB, where a distance of 2 can just be seen. */
function seenAs(vision, rgb) {
  const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, x, i) => sum + x * vector[i], 0));
  const linear = rgb.map((channel) => (channel / 255) ** 2.2);
  const [x, y, z] = times(TO_XYZ, times(vision, linear).map((channel) => Math.max(channel, 0))).map(Math.cbrt);
  return [116 * y, 500 * (x - y), 200 * (y - z)];
}

test("the colours of eight variants stay apart under each kind of colour blindness", () => {
  writeResults("eight.csv", [..."abcdefgh"].map((variant, i) => ({ problem: "p", variant, time: 100 * (i + 1) })));
  const chart = readFileSync(join(folder, gridlab(["plot", "eight.csv", "-o", "eight"]).trim()), "utf8");
  const colours = [...chart.matchAll(/polygon fill = 'rgb\(([^)]*)\)'/g)].map(([, rgb]) => rgb.split(",").map(Number));
  assert.equal(colours.length, 8);
  for (const vision of VISIONS) {
    const seen = colours.map((rgb) => seenAs(vision, rgb));
    seen.forEach((one, i) => seen.slice(0, i).forEach((other, j) =>
      assert.ok(Math.hypot(...one.map((value, k) => value - other[k])) > 14, `${colours[i]} and ${colours[j]}`)));
  }
});
