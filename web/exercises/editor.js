// CodeMirror. It is large, so it is loaded only when an exercise comes near the screen.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const INDENT = "    ";

/** Let Tab move on through the page, until the learner next types or clicks in the editor. */
function releaseTab(view) {
  view.setTabFocusMode(Infinity);
  return true;
}

/**
 * Returns `{show(code), focus(position)}`. `onEdit(code)` hears only of the learner's own changes, and
 * `onRun()` of Ctrl+Enter. `attributes` go on the text box.
 */
export function createEditor(parent, { code, attributes, onEdit, onRun, isReadOnly = false }) {
  const run = () => (onRun(), true);
  const extensions = [
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorState.readOnly.of(isReadOnly),
    history(),
    pythonLanguage,
    indentUnit.of(INDENT),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter), // exercises.css colours these, in light and dark
    EditorView.contentAttributes.of({ ...attributes, tabindex: "0" }),
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Ctrl-Enter", run },
      { key: "Escape", run: releaseTab },
      { key: "Tab", run: indentMore, shift: indentLess },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
  ];
  const view = new EditorView({ parent, doc: code, extensions });
  releaseTab(view);
  view.contentDOM.addEventListener("blur", () => releaseTab(view));
  view.contentDOM.addEventListener("click", () => view.setTabFocusMode(false));
  // Sphinx would take "/" to mean search, and the arrow keys to mean another page.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());

  return {
    show(text) {
      if (view.state.toText(text).eq(view.state.doc)) return;
      // A new state has no history, so Undo cannot erase text that came from elsewhere.
      view.setState(EditorState.create({ doc: text, extensions }));
    },
    focus(position) {
      view.dispatch({ selection: { anchor: Math.min(position, view.state.doc.length) } });
      view.focus();
    },
  };
}
