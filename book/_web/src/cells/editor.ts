// CodeMirror, in a bundle of its own that loads only when code is to be edited.
import { indentLess, indentMore } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { Decoration, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { EditorView, minimalSetup } from "codemirror";

export interface EditorOptions {
  text: () => string;
  label: string;
  run: () => void;
  changed: (text: string) => void;
}

/** A wrapped line goes on a little to the right of where it began. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => {
    const { text, from } = doc.line(i + 1);
    const style = `--hang: ${text.length - text.trimStart().length + 2}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(lines);
});

export function createEditor({ text, label, run, changed }: EditorOptions, bar: Element | null) {
  let working = false; // Tab indents only once the reader has done more than pass through
  const work = (now: boolean) => {
    working = now;
  };
  const atWork = (command: typeof indentMore) => (view: EditorView) => working && command(view);
  const runAndStay = () => {
    run();
    return true;
  };
  const view = new EditorView({
    doc: text(),
    extensions: [
      Prec.high(keymap.of(["Mod-Enter", "Shift-Enter"].map((key) => ({ key, run: runAndStay })))),
      minimalSetup, // no completion and no closing brackets: the editor holds what was typed
      lineNumbers(),
      bracketMatching(),
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u2000-\u200d\u202f\u2060\u3000]/ }),
      keymap.of([{ key: "Tab", run: atWork(indentMore), shift: atWork(indentLess) }]),
      python(),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.scrollMargins.of(() => ({ top: 60, bottom: 30 + (bar?.clientHeight ?? 0) })),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) changed(update.state.doc.toString());
      }),
    ],
  });
  view.dom.addEventListener("pointerup", () => work(true));
  view.dom.addEventListener("focusout", () => document.hasFocus() && work(false));
  view.dom.addEventListener("keydown", ({ key }) => work(working || !/^(Tab|Shift)$/.test(key)));
  return {
    node: view.dom,
    write(insert: string) {
      if (insert === view.state.doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    focus(at: number, scrollIntoView = false) {
      view.dispatch({ selection: { anchor: Math.min(at, view.state.doc.length) }, scrollIntoView });
      view.focus();
      work(true);
    },
  };
}

export type Editor = ReturnType<typeof createEditor>;
