// The editor's look. style.css cannot reach into it, but for the variables used here.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--comment)" },
  { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: [tags.number, tags.atom], color: "var(--number)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.function(tags.variableName), color: "var(--call)" },
]);

const control = {
  minHeight: "var(--control)",
  border: "1px solid var(--edge)",
  borderRadius: "6px",
  background: "var(--panel)",
  color: "var(--text)",
  fontSize: "var(--code-size)",
};

const layout = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.55" },
  ".cm-content": { padding: "8px 0 28px", caretColor: "var(--text)" },
  ".cm-line": { paddingLeft: "calc(6px + var(--hang))", textIndent: "calc(-1 * var(--hang))" },
  ".cm-gutters": { border: "none", background: "var(--panel)", color: "var(--comment)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px 0 8px" },
  ".cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
  "&.cm-focused .cm-matchingBracket, .cm-searchMatch": { background: "var(--match)" },
  ".cm-panels": { borderColor: "var(--edge)", background: "var(--page)", color: "var(--text)" },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
  ".cm-button, .cm-textfield": control,
  ".faulty": { background: "var(--fault-ground)", boxShadow: "inset 2px 0 var(--fault)" },
  ".faulty::after": {
    content: "attr(data-reason)",
    display: "block",
    textIndent: "0",
    color: "var(--fault)",
    fontFamily: "var(--sans)",
  },
  mark: {
    background: "none",
    color: "inherit",
    textDecoration: "underline wavy var(--fault)",
    textDecorationSkipInk: "none",
  },
});

export const theme = [layout, syntaxHighlighting(colours)];
