// The "Save for offline" button.
import { EditionChanged, publishedList, save, savedList } from "./saved-copy.js";

const SAVED = "Saved. The whole course now works on this device with no network.";
const OUTDATED = "Your saved copy is of an older edition. Save again to update it.";
const NEEDS_HTTPS = "The course can be saved only from an https address.";
const NO_STORAGE =
  "This window does not let sites save files. Use a window that is not private, and allow this site to store data.";

function explain(error) {
  if (error instanceof EditionChanged) return "Not saved: a new edition has just come out. Save again to get it.";
  if (error.name === "QuotaExceededError") return "Not saved: there is not enough free space on this device.";
  if (error.name === "SecurityError" || error.name === "NotSupportedError") return NO_STORAGE;
  return "Not saved: the download broke off. Check your connection, then save again to fetch the rest.";
}

export async function offerOffline(box) {
  const button = box.querySelector("button");
  const status = box.querySelector("[role=status]");
  const say = (message) => {
    if (status.textContent !== message) status.textContent = message;
  };
  if (!window.isSecureContext) return say(NEEDS_HTTPS);
  if (!navigator.serviceWorker) return say(NO_STORAGE);

  let wasPressed = false;
  button.disabled = false;
  button.addEventListener("click", async () => {
    wasPressed = button.disabled = true;
    say("Saving… 0%");
    try {
      await save((share) => say(`Saving… ${10 * Math.floor(10 * share)}%`));
      say(SAVED);
      navigator.storage?.persist?.(); // or the browser may clear the copy to make room
    } catch (error) {
      console.warn(error);
      say(explain(error));
    }
    button.disabled = false;
  });

  const saved = await savedList().catch(() => undefined);
  if (!saved || wasPressed) return;
  say(SAVED);
  const published = await publishedList().catch(() => saved);
  if (published.version !== saved.version && !wasPressed) say(OUTDATED);
}
