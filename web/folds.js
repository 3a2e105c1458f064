// Folds come back open or closed, as the reader left them.
import { isReturn, keep, onLeaving, recall } from "./memory.js";

const folds = [...document.querySelectorAll("article details")];
const wereOpen = isReturn && recall("folds");
if (wereOpen?.length === folds.length) folds.forEach((fold, i) => (fold.open = wereOpen[i]));

const states = () => folds.map((fold) => fold.open);
let kept = states().join();
onLeaving(() => {
  if (states().join() !== kept) keep("folds", states());
  kept = states().join();
});
