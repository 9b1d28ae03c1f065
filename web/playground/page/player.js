import { Device } from "./device.js";
import { makeJob } from "./job.js";
import { Problem } from "./problem.js";
import { formatTime, showFrame, showState, showText } from "./view.js";

/** @import { Draft } from "./draft.js" */
/** @import { Form } from "./form.js" */
/** @import { Job } from "./job.js" */

/** A run with an end goes as fast as it can, and shows a frame this often, in milliseconds. */
const showEvery = 200;

/** Runs what the form says, a frame at a time, with at most one frame under way. */
export class Player {
  #form;
  #device = new Device();
  /** Aborted once its results are no longer wanted. */
  #run = new AbortController();
  #paused = false;
  /** Lets a run that is paused or done have one more frame. */
  #wake = () => {};

  #onVerdict;

  /**
   * @param {Form} form
   * @param {(draft: Draft, ranWell: boolean) => void} onVerdict
   */
  constructor(form, onVerdict) {
    this.#form = form;
    this.#onVerdict = onVerdict;
  }

  stop() {
    this.#run.abort();
    showState("waiting");
  }

  clear() {
    this.#run.abort();
    showState("compiling");
  }

  restyle() {
    return this.run();
  }

  /** Starts from the first step. */
  run() {
    return this.#attempt(async (signal) => {
      showState("compiling");
      this.#onVerdict(this.#form.read(), false);
      const { parameters, declared } = await this.#offerArguments(signal);
      const job = makeJob({ ...this.#form.read(), parameters }, declared);
      const start = performance.now();
      await this.#device.call("start", job);
      signal.throwIfAborted();
      await this.#play(job, signal, start);
    });
  }

  /** Fills the form in, but runs nothing. */
  prepare() {
    return this.#attempt(async (signal) => {
      await this.#offerArguments(signal);
      showState("waiting");
    });
  }

  togglePause() {
    this.#paused = !this.#paused;
    showState(this.#paused ? "paused" : "running");
    if (!this.#paused) this.#wake();
  }

  /** Pauses, or if it is not running, runs one more frame. */
  advance() {
    this.#paused = true;
    this.#wake();
  }

  /** @param {unknown} error */
  fail(error) {
    this.#run.abort();
    this.#form.show(error instanceof Problem ? error : new Problem(String(error)));
    showState("failed");
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work Takes the place of any earlier work. */
  async #attempt(work) {
    this.#run.abort();
    this.#wake();
    const { signal } = (this.#run = new AbortController());
    this.#paused = false;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  /** @param {AbortSignal} signal */
  async #offerArguments(signal) {
    if (this.#device.isLost) {
      this.#device.close();
      this.#device = new Device();
    }
    showText("device", await this.#device.opened);
    const { parameters } = this.#form.read();
    const declared = await this.#device.call("parameters", parameters);
    signal.throwIfAborted();
    this.#form.offer(declared);
    return { parameters, declared };
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   * @param {number} begun When compiling began. It ends with the first frame.
   */
  async #play(job, signal, begun) {
    for (let seconds = 0, isFirst = true; ; isFirst = false) {
      const start = performance.now();
      const frame = await this.#device.call(
        "play",
        seconds,
        isFirst || this.#paused || job.steps === Infinity ? 0 : showEvery,
      );
      signal.throwIfAborted();
      if (isFirst) {
        showText("compile-time", formatTime(performance.now() - begun));
        this.#form.show(undefined);
        showState("running");
      }
      showFrame(frame, isFirst);
      if (frame.step >= job.steps) this.#onVerdict(this.#form.read(), true);
      if (job.steps === Infinity) await new Promise(requestAnimationFrame);
      signal.throwIfAborted();
      seconds += isFirst ? 1 / 60 : (performance.now() - start) / 1000;
      if (frame.step >= job.steps || this.#paused) {
        showState(frame.step >= job.steps ? "done" : "paused");
        await new Promise((resolve) => (this.#wake = () => resolve(null)));
        signal.throwIfAborted();
      }
    }
  }
}
