// Shows the workloads of the report that match its filters.

/** With no more matches than this, they are opened. */
const MOST_OPENED = 6;

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
const workloads = [...document.querySelectorAll("details")].filter((one) =>
  one.matches(".workload"),
);

/**
 * Hides the rows and lines of other variants. Returns whether any is left.
 * @param {Element} workload
 * @param {string} variant empty for all
 */
function showVariant(workload, variant) {
  let found = false;
  for (const part of workload.querySelectorAll("[data-variant]")) {
    const wanted = variant === "" || part.getAttribute("data-variant") === variant;
    part.toggleAttribute("hidden", !wanted);
    found ||= wanted;
  }
  return found;
}

function filter() {
  const wanted = Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value)]),
  );
  const part = wanted.workload.trim().toLowerCase();
  for (const workload of workloads) {
    const { problem, timer, workload: names = "" } = workload.dataset;
    workload.hidden = !(
      ["", problem].includes(wanted.problem) &&
      ["", timer].includes(wanted.timer) &&
      names.toLowerCase().includes(part) &&
      showVariant(workload, wanted.variant)
    );
  }
  const shown = workloads.filter((workload) => !workload.hidden);
  for (const workload of shown.length <= MOST_OPENED ? shown : []) {
    workload.open = true;
  }
  status.textContent = `${shown.length.toLocaleString("en")} of ${workloads.length.toLocaleString("en")} shown`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
// A browser may restore the filters' values when the page is loaded again.
addEventListener("pageshow", filter);

// A link must not lead to a workload that is filtered out or closed.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const workload = document.getElementById(link?.hash.slice(1) ?? "")?.closest("details");
  if (workload?.hidden) {
    form.reset();
    filter();
  }
  workload?.toggleAttribute("open", true);
});
