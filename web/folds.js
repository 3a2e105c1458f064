// Folds come back open or closed, as the reader left them.
import { isReturn, keep, onLeaving, recall } from "./memory.js";

const folds = [...document.querySelectorAll("article details")];

// Hidden cells with nothing between them share one "Show the code".
for (const fold of document.querySelectorAll(".nn-code + .nn-code details.hide")) {
  const cellBefore = fold.closest(".nn-code").previousElementSibling;
  const leader = cellBefore.querySelector("details.hide");
  if (!leader || cellBefore.querySelector(".cell_output")) continue;
  fold.classList.add("nn-follower");
  leader.addEventListener("toggle", () => (fold.open = leader.open));
}

const wereOpen = isReturn && recall("folds");
if (wereOpen?.length === folds.length) folds.forEach((fold, i) => (fold.open = wereOpen[i]));

const states = () => folds.map((fold) => fold.open);
let kept = states().join();
onLeaving(() => {
  if (states().join() !== kept) keep("folds", states());
  kept = states().join();
});
