// Shows the workloads of the report that match its filters.

/** With no more matches than this, they are opened. */
const MOST_OPENED = 6;

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
const variants = /** @type {HTMLSelectElement} */ (form.querySelector("[name=variant]"));
const [anyVariant] = variants.options;
const groups = [...variants.querySelectorAll("optgroup")];
const workloads = [...document.querySelectorAll("details")].filter((one) =>
  one.matches(".workload"),
);

/** @param {string} name */
const valueOf = (name) => String(new FormData(form).get(name));

/**
 * Leaves out case and punctuation, so that "level 4" finds "level=4", and "in place" "in-place".
 * @param {string} text
 */
const plainWords = (text) => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, " ").trim();

/** @type {Map<HTMLElement, string>} */
const texts = new Map();

/**
 * All that a workload shows, and its question. It is gathered at the first search.
 * @param {HTMLElement} workload
 */
function textOf(workload) {
  if (!texts.has(workload)) {
    const parts = [workload.dataset.problem, workload.dataset.question];
    const walker = document.createTreeWalker(workload, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      parts.push(walker.currentNode.textContent ?? "");
    }
    texts.set(workload, plainWords(parts.join(" ")));
  }
  return texts.get(workload) ?? "";
}

/**
 * Offers only the variants of a problem. The chosen one stays if it is among them.
 * @param {string} problem empty for all
 */
function offerVariants(problem) {
  const offered = groups.filter((group) => ["", group.label].includes(problem));
  const [chosen] = variants.selectedOptions;
  variants.replaceChildren(anyVariant, ...offered);
  (variants.contains(chosen) ? chosen : anyVariant).selected = true;
}

/**
 * Hides the rows and lines of other variants, but not of the baseline that the speed-ups are over.
 * Returns whether the variant is there.
 * @param {Element} workload
 * @param {string} variant empty for all
 */
function showVariant(workload, variant) {
  const nameOf = (/** @type {Element} */ part) => part.getAttribute("data-variant");
  const parts = [...workload.querySelectorAll("[data-variant]")];
  const kept = [variant, ...parts.filter((part) => part.hasAttribute("data-baseline")).map(nameOf)];
  for (const part of parts) {
    part.toggleAttribute("hidden", variant !== "" && !kept.includes(nameOf(part)));
  }
  return variant === "" || parts.some((part) => nameOf(part) === variant);
}

function filter() {
  offerVariants(valueOf("problem"));
  // A variant belongs to one problem, though another's may have its name.
  const problem = variants.selectedOptions[0].closest("optgroup")?.label ?? valueOf("problem");
  const [timer, variant] = [valueOf("timer"), valueOf("variant")];
  const words = plainWords(valueOf("workload"));
  for (const workload of workloads) {
    const matches =
      ["", workload.dataset.problem].includes(problem) &&
      ["", workload.dataset.timer].includes(timer) &&
      (words === "" || textOf(workload).includes(words));
    const hasVariant = showVariant(workload, variant);
    workload.hidden = !(matches && hasVariant);
  }
  const shown = workloads.filter((workload) => !workload.hidden);
  if (shown.length <= MOST_OPENED) {
    shown.forEach((workload) => workload.toggleAttribute("open", true));
  }
  status.textContent = `${shown.length.toLocaleString("en")} of ${workloads.length.toLocaleString("en")} shown`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
// A browser may restore the filters' values when the page is loaded again.
addEventListener("pageshow", filter);
