import { make } from "./dom.js";

const kinds = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  keyword:
    /#\s*\w+|\b(?:break|case|const|continue|default|do|else|for|if|in|inout|out|precise|return|struct|switch|while)\b/,
  type: /\b(?:void|bool|u?int|unsigned|float|double|f64|[biud]?vec[234]|d?mat[234](?:x[234])?)\b/,
  number: /\b(?:true|false)\b|(?:\b\d|\.\d)(?:[eE][-+]|[\w.])*/,
  call: /\b\w+(?=\()/,
};
const tokens = new RegExp(
  Object.entries(kinds)
    .map(([kind, pattern]) => `(?<${kind}>${pattern.source})`)
    .join("|") + "|\\w+|[^]",
  "g",
);

/**
 * Colours GLSL.
 * @param {string} source
 * @returns {HTMLElement[]} One element a line.
 */
export function highlight(source) {
  const lines = [make("div", { className: "line" })];
  for (const token of source.matchAll(tokens)) {
    const className = Object.keys(kinds).find((kind) => token.groups?.[kind] !== undefined);
    token[0].split("\n").forEach((text, at) => {
      if (at > 0) lines.push(make("div", { className: "line" }));
      if (text) lines[lines.length - 1].append(className ? make("span", { className }, text) : text);
    });
  }
  for (const line of lines) line.normalize();
  return lines;
}
