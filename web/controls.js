// Read and write a demo's native inputs, in the values that its Python expects.

const isPlay = (input) => input.hasAttribute("data-playing");
const isLink = (input) => input.hasAttribute("data-link");
const optionsOf = (input) => input.dataset.options && JSON.parse(input.dataset.options);

/** The address of a page that opens this demo from a link. */
const pageOf = (root) =>
  root.hasAttribute("data-in-address") ? location.href.split("#")[0] : new URL(root.dataset.page, location.href).href;

/** Whether an input holds a value, as opposed to being a plain button or a file chooser. */
export const holdsValue = (input) => !["button", "file"].includes(input.type) || isPlay(input);

/** Whether an input is typed in, so that its value counts only once the reader has finished. */
export const isTyped = (input) => ["number", "text"].includes(input.type);

export function read(input) {
  if (isPlay(input)) return input.dataset.playing === "true";
  if (input.type === "checkbox") return input.checked;
  if (input.type === "fieldset") return [...input.elements].filter(read).map((box) => box.value);
  if (isLink(input)) return input.dataset.link;
  if (input.type === "number") return Number(input.defaultValue);
  const position = input.selectedIndex ?? Number(input.value);
  return optionsOf(input) ? (optionsOf(input)[position] ?? "") : position;
}

export function write(input, value) {
  if (isPlay(input)) {
    input.dataset.playing = value;
    input.textContent = JSON.parse(input.dataset.texts)[Number(value)];
  } else if (input.type === "checkbox") {
    input.checked = value;
  } else if (input.type === "fieldset") {
    for (const box of input.elements) box.checked = value.includes(box.value);
  } else if (isLink(input)) {
    input.dataset.link = value;
    input.value = `${pageOf(input.closest("[data-demo]"))}#${value}`;
  } else if (input.type === "number") {
    input.value = input.defaultValue = value;
  } else {
    const position = optionsOf(input) ? optionsOf(input).indexOf(value) : value;
    input[input.type === "range" ? "value" : "selectedIndex"] = position;
    showValue(input);
  }
}

/** Take what was typed as the input's value, or put the old one back if it is not a number. */
export function acceptTyping(input) {
  if (isLink(input)) write(input, input.value.slice(input.value.indexOf("#") + 1));
  else write(input, Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : read(input));
}

/** Give a menu new options, keeping its value if that is still among them. */
export function setOptions(menu, options) {
  if (JSON.stringify(optionsOf(menu)) === JSON.stringify(options)) return;
  const value = read(menu);
  menu.dataset.options = JSON.stringify(options);
  menu.replaceChildren(...options.map((text) => new Option(text)));
  write(menu, value);
}

/** Hide the inputs with these names, with their labels and any fold left empty. Show the rest. */
export function hideOnly(root, names) {
  const wrapper = (input) => input.closest(".nn-setting") ?? input;
  for (const input of root.querySelectorAll("fieldset [name]")) {
    wrapper(input).toggleAttribute("hidden", names.includes(input.name));
  }
  for (const fold of root.querySelectorAll("details")) {
    const inputs = [...fold.querySelectorAll("[name]")];
    fold.toggleAttribute("hidden", inputs.every((input) => wrapper(input).hidden));
  }
}

/** Change an element's text in place. A new text node would make the browser check many styles again. */
export function setText(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.data !== text) node.data = text;
}

/** Update the number beside a slider. */
export function showValue(input) {
  if (input.type !== "range") return;
  const text = input.dataset.texts
    ? JSON.parse(input.dataset.texts)[input.value]
    : Number(input.value).toFixed(input.dataset.decimals).replace("-", "−");
  setText(input.previousElementSibling, text);
  input.setAttribute("aria-valuetext", text);
}
