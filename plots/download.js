// Gives the report's rows as a CSV file. The page has it in gzip and base64.

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text, { headers: { "Content-Type": "text/csv" } }).blob();
}

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("download"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("rows"));

// The first click makes the file, and is then repeated. Until then the link leads to the page itself,
// so a second click must do nothing.
let isAsked = false;
link.addEventListener("click", async (event) => {
  if (link.protocol === "blob:") {
    return;
  }
  event.preventDefault();
  if (!isAsked) {
    isAsked = true;
    link.href = URL.createObjectURL(await unpack(template.content.textContent));
    link.click();
  }
});
link.hidden = false;
