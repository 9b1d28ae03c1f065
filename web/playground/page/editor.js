import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import { theme } from "./editor_theme.js";
import { syntaxOf } from "./syntax.js";

/** @import { StateEffectType, Text } from "@codemirror/state" */
/** @typedef {{line: number, column: number, reason: string}} Place Lines and columns count from 1. */
/** @typedef {{from: number, to: number, reason: string}} Fault */

/** @type {StateEffectType<Fault | undefined>} */
const setFault = StateEffect.define();

/** The marked error. It moves with its line, and goes once that line is edited. */
const faultField = StateField.define({
  create: () => /** @type {Fault | undefined} */ (undefined),
  update(fault, { effects, changes, startState }) {
    for (const effect of effects) if (effect.is(setFault)) return effect.value;
    if (!fault || changes.empty) return fault;
    const line = startState.doc.lineAt(fault.from);
    if (changes.touchesRange(line.from, line.to)) return undefined;
    return { ...fault, from: changes.mapPos(fault.from), to: changes.mapPos(fault.to) };
  },
});

const faultMarks = EditorView.decorations.compute([faultField], (state) => {
  const fault = state.field(faultField);
  if (!fault) return Decoration.none;
  const line = Decoration.line({ class: "faulty", attributes: { "data-reason": fault.reason } });
  const token =
    fault.from < fault.to ? [Decoration.mark({ tagName: "mark" }).range(fault.from, fault.to)] : [];
  return Decoration.set([line.range(state.doc.lineAt(fault.from).from), ...token]);
});

/**
 * Finds the token at a place, whose column counts characters rather than UTF-16 units.
 * @param {Text} doc
 * @param {Place} place
 * @returns {Fault}
 */
function faultAt(doc, { line, column, reason }) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const before = [...text].slice(0, Math.max(column - 1, 0)).join("").length;
  const token = /^(?:\w+|.)/u.exec(text.slice(before))?.[0] ?? "";
  return { from: from + before, to: from + before + token.length, reason };
}

/**
 * In a shadow root CodeMirror adds its styles through the CSS object model. Elsewhere it would write a
 * <style>, which the page's Content-Security-Policy forbids.
 * @param {HTMLElement} host
 */
function viewIn(host) {
  const root = host.attachShadow({ mode: "open" });
  // The search panel's inputs are not the form's.
  root.addEventListener("input", (event) => event.stopPropagation());
  return new EditorView({ root, parent: root });
}

/** A line that wraps goes on a little to the right of where it began. */
const hangingIndents = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const indents = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; ++number) {
    const { from, text } = doc.line(number);
    const style = `--hang: ${Math.min(text.search(/[^ ]|$/), 12) + 2}ch`;
    indents.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(indents);
});

const forReading = [
  theme,
  lineNumbers(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  hangingIndents,
  // Tab is left alone, to move the focus on, and Ctrl+Enter is the page's.
  keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...searchKeymap]),
];

const forWriting = [
  history(),
  keymap.of(historyKeymap),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  highlightActiveLineGutter(),
  faultField,
  faultMarks,
  // Room for an error's reason under the line that is being typed.
  EditorView.scrollMargins.of(() => ({ bottom: 24 })),
  EditorView.contentAttributes.of({ id: "kernel", "aria-label": "Kernel" }),
];

const syntax = new Compartment();
const madeElsewhere = Annotation.define();

/** The kernel's source. Its host gets an "input" event for each edit by the user. */
export class Editor {
  #view;
  #reporter;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#view = viewIn(host);
    this.#reporter = EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((each) => each.docChanged && !each.annotation(madeElsewhere))) {
        host.dispatchEvent(new Event("input", { bubbles: true }));
      }
    });
    this.open("");
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** @param {string} language A Draft's. */
  set language(language) {
    this.#view.dispatch({ effects: syntax.reconfigure(syntaxOf(language)) });
  }

  /**
   * Starts on another text, with nothing to undo.
   * @param {string} doc
   */
  open(doc) {
    const extensions = [forReading, forWriting, syntax.of([]), this.#reporter];
    this.#view.setState(EditorState.create({ doc, extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /**
   * Takes a newer version of the text, as an edit that can be undone and leaves the cursor where it is.
   * @param {string} text
   */
  amend(text) {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) ++head;
    while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) ++tail;
    this.#view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      annotations: [madeElsewhere.of(true), isolateHistory.of("full")],
    });
  }

  /** @param {Place | undefined} place Undefined clears the mark. */
  mark(place) {
    this.#view.dispatch({ effects: setFault.of(place && faultAt(this.#view.state.doc, place)) });
  }

  /** Takes the focus, and selects the marked token if there is one. */
  goToMark() {
    const fault = this.#view.state.field(faultField);
    if (fault) this.#view.dispatch({ selection: { anchor: fault.from, head: fault.to } });
    this.#view.focus();
    this.revealCursor();
  }

  revealCursor() {
    this.#view.dispatch({ scrollIntoView: true });
  }
}

/** GLSL that can be read, searched and copied. */
export class Listing {
  #view;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#view = viewIn(host);
  }

  /** @param {string} doc */
  set text(doc) {
    const label = EditorView.contentAttributes.of({ "aria-label": "Generated GLSL", inputmode: "none" });
    const extensions = [forReading, syntaxOf("fragpu"), EditorState.readOnly.of(true), label];
    this.#view.setState(EditorState.create({ doc, extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }
}
