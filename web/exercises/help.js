// Hints and the solution are folds in the page. With scripts on, they wait until they are asked for.

function show(fold, isShown) {
  fold.classList.toggle("nn-unasked", !isShown);
  fold.open = isShown;
}

export function offerHints(button, folds) {
  folds.forEach((fold) => show(fold, false));
  button.addEventListener("click", () => {
    if (folds.length) show(folds.shift(), true);
    button.textContent = folds.length ? "Next hint" : "No more hints";
    button.ariaDisabled = String(!folds.length);
  });
}

export function offerSolution(button, fold) {
  show(fold, false);
  button.addEventListener("click", () => show(fold, !fold.open));
  fold.addEventListener("toggle", () => (button.ariaExpanded = String(fold.open)));
}
