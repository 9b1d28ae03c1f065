// What CodeMirror needs to colour and indent the two languages.
import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";

/** @import { StringStream } from "@codemirror/language" */

/** @param {string} words With spaces between. */
const setOf = (words) => Object.fromEntries(words.split(" ").map((word) => [word, true]));

const statements = "break case const continue default do else for if return struct switch while";

/**
 * @param {string} name
 * @param {string} keywords Beside C's statements.
 * @param {RegExp} types
 */
function dialectOfC(name, keywords, types) {
  const hooks = {
    "#": (/** @type {StringStream} */ stream) => Boolean(stream.match(/^\s*\w+/)) && "meta",
    /** @type {(stream: StringStream, state: unknown, style: string) => string} */
    token(stream, _state, style) {
      if (style !== "variable") return style;
      if (types.test(stream.current())) return "type";
      return stream.peek() === "(" ? "variableName.function" : style;
    },
  };
  return StreamLanguage.define(
    clike({
      name,
      keywords: setOf(`${statements} ${keywords}`),
      blockKeywords: setOf("case do else for if struct switch while"),
      atoms: setOf("true false"),
      number: /^\.?\d(?:[ep][-+]|[\w.])*/i,
      hooks,
    }),
  );
}

const glsl = dialectOfC(
  "glsl",
  "discard flat highp in inout layout out precise precision uniform",
  /^(?:void|bool|u?int|unsigned|float|double|[biud]?vec[234]|d?mat[234](?:x[234])?|[iu]?sampler\w+)$/,
);

const openCl = dialectOfC(
  "opencl",
  "__attribute__ __constant __global __kernel __local __private constant enum global goto inline kernel " +
    "local private restrict sizeof static typedef union volatile",
  /^(?:void|bool|(?:un)?signed|size_t|ptrdiff_t|(?:u?(?:char|short|int|long)|half|float|double)(?:[2348]|16)?)$/,
);

/** @param {string} language A Draft's. */
export const syntaxOf = (language) => (language === "opencl" ? openCl : glsl);
