// Runs kernels away from the page's thread, since a driver can take seconds to compile one.
import loadEngine from "./engine.js";
import { painterFor } from "./painter.js";
import { summarise } from "./summary.js";

/** @import { Engine, Outcome } from "./engine.js" */
/** @import { Job } from "./job.js" */
/** @import { Painter } from "./painter.js" */

/**
 * @template Value
 * @param {Outcome<Value>} outcome
 */
function unwrap(outcome) {
  if (outcome.error) throw Object.assign(new Error(), outcome.error);
  return outcome.value;
}

/** What the page can ask for. */
export class Service {
  /** @type {{job: Job, step: number, painter?: Painter} | undefined} */
  #run;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  open() {
    return unwrap(this.#engine.open());
  }

  /** @param {string} list */
  parameters(list) {
    return unwrap(this.#engine.parameters(list));
  }

  /**
   * Checks the kernel and makes its arrays. The driver compiles it for the first frame.
   * @param {Job} job
   */
  start(job) {
    this.#run = undefined;
    unwrap(this.#engine.start(job.setup));
    this.#run = { job, step: 0 };
  }

  /**
   * Runs one frame, or as many as start within `duration`, and paints the last.
   * @param {number} seconds The value of `time` now.
   * @param {number} duration In milliseconds.
   */
  async play(seconds, duration) {
    const run = this.#run;
    if (!run) throw new Error("no kernel has been started");
    const { job } = run;
    const start = performance.now();
    for (let elapsed = 0; ;) {
      // Past the end, the user can still ask for a step at a time.
      const steps = Math.max(Math.min(job.stepsAFrame, job.steps - run.step), 1);
      const milliseconds = await this.#compute(job, run.step, steps, seconds + elapsed / 1000);
      run.step += steps;
      const values = unwrap(this.#engine.get());
      const summary = summarise(values);
      run.painter ??= painterFor(job, values);
      run.painter.add(values, summary);
      elapsed = performance.now() - start;
      if (elapsed >= duration || run.step >= job.steps) {
        return { steps, step: run.step, milliseconds, summary, picture: run.painter.paint() };
      }
    }
  }

  /**
   * @param {Job} job
   * @param {number} firstStep
   * @param {number} steps
   * @param {number} time
   * @returns {Promise<number>} The milliseconds until the result was ready to read.
   */
  async #compute(job, firstStep, steps, time) {
    /** @param {number} step */
    const setScalars = (step) => {
      for (const [name, terms] of job.scalars) {
        const numbers = terms.map((term) => (typeof term === "number" ? term : { time, step }[term]));
        unwrap(this.#engine.set(name, numbers));
      }
    };
    setScalars(firstStep);
    unwrap(this.#engine.rehearse());
    const start = performance.now();
    for (let step = firstStep; step < firstStep + steps; ++step) {
      setScalars(step);
      unwrap(this.#engine.step());
    }
    unwrap(this.#engine.readAsync());
    while (!unwrap(this.#engine.ready())) await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }
}

const service = loadEngine().then((module) => new Service(new module.Engine()));

/** @param {MessageEvent<{method: keyof Service, parameters: unknown[]}>} request */
async function answer({ data, ports: [port] }) {
  try {
    const target = await service;
    port.postMessage({ value: await Reflect.apply(target[data.method], target, data.parameters) });
  } catch (error) {
    const isFragpus = error instanceof Error && "code" in error;
    const failure = isFragpus
      ? { code: error.code, message: error.message }
      : { code: "crashed", message: `the worker failed: ${error}` };
    port.postMessage({ error: failure });
  }
}

let queue = Promise.resolve();
self.addEventListener("message", (request) => {
  queue = queue.then(() => answer(request));
});
