// Shows what a link within the page leads to, even if that is filtered out or closed.

/** @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const workload = target?.closest("details");
  if (workload?.hidden || workload?.querySelector("[data-variant][hidden]")) {
    document.querySelector("form")?.reset();
    document.querySelector("form")?.dispatchEvent(new Event("input"));
  }
  workload?.toggleAttribute("open", true);
  return target;
}

// The browser scrolls after a click, also if the address stays the same.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  reveal(link?.hash ?? "");
});

// After a reload the browser returns to the old place, where other workloads may have been open.
addEventListener("pageshow", (event) => {
  if (!event.persisted) {
    requestAnimationFrame(() => reveal(location.hash)?.scrollIntoView());
  }
});
