// Prepares a page for the PDF. nnbook/pdf.py adds this script, and readers never load it.
const article = document.querySelector("article.bd-article");
const GIVEAWAYS = "details:is(.nn-hint, .nn-solution, .nn-answer, .nn-working, .nn-option)";
const homeOf = (fold) => fold.closest(".nn-box, section");

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A fold's contents under a short heading. An option's own words stay with its question. */
function takeOut(fold, letter) {
  const summary = fold.querySelector("summary");
  summary.remove();
  const part = make("div", {}, ...fold.childNodes);
  let heading = "";
  if (fold.matches(".nn-option")) {
    heading = `(${letter}) `;
    fold.before(make("p", { className: "nn-option" }, heading, ...summary.childNodes));
  } else if (fold.matches(".nn-hint")) heading = summary.textContent.replace(/ of \d+/, ". ");
  else if (fold.matches(".nn-solution")) heading = "Solution. ";
  fold.remove();
  if (!part.firstElementChild?.matches("p") && heading) part.prepend(make("p", { className: "nn-lead" }));
  part.firstElementChild?.prepend(heading && make("strong", {}, heading));
  return part;
}

window.paper = {
  /** Swaps each question's hints and answers for a link to the back, and returns them as numbered notes. */
  takeAnswers(firstNumber, back) {
    const notes = [];
    const boxes = [...article.querySelectorAll(GIVEAWAYS)].map(homeOf);
    for (const box of new Set(boxes)) {
      const folds = [...box.querySelectorAll(GIVEAWAYS)].filter((fold) => homeOf(fold) === box);
      const number = firstNumber + notes.length;
      const hints = folds.filter((fold) => fold.matches(".nn-hint")).length;
      const what = !hints ? "Answer" : hints < folds.length ? "Hints and solution" : "Hints";
      const link = make("a", { href: `${back}#note-${number}` }, `${what}: note ${number}, at the back`);
      folds.at(-1).after(make("p", { className: "nn-to-back" }, link));
      const title = box.querySelector(".nn-box-title, h1, h2, h3, h4").cloneNode(true);
      title.querySelector(".headerlink")?.remove();
      box.prepend(make("div", { id: `question-${number}` }));

      const options = folds.filter((fold) => fold.matches(".nn-option"));
      const body = make("div", {}, ...folds.map((fold) => takeOut(fold, String.fromCharCode(97 + options.indexOf(fold)))));
      for (const inner of body.querySelectorAll("a[href]")) inner.setAttribute("href", inner.href);
      notes.push({ number, title: title.innerHTML, body: body.innerHTML });
    }
    return notes;
  },

  heading: () => article.querySelector(":scope > section > h1").textContent.replace(/#$/, ""),

  /** Puts the notes in place of the page's own text. */
  async show(html) {
    article.replaceChildren(make("section", { innerHTML: html }));
    article.getBoundingClientRect(); // laying it out is what asks for the fonts
    await document.fonts.ready;
  },

  /** MathJax writes styles for just the symbols on its page, and the notes need them too. */
  mathsStyles() {
    return [...(document.getElementById("MJX-CHTML-styles")?.sheet.cssRules ?? [])].map((rule) => rule.cssText);
  },

  /** Makes Chromium write down where every id lands, and keep each link's whole address. */
  markPlaces() {
    for (const link of article.querySelectorAll("a[href]")) {
      if (link.origin === location.origin) link.search = "?"; // so that none counts as within the page
    }
    const links = [...article.querySelectorAll("[id]")].map(({ id }) => make("a", { href: `#${id}` }));
    document.body.append(make("div", { hidden: true }, ...links));
  },
};
