import { defaultKeymap, history, historyField, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Line } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { MakeEditor } from "./editor";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--series-4)" },
  { tag: tags.string, color: "var(--series-3)" },
  { tag: [tags.number, tags.bool], color: "var(--series-1)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--series-0)" },
]);

const mixwellEditor: MakeEditor = (parent, name, histories, onType, language = "python") => {
  let fromPage = false;
  let onShow: string | undefined;
  const extensions = [
    lineNumbers(),
    history(),
    language === "python" ? [pythonLanguage, indentUnit.of("    ")] : [],
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(colours),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && !fromPage) onType(update.state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, extensions });
  const fields = { history: historyField };
  const holds = (text: string): boolean => view.state.toText(text).eq(view.state.doc);
  const lineAt = (line: number): Line => view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
  const putAway = (): void => void (onShow !== undefined && histories.set(onShow, view.state.toJSON(fields)));
  return {
    show(script, text) {
      // Typing can turn a fixed script into one that learns, and its history then goes with it.
      if (script !== onShow && !(onShow && holds(text))) {
        putAway();
        const kept = histories.get(script);
        view.setState(
          kept ? EditorState.fromJSON(kept, { extensions }, fields) : EditorState.create({ doc: text, extensions }),
        );
      }
      onShow = script;
      histories.delete(script);
      if (holds(text)) return;
      fromPage = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      fromPage = false;
    },
    mark(mistakes) {
      const marks = mistakes.map(({ line, message }) => {
        const { from, to } = lineAt(line);
        return { from, to, severity: "error" as const, message };
      });
      view.dispatch(setDiagnostics(view.state, marks));
    },
    reveal(line) {
      const anchor = lineAt(line).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    destroy() {
      putAway();
      view.destroy();
    },
  };
};

Object.assign(window, { mixwellEditor });
