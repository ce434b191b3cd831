// Results files for the tests of the report and the charts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, source } from "./support.js";

export const QUESTIONS = join(source, "results/reference-questions.csv");
export const TARGETS = join(source, "results/reference-targets.csv");

const USUAL = {
  format: 1,
  run: "r",
  round: 1,
  timer: "kernel",
  phase: "total",
  problem: "tanks",
  workload: "w",
  variant: "grid",
  wall_ns: "",
  status: "ok",
  cells: 8,
  steps: 1,
  note: "",
  series: "",
  question: "",
  description: "",
  instructions: "",
  side_name: "",
  drawback: "",
  hottest: "",
  hottest_lines: "",
  cpu: "",
  size: "",
  unit: "",
  l1_bytes: "",
  l2_bytes: "",
  l3_bytes: "",
  parameter_gap: "",
};

/** Each contestant that has a `time` gets rounds of that, 1% more, 2% more and so on. */
export function writeResults(name, contestants, rounds = 9) {
  const lines = contestants.flatMap(({ time, ...columns }) =>
    Array.from({ length: time ? rounds : 1 }, (_, i) => {
      const wall_ns = time ? (time * (100 + i)) / 100 : "";
      const row = { ...USUAL, ...columns, round: i + 1, wall_ns };
      return Object.values(row)
        .map((cell) => `"${String(cell).replaceAll('"', '""')}"`)
        .join(",");
    }),
  );
  writeFileSync(join(folder, name), [Object.keys(USUAL).join(","), ...lines, ""].join("\n"));
}

export const NAMES = [
  "</template><script>alert(1)</script>",
  "\"'><img src=x onerror=alert(2)>",
  "=a_b^{c} `touch d` \\n @e &amp; %s%n",
  "나무 재테크  풀이",
];

/** Every text column has such names, and one contestant fails. */
export function writeOddNames(name) {
  const text = NAMES.join(" ");
  const contestants = [1, 100].flatMap((cells) =>
    NAMES.map((variant, i) => ({
      variant,
      cells,
      problem: NAMES[1],
      workload: `${NAMES[0]}/${cells}`,
      series: NAMES[0],
      question: text,
      description: NAMES[3],
      note: text,
      cpu: text,
      hottest: text,
      hottest_lines: `1.0% a.c:1: ${text}`,
      instructions: 1000 * (i + 1),
      ...(i === 2 && cells > 1
        ? { status: "crash" }
        : { time: cells > 1 ? 9000 / (i + 1) : 50 * (i + 1) }),
    })),
  );
  writeResults(name, contestants);
}

/** One sweep over many numbers and one over odd words. In each the winner changes. */
export function writeSweeps(name) {
  const numbers = Array.from({ length: 40 }, (_, i) => 1000 * (i + 1));
  const contestants = Object.entries({ numbers, words: NAMES }).flatMap(([series, values]) =>
    values.flatMap((parameter_gap, i) => {
      const columns = { series, parameter_gap, workload: `${series}/${i}` };
      return [
        { ...columns, variant: "grid", time: 250 },
        { ...columns, variant: "plan", time: 100 * (i + 1) },
      ];
    }),
  );
  writeResults(name, contestants);
}

/** A sweep over bytes that outgrows three caches. In it the winner changes. */
export function writeGrowth(name) {
  const caches = { l1_bytes: 2 ** 15, l2_bytes: 2 ** 19, l3_bytes: 2 ** 25 };
  const contestants = [1e3, 1e5, 1e7, 1e9].flatMap((size) => {
    const columns = { ...caches, size, unit: "bytes", cells: "", steps: "", series: "text" };
    return [
      { ...columns, workload: `text/${size}`, variant: "grid", time: 2 * size },
      { ...columns, workload: `text/${size}`, variant: "plan", time: size ** 1.1 / 3 },
    ];
  });
  writeResults(name, contestants);
}
