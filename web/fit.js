// Arranges and scales a demo so that it fills its frame, with nothing to scroll.

const FIGURE_SCALE = 1.1; // at which a figure's labels are as large as those of the controls
const [LEAST_SCALE, MOST_SCALE, HALVINGS] = [0.2, 8, 8];
const LAYOUTS = ["above", "beside", "above stacked", "beside stacked"]; // see styles/fitted.css

/** Keep the demo in `frame` fitted to it, for as long as the frame has the class "nn-fitted". */
export function keepFitted(frame) {
  const readout = frame.querySelector(".nn-readout");
  const isFitted = () => frame.classList.contains("nn-fitted") && frame.clientHeight > 0;
  function refit() {
    readout.style.minHeight = "";
    if (isFitted()) fit(frame);
  }
  new ResizeObserver(refit).observe(frame);
  frame.addEventListener("rearranged", refit);

  // The readout keeps any room that it has needed, or the figure would pulse as its text changes.
  new ResizeObserver(() => {
    if (isFitted()) readout.style.minHeight = getComputedStyle(readout).height;
  }).observe(readout);
}

function fit(frame) {
  frame.classList.add("nn-measuring");
  let best = { scale: 0 };
  for (const layout of LAYOUTS) {
    const scale = largestScale(frame, layout);
    if (scale > best.scale) best = { layout, scale };
  }
  frame.classList.remove("nn-measuring");
  arrange(frame, best.layout, best.scale);
}

function largestScale(frame, layout) {
  let [low, high] = [LEAST_SCALE, MOST_SCALE];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = Math.sqrt(low * high);
    arrange(frame, layout, middle);
    if (hasRoom(frame, layout)) low = middle;
    else high = middle;
  }
  return low;
}

function arrange(frame, layout, scale) {
  frame.dataset.layout = layout;
  frame.style.setProperty("--scale", scale);
}

/** These sizes leave out transforms: ours, and that of a deck of slides around the frame. */
function hasRoom(frame, layout) {
  const [controls, svg] = [".nn-controls", ".nn-figure > svg"].map((part) => frame.querySelector(part));
  const trueWidth = svg.style.getPropertyValue(layout.includes("stacked") ? "--stacked-width" : "--width");
  const isWhole = controls.scrollHeight <= controls.clientHeight + 1;
  return isWhole && parseFloat(getComputedStyle(svg).width) >= FIGURE_SCALE * parseFloat(trueWidth);
}
