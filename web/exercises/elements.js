// What exercises and cells share. Learners' code and output reach the page through these, so they stay text.

export const UNSAVED = "Not saved: this browser’s storage is full or blocked. Use “Export answers”, above the exercises, before you leave.";
export const NO_EDITOR = "The editor could not be loaded. Check your connection and reload the page.";

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** Set an element's text, without making a screen reader repeat what it has already said. */
export function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** A button that goes while it has the focus hands it to `heir`. */
export function showButton(button, isShown, heir) {
  if (!isShown && button === document.activeElement) heir.focus();
  button.hidden = !isShown;
}
