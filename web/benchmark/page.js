// The benchmark's contests. It runs in the page, after the peers' scripts.
import loadContender from "./contender.js";

/** @typedef {Float32Array | number} Answer */
/**
 * @typedef {object} Contest
 * @property {string} work
 * @property {string} peer
 * @property {Record<string, () => Answer | Promise<Answer>>} ways "fragpu", and each way to use the peer.
 * @property {(answer: Answer) => boolean} isRight
 */
/** @typedef {{work: string, peer: string, milliseconds: Record<string, number[]>}} Timings */

const warmUps = 3;

/**
 * The same floats in [0, 1) on every run.
 * @param {number} count
 * @param {number} seed
 */
function randomFloats(count, seed) {
  return Float32Array.from({ length: count }, () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) / 2 ** 24;
  });
}

/**
 * @param {Answer} answer
 * @param {ArrayLike<number>} expected
 * @param {number} tolerance Relative.
 */
function matches(answer, expected, tolerance) {
  const values = typeof answer === "number" ? [answer] : answer;
  return (
    values.length === expected.length &&
    values.every((value, at) => Math.abs(value - expected[at]) <= tolerance * expected[at])
  );
}

/**
 * gpu.js's kernel is made once. It can keep one float a texel, or four.
 * @param {import("./contender.js").Contender} fragpu
 * @returns {Contest}
 */
function addContest(fragpu) {
  const length = 1_444_477;
  const [a, b] = [randomFloats(length, 1), randomFloats(length, 2)];
  const expected = a.map((value, at) => value + b[at]);
  /** @param {boolean} optimizeFloatMemory */
  const gpuJs = (optimizeFloatMemory) => {
    // With this mode gpu.js throws where it cannot use WebGL 2.
    const gpu = new GPU.GPU({ mode: "webgl2" });
    const add = gpu.createKernel("function (a, b) { return a[this.thread.x] + b[this.thread.x]; }", {
      output: [length],
      precision: "single",
      optimizeFloatMemory,
    });
    add(a, b);
    if (!(add.context instanceof WebGL2RenderingContext)) throw new Error("gpu.js fell back from WebGL 2");
    return () => add(a, b);
  };
  return {
    work: `add ${length.toLocaleString("en")} floats`,
    peer: "gpu.js",
    ways: { fragpu: () => fragpu.add(a, b), default: gpuJs(false), optimizeFloatMemory: gpuJs(true) },
    isRight: (answer) => matches(answer, expected, 0),
  };
}

/**
 * TensorFlow.js's two ways to read a result. Its tensors are disposed of, so its textures are used again.
 * @param {() => Tensor} compute
 */
function tensorFlowWays(compute) {
  const onDevice = () => {
    const result = tf.tidy(compute);
    if (!tf.backend().texData.get(result.dataId).texture)
      throw new Error("TensorFlow.js computed on the CPU");
    return result;
  };
  return {
    dataSync() {
      const result = onDevice();
      const values = result.dataSync();
      result.dispose();
      return values;
    },
    async data() {
      const result = onDevice();
      const values = await result.data();
      result.dispose();
      return values;
    },
  };
}

/**
 * @param {import("./contender.js").Contender} fragpu
 * @param {number} length A power of two suits TensorFlow.js, which splits a sum by a divisor of its length.
 * @returns {Contest}
 */
function sumContest(fragpu, length) {
  const x = randomFloats(length, 3);
  const expected = [x.reduce((total, value) => total + value, 0)];
  return {
    work: `sum ${length.toLocaleString("en")} floats`,
    peer: "TensorFlow.js",
    ways: { fragpu: () => fragpu.sum(x), ...tensorFlowWays(() => tf.sum(tf.tensor(x, [length]))) },
    isRight: (answer) => matches(answer, expected, 1e-5),
  };
}

/**
 * @param {import("./contender.js").Contender} fragpu
 * @returns {Contest}
 */
function matmulContest(fragpu) {
  const side = 512;
  const [a, b] = [randomFloats(side * side, 4), randomFloats(side * side, 5)];
  const expected = new Float64Array(side * side);
  for (let row = 0; row < side; ++row) {
    for (let k = 0; k < side; ++k) {
      for (let col = 0; col < side; ++col)
        expected[row * side + col] += a[row * side + k] * b[k * side + col];
    }
  }
  return {
    work: `matmul ${side} × ${side}`,
    peer: "TensorFlow.js",
    ways: {
      fragpu: () => fragpu.matmul(a, b, side),
      ...tensorFlowWays(() => tf.matMul(tf.tensor(a, [side, side]), tf.tensor(b, [side, side]))),
    },
    isRight: (answer) => matches(answer, expected, 1e-5),
  };
}

/**
 * The ways take turns, and a different one starts each round. Every answer is checked, off the clock.
 * @param {Contest} contest
 * @param {number} rounds
 * @returns {Promise<Timings>}
 */
async function race({ work, peer, ways, isRight }, rounds) {
  const names = Object.keys(ways);
  const milliseconds = Object.fromEntries(names.map((name) => [name, /** @type {number[]} */ ([])]));
  for (let round = 0; round < warmUps + rounds; ++round) {
    for (let turn = 0; turn < names.length; ++turn) {
      const name = names[(round + turn) % names.length];
      // What the last turn left to the browser, such as freeing memory, is not charged to this one.
      await new Promise((resolve) => setTimeout(resolve, 10));
      const start = performance.now();
      const answer = await ways[name]();
      if (round >= warmUps) milliseconds[name].push(performance.now() - start);
      if (!isRight(answer)) throw new Error(`${work}: the answer of ${name} is wrong`);
    }
  }
  return { work, peer, milliseconds };
}

/** @param {number} rounds */
export async function runContests(rounds) {
  tf.enableProdMode();
  if (!(await tf.setBackend("webgl")) || tf.env().get("WEBGL_VERSION") !== 2) {
    throw new Error("TensorFlow.js has no WebGL 2 backend here");
  }
  const fragpu = new (await loadContender()).Contender();
  const timings = [];
  timings.push(await race(addContest(fragpu), rounds));
  for (const length of [2 ** 20, 2 ** 22]) timings.push(await race(sumContest(fragpu, length), rounds));
  timings.push(await race(matmulContest(fragpu), rounds));
  return { device: fragpu.device(), timings };
}
