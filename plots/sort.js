// Makes the headings of each `.table table` buttons that sort its rows, unless their order has a
// meaning.

/** What follows a number in a cell, and its factor. @type {Record<string, number>} */
const UNITS = {
  µs: 1e3,
  ms: 1e6,
  s: 1e9,
  million: 1e6,
  KiB: 2 ** 10,
  MiB: 2 ** 20,
  GiB: 2 ** 30,
  "kB/s": 1e3,
  "MB/s": 1e6,
  "GB/s": 1e9,
};

const alphabet = new Intl.Collator("en", { numeric: true });

/**
 * The first number of a text such as "1,250 µs" or "2.00 to 2.10", or NaN.
 * @param {string} text
 */
function numberIn(text) {
  const match = /^(-?[\d,.]+(?:e[-+]\d+)?) ?(\S*)/.exec(text);
  return match ? Number(match[1].replaceAll(",", "")) * (UNITS[match[2]] ?? 1) : NaN;
}

/**
 * Sorts upwards, or downwards if it last sorted upwards. Rows without a value stay at the end.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const [headings, ...rows] = table.rows;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const numeric = heading.classList.contains("number");
  const keyed = rows.map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    const number = numberIn(text);
    return { row, text, number, empty: numeric ? Number.isNaN(number) : text.trim() === "" };
  });
  keyed.sort((a, b) => {
    if (a.empty || b.empty) {
      return Number(a.empty) - Number(b.empty);
    }
    return sign * (numeric ? a.number - b.number : alphabet.compare(a.text, b.text));
  });
  for (const { row } of keyed) {
    table.tBodies[0].append(row);
  }
  for (const cell of headings.cells) {
    cell.ariaSort = null;
  }
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

for (const table of document.querySelectorAll("table")) {
  if (table.rows.length > 2 && table.parentElement?.matches(".table:not(.ordered)")) {
    for (const heading of table.rows[0].querySelectorAll("th")) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }
}
