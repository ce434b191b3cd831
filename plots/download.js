// Gives the report's rows as a CSV file. bench/present/packed_rows.h says how they are packed.

/**
 * The lines of the file, each with its line break.
 * @param {string} packed
 */
function unpack(packed) {
  const [header, ...rows] = packed.slice(0, -1).split("\n");
  const columns = header.split(",").length;
  /** The fields of each variant's last row. @type {string[][]} */
  const lastRows = [];
  const lines = rows.map((row) => {
    const [variant, ...changes] = row.split("\t");
    const fields = (lastRows[Number(variant)] ??= Array(columns).fill(""));
    for (let i = 0; i < changes.length; i += 2) {
      fields[Number(changes[i])] = changes[i + 1];
    }
    return `${fields.join(",")}\n`;
  });
  return [`${header}\n`, ...lines];
}

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("rows"));

// The file is made at the first click, just before the browser follows the link.
link.addEventListener(
  "click",
  () => {
    const file = new Blob(unpack(template.content.textContent), { type: "text/csv" });
    link.href = URL.createObjectURL(file);
  },
  { once: true },
);
link.hidden = false;
