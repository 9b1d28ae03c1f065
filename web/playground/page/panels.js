// The panels under the figures: printf's output, the buffers' values, the plan and the generated GLSL.
import { byId, make } from "./dom.js";
import { Listing } from "./editor.js";
import { sizeOf } from "./painter.js";
import { shortest } from "./summary.js";

/** @import { BufferPreview, OpenClDetails } from "./engine.js" */

/** Of printed text. The oldest lines go. */
const maxCharacters = 2 ** 17;

const printed = byId("printed", HTMLElement);
const buffers = byId("buffers", HTMLElement);
const glslPanel = byId("glsl-panel", HTMLDetailsElement);

/** @type {OpenClDetails["buffers"]} */
let previews = [];
/** @type {Listing | undefined} */
let listing;
let listed = "";
/** @type {() => Promise<string | undefined>} */
let fetchGlsl = async () => undefined;
/** @type {symbol | undefined} An answer to any other comes too late. */
let latestRequest;

/** @param {string} text What printf has written since the last call. */
export function showPrinted(text) {
  if (!text) return;
  const follows = printed.scrollTop + printed.clientHeight >= printed.scrollHeight - 2;
  const all = printed.textContent + text;
  const excess = all.length - maxCharacters;
  printed.textContent =
    excess > 0 ? `[earlier lines are left out]\n${all.slice(all.indexOf("\n", excess) + 1 || excess)}` : all;
  byId("printed-panel", HTMLElement).hidden = false;
  if (follows) printed.scrollTop = printed.scrollHeight;
}

/** For a run that begins. The picture stays until there is a new one, as an edit is often a mistake. */
export function clearPrinted() {
  printed.textContent = "";
  byId("printed-panel", HTMLElement).hidden = true;
}

/**
 * @param {BufferPreview} preview
 * @param {number} most How many elements to give.
 */
function elementsOf({ columns }, most) {
  return Array.from({ length: Math.min(columns[0].length, most) }, (_, at) =>
    columns.map((column) =>
      column instanceof Float32Array ? shortest(column[at], true) : String(column[at]),
    ),
  );
}

/**
 * Lines that start with an index: a few scalars to each, or one vector or struct.
 * @param {BufferPreview} preview
 */
function tableOf(preview) {
  const elements = elementsOf(preview, Infinity);
  const aLine = preview.paths.length > 1 ? 1 : 4;
  const rows = aLine === 1 ? [["", ...preview.paths]] : [];
  for (let at = 0; at < elements.length; at += aLine)
    rows.push([`[${at}]`, ...elements.slice(at, at + aLine).flat()]);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padStart(widths[column])).join("  "));
  const rest = sizeOf(preview.shape) - elements.length;
  return [...lines, ...(rest > 0 ? [`and ${rest.toLocaleString("en")} more`] : [])].join("\n");
}

/** A buffer that is open stays so from frame to frame, and only then is its table made. */
function showBuffers() {
  const ids = previews.map(({ name }) => `buffer-${name}`);
  if (ids.join() !== [...buffers.children].map(({ id }) => id).join()) {
    buffers.replaceChildren(
      ...ids.map((id) => make("details", { id }, make("summary", {}), make("pre", { tabIndex: "0" }))),
    );
  }
  for (const [at, preview] of previews.entries()) {
    const panel = byId(ids[at], HTMLDetailsElement);
    const first = elementsOf(preview, 12).map((scalars) =>
      scalars.length > 1 ? `(${scalars.join(", ")})` : scalars[0],
    );
    const [summary, table] = panel.children;
    setText(
      summary,
      `${preview.name}[${preview.shape.join("][")}] = ${first.join(", ")}${sizeOf(preview.shape) > first.length ? ", …" : ""}`,
    );
    setText(table, panel.open ? tableOf(preview) : "");
  }
}

/**
 * Leaves the same text alone, and with it the user's selection.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
function list(text) {
  if (text === listed) return;
  listing ??= new Listing(byId("glsl", HTMLElement));
  listing.text = listed = text;
}

async function showGlsl() {
  if (!glslPanel.open) return;
  const asked = (latestRequest = Symbol());
  const text = await fetchGlsl();
  if (asked === latestRequest) list(text || "// There is none until a step has run.");
}

/** @param {() => Promise<string | undefined>} source Gives the shaders of the latest step. */
export function takeGlslFrom(source) {
  fetchGlsl = source;
}

/**
 * @param {OpenClDetails | undefined} details
 * @param {boolean} isFirst Whether it is a run's first frame.
 */
export function showPanels(details, isFirst) {
  const plan = byId("plan", HTMLElement);
  const hasNewShaders = isFirst || planNames(plan.textContent ?? "") !== planNames(details?.plan ?? "");
  previews = details?.buffers ?? [];
  showBuffers();
  setText(plan, details?.plan ?? "");
  byId("buffers-panel", HTMLElement).hidden = previews.length === 0;
  byId("plan-panel", HTMLElement).hidden = !details;
  if (hasNewShaders) showGlsl();
}

/** @param {string} explanation */
const planNames = (explanation) => explanation.replace(/^ .*\n/gm, "");

/** Leaves nothing of any run. */
export function clearPanels() {
  clearPrinted();
  showPanels(undefined, false);
  latestRequest = undefined;
  if (listing) list("");
}

buffers.addEventListener("toggle", showBuffers, { capture: true });
glslPanel.addEventListener("toggle", showGlsl);
