// What a page keeps for when the reader comes back to it. It lasts as long as the tab.

const OURS = "nncourse-tab ";
// This script's address names the edition. What another edition kept would not fit our code.
const keyOf = (name) => `${OURS}${import.meta.url} ${location.pathname} ${name}`;
const MOST_LETTERS = 2_400_000; // the least that a browser lets a tab store, with some to spare

/** Whether the reader came by Back, Forward or reloading, as opposed to following a link. */
export const isReturn = ["back_forward", "reload"].includes(
  performance.getEntriesByType("navigation")[0]?.type,
);

/** Call `action` whenever the page may be about to go. A phone can drop a hidden tab unannounced. */
export function onLeaving(action) {
  window.addEventListener("pagehide", action);
  document.addEventListener("visibilitychange", () => document.hidden && action());
}

/** Keep a value under a name, making room by forgetting what was kept longest ago. */
export function keep(name, value) {
  const text = `${Date.now()} ${JSON.stringify(value)}`;
  if (text.length > MOST_LETTERS) return;
  try {
    while (!fits(keyOf(name), text)) {
      const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(OURS));
      if (!keys.length) return;
      keys.sort((a, b) => parseInt(sessionStorage[a]) - parseInt(sessionStorage[b]));
      sessionStorage.removeItem(keys[0]);
    }
  } catch {
    // The reader has turned storage off.
  }
}

/** The value kept under a name, or null. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)).replace(/^\d+ /, ""));
  } catch {
    return null;
  }
}

function fits(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
