// Small helps for reading by keyboard and on paper.

// Whatever scrolls sideways must be reachable without a mouse. A fold's contents get a size only
// when it opens, and an equation only once it is typeset.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
const SCROLLERS = "div.math, .highlight pre, .pst-scrollable-table-container";

window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const element of document.querySelectorAll(SCROLLERS)) sizes.observe(element);
});

// The code folds come with a vague label that hides their visible one from screen readers.
for (const summary of document.querySelectorAll("details.hide > summary")) {
  summary.removeAttribute("aria-label");
}

// Sphinx marks the references as a list, and its entries with a role that lists no longer accept.
for (const entry of document.querySelectorAll(".citation-list > .citation")) entry.setAttribute("role", "listitem");

// Paper has no folds.
window.addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".nn-fold:not([open])");
  closed.forEach((fold) => (fold.open = true));
  const restore = () => closed.forEach((fold) => (fold.open = false));
  window.addEventListener("afterprint", restore, { once: true });
});
