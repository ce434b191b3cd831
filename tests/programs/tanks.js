// A right solution of tanks. A pile is a list of columns, each from the bottom up.
const [, tolerance, ...start] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);

function levelAndFlatten(pile) {
  return pile.flatMap((column, x) => column.map((fish, y) =>
    [pile[x - 1]?.[y], pile[x + 1]?.[y], column[y - 1], column[y + 1]]
      .reduce((sum, near) => sum + Math.trunc(((near ?? fish) - fish) / 5), fish)));
}

function roll(row) {
  let block = [[row.shift()]];
  while (block[0].length <= row.length) {
    block = block[0].map((_, y) => [row.shift(), ...block.map((column) => column[y]).reverse()]);
  }
  return [...block, ...row.map((fish) => [fish])];
}

function fold(pile) {
  const half = pile.length / 2;
  return pile.slice(half).map((column, x) => [...column, ...[...pile[half - 1 - x]].reverse()]);
}

let row = start;
let rounds = 0;
for (; Math.max(...row) - Math.min(...row) > tolerance; rounds++) {
  const least = Math.min(...row);
  row = levelAndFlatten(roll(row.map((fish) => fish + (fish === least))));
  row = levelAndFlatten(fold(fold(row.map((fish) => [fish]))));
}
// The tests put a mistake here.
console.log(rounds);
