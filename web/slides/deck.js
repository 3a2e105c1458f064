// Shows a deck of slides. nnbook/slides writes its markup.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";

import { keepFitted } from "../fit.js";
import { shareKeys } from "./keys.js";

// The speaker's window shows two more copies of the deck, which must not each start a Python.
if (new URLSearchParams(location.search).has("receiver")) {
  for (const demo of document.querySelectorAll("[data-demo]")) {
    demo.removeAttribute("data-demo");
    keepFitted(demo.parentElement);
  }
}

function prepareMaths() {
  for (const piece of document.querySelectorAll("mjx-math [class*=nn-step-]")) {
    piece.dataset.fragmentIndex = piece.className.match(/nn-step-(\d+)/)[1];
    piece.classList.add("fragment");
  }
  // The speaker's window lacks MathJax's styles, but the browser can show MathML by itself.
  for (const maths of document.querySelectorAll(".notes mjx-container")) {
    maths.replaceWith(maths.querySelector("math"));
  }
}

/** An equation or code that is too wide for its column gets smaller type, down to a limit. */
function fitWidths() {
  const boxes = [...document.querySelectorAll(".nn-equation, .nn-listing, .nn-printed")];
  const rooms = boxes.map((box) => box.clientWidth / box.querySelector("mjx-math, pre")?.offsetWidth);
  boxes.forEach((box, i) => rooms[i] < 1 && box.style.setProperty("--room", 0.98 * rooms[i]));
}

async function start() {
  await window.MathJax?.startup?.promise;
  prepareMaths();
  const deck = new Reveal(document.querySelector(".reveal"), {
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    transition: "none",
    backgroundTransition: "none",
    controlsTutorial: false,
    pdfSeparateFragments: false,
    slideNumber: "c",
    hash: true,
    viewDistance: Infinity, // see deck.css
    mobileViewDistance: Infinity,
    scrollActivationWidth: null,
    defaultTiming: 0, // without one, the speaker gets no pacing clock
    plugins: [Notes],
  });
  shareKeys(deck);
  await deck.initialize();
  fitWidths();
}

start();
