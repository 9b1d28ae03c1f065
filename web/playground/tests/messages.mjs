// What people type into the fields, and what they are told.
import assert from "node:assert/strict";
import { test } from "node:test";

import { parseCount, parseShape, parseTerms } from "../page/typed.js";
import { visit } from "./harness.mjs";

test("a shape is read as people write it, and refused where it may mean something else", () => {
  const pairs = ["480,640", "480, 640", "480 640", "480x640", "480 X 640", "480 × 640", "(480, 640,)"];
  for (const text of [...pairs, "４８０，６４０", "4.8e2, 640"])
    assert.deepEqual(parseShape(text), [480, 640]);
  for (const text of ["1e6", "1_000_000", "1’000’000"]) assert.deepEqual(parseShape(text), [1e6]);
  assert.deepEqual(parseShape("1, 444, 477"), [1, 444, 477]);
  assert.deepEqual(parseShape("128,128,128"), [128, 128, 128]);
  assert.deepEqual(parseShape("64,1024"), [64, 1024]);
  assert.deepEqual(parseShape("64,128"), [64, 128]);
  assert.deepEqual(parseShape("3,200,200", "shape", "the shape", 3), [3, 200, 200]);
  for (const [text, message] of /** @type {const} */ ([
    ["1,444,477", /thousands separators; write 1444477, or 1, 444, 477 for 3 axes$/],
    ["1\u202f444\u202f477", /write 1444477, or/],
    ["1.444.477", /write 1444477/],
    ["262,144", /write 262144, or 262, 144 for 2 axes$/],
    ["100,000", /write 100000$/],
    ["1,000 x 1,000", /'1,000' seems/],
    ["20, 1,000", /'1,000' seems/],
    ["480px", /cannot have 'px'/],
    ["2 M", /cannot have 'M'/],
    ["1.5", /whole numbers/],
    ["10²", /whole numbers/],
    ["1e400", /too large/],
    ["", /is empty/],
  ])) {
    assert.throws(() => parseShape(text), { message, field: "shape" }, text);
  }
  assert.deepEqual(["1,000", "1e3", " 1 000", "1,5", "1.5", "0"].map(parseCount), [
    1e3,
    1e3,
    1e3,
    NaN,
    NaN,
    NaN,
  ]);
});

test("a number is read as people write it, and a decimal comma is named", () => {
  assert.deepEqual(parseTerms("x", "−０．５f", 1), [-0.5]);
  assert.deepEqual(parseTerms("x", "0xff", 1), [255]);
  for (const text of ["1,time", "(1, time)", "vec2(1 time)"])
    assert.deepEqual(parseTerms("x", text, 2), [1, "time"]);
  for (const [text, components, message] of /** @type {const} */ ([
    ["0,5", 1, /takes one number, and a comma ends a number; write 0\.5$/],
    ["1,000", 1, /write 1000 or 1\.000$/],
    ["0,5 1,5", 2, /write 0\.5 1\.5$/],
    ["1, 2, 3", 1, /takes one number, but '1, 2, 3' has 3$/],
    ["5 px", 1, /'px' is not a number/],
  ])) {
    assert.throws(() => parseTerms("x", text, components), { message, field: "argument x" }, text);
  }
});

test("an array of any type takes a list of its values", async () => {
  const tab = await visit();
  for (const [declared, type, shape, a, first] of [
    ["float a[]", "float", "4", "1, 2.5, −3, 4e2", "1, 2.5, -3, 400"],
    ["int16 a[]", "int", "2x2", "[[1, 2], [3, -4]]", "1, 2, 3, -4"],
    ["int a[3]", "int", "4", "1 2 1", "1, 2, 1, 0"],
    ["vec2 a[]", "vec2", "2", "1, 2", "1, 2, 1, 2"],
    ["vec2 a[]", "vec2", "2", "1, 2, 3, 4", "1, 2, 3, 4"],
    ["float a[]", "float", "2", "1 -2", "-1, -1"],
    ["int64 a[]", "int64", "1", "9007199254740993L", "9007199254740993"],
  ]) {
    await tab.fill({ parameters: declared, kernel: `${type} gpu(int i) { return a(i); }` });
    await tab.run({ shape: "" }, "failed"); // Which offers the array's input.
    await tab.run({ shape, "argument-a": a });
    assert.equal(await tab.text("#first"), first);
  }
});

test("the engine's errors are in the page's terms, at the input that is at fault", async () => {
  const good = { kernel: "int gpu(int i) { return a(i); }", parameters: "int a[]", shape: "6" };
  const tab = await visit({ feed: "a", steps: "1" });
  await tab.run(good);
  const zeros = /** @type {Record<string, string>} */ ({ "argument-a": "0" });
  for (const [inputs, id, message] of /** @type {const} */ ([
    [
      { "argument-a": "1, 2, 3, 4" },
      "argument-a",
      /^argument 'a' lists 4 numbers, but shape 6 takes 6; list/,
    ],
    [{ "argument-a": "1, 2, 3, 4, 5, 6.5" }, "argument-a", /has 6\.5, but takes whole numbers/],
    [{ "argument-a": "i, 2" }, "argument-a", /^argument a:1:4: .*a list has only plain numbers\ni, 2\n/],
    [{ "argument-a": "2 * (i +" }, "argument-a", /'2 \* \(i \+' is unfinished$/],
    [{ "argument-a": "@x_axis" }, "argument-a", /holds int, but @x_axis holds float$/],
    [{ kernel: "vec4 gpu(int i) { return vec4(i); }", shape: "8192, 8192" }, "shape", /more memory/],
    [{ kernel: "int gpu(int y, int x) { return x; }" }, "shape", /the shape needs 2 numbers; it is 6$/],
    [
      { kernel: "int gpu(int i) { return i; }", parameters: "int a[][]" },
      "shape",
      /does not fit 'int a\[\]\[\]'/,
    ],
    [{ parameters: "int a[3]" }, "feed", /^'a' has shape 3, so a result of shape 6 cannot be fed back/],
    [
      { kernel: "float gpu(int i) { return 1.0; }" },
      "feed",
      /type float, so it cannot be fed back into an array of int$/,
    ],
    [{ kernel: "int gpu(int i) { a(i) = 1; return 1; }" }, "editor", /and feed them back\n/],
    [{ kernel: '#include "more.glsl"' }, "editor", /no files to #include/],
  ])) {
    await tab.run({ ...good, ...zeros, ...inputs }, "failed");
    assert.match(await tab.text("#error"), message);
    assert.equal(await tab.page.getAttribute("[aria-invalid]", "id"), id);
  }
});
