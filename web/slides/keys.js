// Shares the keyboard between the deck and its demos, so that a control never traps a clicker.
//
// PageUp and PageDown always turn the page. Some clickers send arrows, so those do too after a control
// was used with the mouse. Only a control that was reached with Tab, or is typed into, keeps its keys.

const CLICKER_KEYS = ["PageUp", "PageDown"];
const TYPED = "textarea, [type=text], [type=number]";

export function shareKeys(deck) {
  let usedPointer = false;
  document.addEventListener("pointerdown", () => (usedPointer = true), true);

  function onKey(event) {
    if (event.key === "Tab") usedPointer = false;
    if (!event.target.closest?.(".nn-demo")) return;
    const keepsKeys = !usedPointer || event.target.matches(TYPED);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || (keepsKeys && ![...CLICKER_KEYS, "Escape"].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    if (event.key !== "Escape") deck.triggerKey(event.keyCode);
  }
  document.addEventListener("keydown", onKey, true);
  deck.configure({ keyboardCondition: () => !document.activeElement.closest(".nn-demo") });

  // Dragging a slider or drawing is not a swipe to the next slide.
  for (const demo of document.querySelectorAll(".nn-demo")) demo.setAttribute("data-prevent-swipe", "");
}
