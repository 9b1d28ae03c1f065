// Keeps the browser's GPU from ever having more than a moment's work from this worker.
//
// Nothing takes a draw back: not ending the worker, nor losing its context. Every later context, and on most
// machines the page itself, waits behind it. So a draw that may be long is made in batches of scissored
// parts, each sized by the time of the one before, and each waited for. The kernel computes the same.

/** @typedef {WebGL2RenderingContext} Gl */
/**
 * @typedef {"compileShader" | "linkProgram" | "useProgram" | "viewport" | "drawArrays"
 *   | "drawArraysInstanced"} Method
 */

/** The work to have under way at a time, in milliseconds. */
const slice = 50;
/** A batch is at most this many times as large as the one before. */
const growth = 16;
/** A batch is spread over so many stretches of the draw, as its cost may lie in any of them. */
const stretches = 13;

/**
 * What is known of a program's draws. Their unit is the quad of 2 x 2 pixels, which a device computes as one.
 * @typedef {object} Cost
 * @property {boolean} loops If so, the last draw says little about the next.
 * @property {number} perQuad The milliseconds in its last draw that was timed.
 * @property {number} floor Those of its quickest batch. A smaller one would save nothing.
 */

/**
 * The rectangles that cover a range of a grid's cells, in the order of its rows.
 * @param {number} from
 * @param {number} to
 * @param {number} columns
 */
function* rectanglesOf(from, to, columns) {
  while (from < to) {
    const x = from % columns;
    const width = Math.min(columns - x, to - from);
    const height = width === columns ? Math.floor((to - from) / columns) : 1;
    yield [x, Math.floor(from / columns), width, height];
    from += width * height;
  }
}

/** Deals out the numbers below a total in ranges, from each of the stretches in turn. */
class Dealer {
  #left;

  /** @param {number} total */
  constructor(total) {
    const start = (/** @type {number} */ index) => Math.floor((index * total) / stretches);
    this.#left = Array.from({ length: stretches }, (_, index) => [start(index), start(index + 1)]);
  }

  /** @param {number} count No more than are left. */
  *deal(count) {
    const share = Math.ceil(count / stretches);
    while (count > 0) {
      const [[from, end]] = this.#left.splice(0, 1);
      const to = Math.min(from + share, from + count, end);
      yield [from, to];
      count -= to - from;
      if (to < end) this.#left.push([to, end]);
    }
  }
}

/** Paces the draws of the worker's one WebGL context. It must be made before that is. */
export class Pacer {
  /** @type {Gl | undefined} */
  #gl;
  /** @type {WeakMap<WebGLProgram, Cost>} */
  #costs = new WeakMap();
  /** @type {Cost | undefined} That of the program in use. */
  #cost;
  #viewport = [0, 0, 0, 0];
  /** The estimated milliseconds of the draws that have not been waited for. */
  #queued = 0;
  #onProgress;

  /** @param {(share?: number) => void} onProgress Gets how much of a draw is done, or nothing if compiling. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
    this.#intercept("compileShader", (call) => {
      onProgress();
      call();
    });
    this.#intercept("linkProgram", (call, gl, program) => {
      const sources = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderSource(shader));
      const loops = /^\s*(for|while) ?\(/m.test(sources?.join("\n") ?? "");
      this.#costs.set(program, { loops, perQuad: Infinity, floor: Infinity });
      call();
    });
    this.#intercept("useProgram", (call, _, program) => {
      this.#cost = program ? this.#costs.get(program) : undefined;
      call();
    });
    this.#intercept("viewport", (call, _, ...viewport) => {
      this.#viewport = viewport;
      call();
    });
    this.#intercept("drawArrays", (call, gl) => this.#draw(call, gl));
    // These are points, which only move values. Scissors would not lessen their work.
    this.#intercept("drawArraysInstanced", (call) => {
      call();
      this.finish();
    });
  }

  /** Waits until the device has done all its work. WebGL's own `finish` does not. */
  finish() {
    const gl = this.#gl;
    if (!gl) return;
    const framebuffer = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const buffer = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    this.#queued = 0;
  }

  /**
   * @template {Method} Name
   * @param {Name} name
   * @param {(call: () => void, gl: Gl, ...given: Parameters<Gl[Name]>) => void} instead
   */
  #intercept(name, instead) {
    const methods = globalThis.WebGL2RenderingContext?.prototype ?? {};
    const original = methods[name];
    const pacer = this;
    /**
     * @this {Gl}
     * @param {Parameters<Gl[Name]>} given
     */
    function replacement(...given) {
      pacer.#gl = this;
      instead(() => Reflect.apply(original, this, given), this, ...given);
    }
    Object.assign(methods, { [name]: replacement });
  }

  /**
   * @param {() => void} draw
   * @param {Gl} gl
   */
  #draw(draw, gl) {
    const cost = this.#cost;
    const [, , width, height] = this.#viewport;
    const quads = Math.ceil(width / 2) * Math.ceil(height / 2);
    if (!cost || quads === 0) return draw();
    if (cost.loops || quads * cost.perQuad > slice) {
      if (this.#queued > 0) this.finish();
      gl.enable(gl.SCISSOR_TEST);
      this.#drawInBatches(draw, gl, cost, quads);
      gl.disable(gl.SCISSOR_TEST);
      return;
    }
    draw();
    this.#queued += quads * cost.perQuad;
    if (this.#queued > slice) this.finish();
  }

  /**
   * @param {() => void} draw
   * @param {Gl} gl
   * @param {Cost} cost
   * @param {number} quads
   */
  #drawInBatches(draw, gl, cost, quads) {
    const [left, bottom, width] = this.#viewport;
    const dealer = new Dealer(quads);
    // A driver may put off most of its compiling until the first draw.
    if (cost.floor === Infinity) this.#onProgress();
    const begun = performance.now();
    let size = Math.min(slice / cost.perQuad, cost.loops ? Math.min(quads / growth ** 2, 256) : Infinity);
    for (let done = 0; done < quads;) {
      const count = Math.min(Math.max(Math.ceil(size), 1), quads - done);
      const start = performance.now();
      for (const [from, to] of dealer.deal(count)) {
        for (const [x, y, across, down] of rectanglesOf(from, to, Math.ceil(width / 2))) {
          gl.scissor(left + 2 * x, bottom + 2 * y, 2 * across, 2 * down);
          draw();
        }
      }
      this.finish();
      const elapsed = performance.now() - start;
      cost.floor = Math.min(cost.floor, elapsed);
      size = count * Math.min(Math.max(slice, 2 * cost.floor) / elapsed, growth);
      done += count;
      this.#onProgress(done / quads);
    }
    // A browser's clock may be too coarse to have moved.
    cost.perQuad = Math.max(performance.now() - begun, 0.1) / quads;
  }
}
