// The worker's side of a job: its steps, in frames.
import { painterFor } from "./painter.js";
import { summarise } from "./summary.js";

/** @import { Engine, Outcome } from "./engine.js" */
/** @import { Job } from "./job.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Summary } from "./summary.js" */
/** @typedef {NonNullable<ReturnType<Run["look"]>>} Frame */

/** No step is begun later than this in a call, in milliseconds, so that the page soon has its say again. */
const turn = 200;

/**
 * @template Value
 * @param {Outcome<Value>} outcome
 */
export function unwrap(outcome) {
  if (outcome.error) throw Object.assign(new Error(), outcome.error);
  return outcome.value;
}

/** A job that has been started. */
export class Run {
  #engine;
  #pacer;
  #job;
  #onReading;
  /** The steps that are done. */
  step;
  /** The frame that is under way, or else the last. */
  #frame;
  /** @type {{step: number, shown: string, summary: Summary, painter: Painter} | undefined} */
  #seen;

  /**
   * @param {Engine} engine
   * @param {Pacer} pacer
   * @param {Job} job
   * @param {number} step
   * @param {() => void} onReading
   */
  constructor(engine, pacer, job, step, onReading) {
    this.#engine = engine;
    this.#pacer = pacer;
    this.#job = job;
    this.#onReading = onReading;
    this.step = step;
    this.#frame = { begin: step, end: step, time: 0, milliseconds: 0 };
  }

  /**
   * Runs steps to the end of a frame, or until the worker's turn is over.
   * @param {number} seconds The value of `time` for a frame that begins now.
   * @param {string} shown The array to paint, where there is a choice.
   * @param {boolean} goesOn Whether to begin more frames while there is time.
   * @returns {{step: number, isWhole: boolean}} The steps that are done, and whether they end a frame.
   */
  advance(seconds, shown, goesOn) {
    const { steps, stepsAFrame } = this.#job;
    const start = performance.now();
    let elapsed = 0;
    do {
      if (this.step === this.#frame.end) {
        // Past the end, the user can still ask for a step at a time.
        const end = this.step + Math.max(Math.min(stepsAFrame, steps - this.step), 1);
        this.#frame = { begin: this.step, end, time: seconds + elapsed / 1000, milliseconds: 0 };
      }
      this.#compute(start + turn);
      if (this.step === this.#frame.end) this.#see(shown);
      elapsed = performance.now() - start;
    } while (goesOn && this.step < steps && elapsed < turn);
    return { step: this.step, isWhole: this.step === this.#frame.end };
  }

  /**
   * The frame of the latest step, if one is done.
   * @param {string} shown
   */
  look(shown) {
    const { begin, milliseconds } = this.#frame;
    if (this.step === begin) return undefined;
    const { summary, painter } = this.#see(shown);
    const details = unwrap(this.#engine.details());
    const [step, printed] = [this.step, this.#engine.printed()];
    return { step, steps: step - begin, milliseconds, summary, picture: painter.paint(), printed, details };
  }

  /** @param {number} deadline */
  #compute(deadline) {
    this.#setScalars();
    unwrap(this.#engine.rehearse());
    const start = performance.now();
    do {
      this.#setScalars();
      unwrap(this.#engine.step());
    } while (++this.step < this.#frame.end && performance.now() < deadline);
    this.#pacer.finish();
    this.#frame.milliseconds += performance.now() - start;
  }

  #setScalars() {
    const named = { time: this.#frame.time, step: this.step };
    for (const [name, terms] of this.#job.scalars) {
      const numbers = terms.map((term) => (typeof term === "number" ? term : named[term]));
      unwrap(this.#engine.set(name, numbers));
    }
  }

  /** @param {string} shown */
  #see(shown) {
    const same = this.#seen?.shown === shown ? this.#seen : undefined;
    if (same?.step === this.step) return same;
    this.#onReading();
    const { values, shape } = unwrap(this.#engine.read(shown));
    const { numbers, summary } = summarise(values);
    const painter = same?.painter ?? painterFor(this.#job, shape, numbers.length);
    painter.add(numbers, summary, this.step === this.#frame.end);
    return (this.#seen = { step: this.step, shown, summary, painter });
  }
}
