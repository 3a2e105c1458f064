// Hints and the solution are folds in the page. With scripts on, they wait until they are asked for.

const HELP_FIRST = "nn-help-first";

function show(fold, isShown) {
  fold.classList.toggle("nn-unasked", !isShown);
  fold.open = isShown;
  if (!isShown) return;
  fold.closest(".nn-replies").classList.add(HELP_FIRST);
  fold.scrollIntoView({ block: "nearest" });
}

/** Put a new result back above any help that is open. */
export function showResultFirst(result) {
  result.closest(".nn-replies").classList.remove(HELP_FIRST);
}

export function offerHints(button, folds) {
  folds.forEach((fold) => show(fold, false));
  button.addEventListener("click", () => {
    if (folds.length) show(folds.shift(), true);
    button.textContent = folds.length ? "Next hint" : "No more hints";
    button.setAttribute("aria-disabled", !folds.length);
  });
}

export function offerSolution(button, fold) {
  show(fold, false);
  button.addEventListener("click", () => show(fold, !fold.open));
  fold.addEventListener("toggle", () => button.setAttribute("aria-expanded", fold.open));
}
