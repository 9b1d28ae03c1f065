// Runs kernels away from the page's thread, since a call of the engine may take any time.
import loadEngine from "./engine.js";
import { Pacer } from "./pacer.js";
import { Run, unwrap } from "./run.js";

/** @import { Engine, Outline } from "./engine.js" */
/** @import { Job } from "./job.js" */

/**
 * What the worker is busy with, which it tells the page unasked.
 * @typedef {{doing: "opening" | "compiling" | "reading"} | {doing: "computing", step?: number, share: number}} Activity
 */

let told = { doing: "", at: 0 };

/** @param {Activity} activity */
function tell(activity) {
  if (activity.doing === told.doing && performance.now() - told.at < 100) return;
  told = { doing: activity.doing, at: performance.now() };
  self.postMessage(activity);
}

/** What the page can ask for. */
export class Service {
  #engine;
  /** @type {Run | undefined} */
  #run;
  #pacer = new Pacer((share) =>
    tell(share === undefined ? { doing: "compiling" } : { doing: "computing", step: this.#run?.step, share }),
  );

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  open() {
    tell({ doing: "opening" });
    return unwrap(this.#engine.open());
  }

  /** @param {Outline} outline */
  describe(outline) {
    return unwrap(this.#engine.describe(outline));
  }

  /**
   * Checks the kernel and makes its arrays. The driver compiles it for the first step.
   * @param {Job} job
   * @param {number} step The first. It is 0 if the job has memory.
   */
  start(job, step) {
    this.#run = undefined;
    unwrap(this.#engine.start(job.setup));
    this.#run = new Run(this.#engine, this.#pacer, job, step, () => tell({ doing: "reading" }));
  }

  /** @param {Parameters<Run["advance"]>} how */
  advance(...how) {
    if (!this.#run) throw new Error("no kernel has been started");
    return this.#run.advance(...how);
  }

  /** @param {string} shown */
  look(shown) {
    return this.#run?.look(shown);
  }

  glsl() {
    return this.#run && unwrap(this.#engine.glsl());
  }

  /** What was printed after the last frame, as by a step that failed. */
  printed() {
    return this.#engine.printed();
  }
}

const service = loadEngine().then((module) => new Service(new module.Engine()));

/** @param {MessageEvent<{method: keyof Service, parameters: unknown[]}>} request */
async function answer({ data, ports: [port] }) {
  try {
    const target = await service;
    told.doing = "";
    port.postMessage({ value: Reflect.apply(target[data.method], target, data.parameters) });
  } catch (error) {
    const isFragpus = error instanceof Error && "code" in error;
    const failure = isFragpus
      ? { code: error.code, message: error.message }
      : { code: "crashed", message: String(error) };
    port.postMessage({ error: failure });
  }
}

self.addEventListener("message", answer);
