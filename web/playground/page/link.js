// A draft in an address's fragment. docs/playground.md has the format.
import { blankDraft, parseDraft } from "./draft.js";

/** @import { Draft } from "./draft.js" */

const prefix = "link1=";
const maxCharacters = 2 ** 16;
const maxBytes = 2 ** 18;
/** Compressed bytes are fed in slices, since each can become a thousand. */
const sliceBytes = 256;

/** @param {string} fragment Without its "#". */
export const isLink = (fragment) => /^link\d+(?:=|$)/.test(fragment);

/**
 * @param {Draft} draft
 * @returns {Promise<string>} A fragment. Fails with a message for the user if the draft is too long.
 */
export async function fragmentFor(draft) {
  const given = Object.entries(draft).filter(
    ([field, value]) =>
      field === "source" || JSON.stringify(value) !== JSON.stringify(Reflect.get(blankDraft, field)),
  );
  const json = new Blob([JSON.stringify(Object.fromEntries(given))]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = prefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (json.size > maxBytes || fragment.length > maxCharacters)
    throw new Error("This draft is too long for a link.");
  return fragment;
}

/**
 * @param {string} base64url
 * @returns {Promise<string | undefined>} Undefined if it grows past the limit. Fails if it is damaged.
 */
async function inflate(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let at = 0;
  const slices = new ReadableStream({
    pull: (stream) =>
      at < packed.length ? stream.enqueue(packed.slice(at, (at += sliceBytes))) : stream.close(),
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let text = "", size = 0; size <= maxBytes;) {
    const { value } = await reader.read();
    if (!value) return text + decoder.decode();
    size += value.length;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return undefined;
}

/**
 * @param {string} fragment One that isLink accepts.
 * @returns {Promise<Draft>} Fails with a message for the user.
 */
export async function draftIn(fragment) {
  if (!fragment.startsWith(prefix)) throw new Error("This link is for another version of the playground.");
  const json =
    fragment.length > maxCharacters
      ? undefined
      : await inflate(fragment.slice(prefix.length)).catch(() => "");
  if (json === undefined) throw new Error("This link holds more than the playground takes.");
  const { fields, isWhole } = parseDraft(json);
  if (!isWhole) throw new Error("This link is damaged or cut short. Ask for it again, and open all of it.");
  return { ...blankDraft, ...fields };
}
