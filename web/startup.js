// Tells the reader when the page's scripts cannot run, and why. The build writes this into each page.
// It must work where nothing else does, so it uses no other file, and no syntax newer than 2017.
/* global OLDEST_BROWSERS */
(() => {
  const SLOW_MS = 15000;
  const BROKEN = "The demos and exercises on this page cannot start.";
  let hasStarted = false;
  let notice = null;

  function say(message, mayReload) {
    if (notice) notice.remove();
    notice = document.createElement("div");
    notice.className = "nn-startup d-print-none";
    notice.setAttribute("role", "alert");
    notice.style.cssText = `position: fixed; z-index: 2000; left: 0; right: 0; bottom: 0; padding: 0.7rem 1rem;
      border-top: 3px solid #a84800; background: #fff4e5; color: #222; text-align: center`;
    notice.append(message);
    if (mayReload) addButton("Reload", () => location.reload());
    addButton("Close", () => notice.remove());
    (document.body || document.documentElement).append(notice);
  }

  function addButton(label, onclick) {
    const button = Object.assign(document.createElement("button"), { textContent: label, onclick });
    button.style.cssText = `margin: 0.2rem 0 0.2rem 0.6rem; padding: 0.2rem 0.8rem; border: 1px solid;
      border-radius: 6px; background: #fff; color: #222`;
    notice.append(button);
  }

  // Each of these came to one of the browsers in browsers.json in just the version named there.
  function isRecentBrowser() {
    const likeChrome = window.CSS && CSS.supports("color", "color-mix(in srgb, red, blue)");
    const likeFirefox = Array.prototype.toSorted;
    const likeSafari = window.CompressionStream;
    return likeChrome && likeFirefox && likeSafari;
  }

  async function explainFailure() {
    if (location.protocol === "file:") {
      return say(`${BROKEN} It was opened from a file, and needs a web server: run "make serve".`);
    }
    const script = document.querySelector("script[type=module][src*='/main.js']");
    const response = await fetch(script.src, { cache: "reload" }).catch(() => null);
    if (response && response.status === 404) {
      return say(`${BROKEN} The course has been updated since your browser stored this page.`, true);
    }
    if (!response || !response.ok) return say(`${BROKEN} A file did not arrive: check your connection.`, true);
    const type = response.headers.get("Content-Type");
    if (!/(java|ecma)script/i.test(type)) {
      return say(`${BROKEN} The server sends .js files as ${type}. Its owner must change that to text/javascript.`);
    }
    say(`${BROKEN} Reload it, and if that does not help, try another browser.`, true);
  }

  const slow = setTimeout(() => say("The demos and exercises are still loading.", true), SLOW_MS);
  document.addEventListener("nncourse-started", () => (hasStarted = true));

  // By this event, the page's modules have either run or failed.
  document.addEventListener("DOMContentLoaded", () => {
    clearTimeout(slow);
    if (notice) notice.remove();
    if (!isRecentBrowser()) {
      say(`This browser is too old for the demos and exercises. They need ${OLDEST_BROWSERS}, or newer.`);
    } else if (!window.WebAssembly) {
      say(`${BROKEN} They need WebAssembly, which a security setting such as Lockdown Mode has turned off.`);
    } else if (!hasStarted) {
      explainFailure();
    }
  });
})();
