// CodeMirror, in the page's own colours.
import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { rust } from "@codemirror/lang-rust";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { one } from "../report/dom.js";

const GRAMMARS: [RegExp, () => Extension][] = [
  [/^\.(c|cc|cpp|cxx|c\+\+|h|hpp)$/, cpp],
  [/^\.java$/, java],
  [/^\.[cm]?js$/, javascript],
  [/^\.[cm]?ts$/, () => javascript({ typescript: true })],
  [/^\.py[23]?$/, python],
  [/^\.rs$/, rust],
];

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--violet)" },
  { tag: tags.typeName, color: "var(--teal)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: tags.number, color: "var(--orange)" },
  { tag: [tags.function(tags.variableName), tags.className], color: "var(--blue)" },
  { tag: [tags.comment, tags.meta], color: "var(--faint)" },
]);

export function openPane(
  parent: HTMLElement,
  { onChange, onSubmit }: { onChange(text: string): void; onSubmit(): void },
) {
  const grammar = new Compartment();
  const submit = (): boolean => {
    onSubmit();
    return true;
  };
  const extensions = [
    keymap.of([{ key: "Mod-Enter", run: submit }, indentWithTab]),
    basicSetup,
    EditorView.lineWrapping,
    grammar.of([]),
    indentUnit.of("    "),
    syntaxHighlighting(COLOURS),
    EditorView.cspNonce.of(one("script[nonce]").nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": "Source code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    show(doc: string, focus: boolean): void {
      view.setState(EditorState.create({ doc, extensions }));
      if (focus) view.focus();
    },
    highlight(ending: string): void {
      view.dispatch({
        effects: grammar.reconfigure(GRAMMARS.find(([endings]) => endings.test(ending))?.[1]() ?? []),
      });
    },
  };
}
