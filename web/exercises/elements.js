// Learners' code and output reach the page only through these, so they always stay text.

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** Set an element's text, without making a screen reader repeat what it has already said. */
export function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
