// A window over the page, in the page's theme. Escape, its Close button or a press outside ends it.
import { element } from "./exercises/elements.js";

export const button = (text, onclick = null) => element("button", text, { type: "button", onclick });

/** Show `contents` under a bar that holds the `title` and `tools`. */
export function openDialog(className, title, tools, ...contents) {
  const dialog = element("dialog", "", { className: `nn-dialog ${className}` });
  const bar = element("div", "", { className: "nn-dialog-bar" });
  const close = button("Close", () => dialog.close());
  close.autofocus = true;
  bar.append(element("strong", title), ...tools, close);
  dialog.append(bar, ...contents);
  dialog.setAttribute("aria-label", title);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
