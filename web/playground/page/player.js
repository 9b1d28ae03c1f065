import { Device } from "./device.js";
import { languageOf } from "./languages.js";
import { clearPrinted, showPrinted } from "./panels.js";
import { problemOf } from "./problem.js";
import { progressOf } from "./progress.js";
import * as view from "./view.js";

/** @import { Draft } from "./draft.js" */
/** @import { Form } from "./form.js" */
/** @import { Job } from "./job.js" */
/** @import { State } from "./view.js" */

/**
 * A job, and how far it has come. It outlasts a worker that had to be ended.
 * @typedef {object} Playing
 * @property {Job} job
 * @property {Draft} draft
 * @property {number} begun When compiling began.
 * @property {Device} [device] The one that has started it.
 * @property {number} step The steps that are done.
 * @property {number} seconds The value of `time`.
 * @property {number} frames How many were shown.
 * @property {string} [shown] The array in the last of them.
 * @property {boolean} [ranWell] The last verdict.
 */

/** How long a worker may take to give way, in milliseconds. A pause may lose a job's memory with it. */
const patience = { withMemory: 1500, usual: 700 };

/** Work that shows no frame for so many milliseconds is slow: the status tells how it is getting on. */
const slow = 500;

/** Runs what the form says, with at most one call of the worker under way. */
export class Player {
  #form;
  #onVerdict;
  #device = new Device();
  /** @type {Device | undefined} Opened while the other is in a long step, so that it can soon take over. */
  #spare;
  /** Aborted once the work is no longer wanted. */
  #work = new AbortController();
  /** @type {Playing | undefined} */
  #playing;
  /** @type {State} */
  #state = "loading";
  /** When the work began, or last had a frame. */
  #lastNews = 0;

  /**
   * @param {Form} form
   * @param {(draft: Draft, ranWell: boolean) => void} onVerdict Is told false when a draft starts, fails or is
   *   cut off, and true when it is done or plays smoothly.
   */
  constructor(form, onVerdict) {
    this.#form = form;
    this.#onVerdict = onVerdict;
    setInterval(() => this.#showProgress(), 250);
  }

  /** Starts from the first step. */
  run() {
    view.markStale();
    const [draft, begun] = [this.#form.read(), performance.now()];
    this.#playing = undefined;
    this.#onVerdict(draft, false);
    clearPrinted();
    return this.#attempt("compiling", async (signal) => {
      const { outline, description } = await this.#offerArguments(signal);
      const job = languageOf(draft).makeJob({ ...this.#form.read(), ...outline }, description);
      this.#playing = { job, draft, begun, step: 0, seconds: 0, frames: 0, ranWell: false };
      await this.#play(this.#playing, signal, false);
    });
  }

  /** Fills the form in, but runs nothing. */
  prepare() {
    this.#playing = undefined;
    return this.#attempt("loading", async (signal) => {
      await this.#offerArguments(signal);
      this.#show("waiting");
    });
  }

  togglePause() {
    if (this.#state === "paused") return this.#resume(false);
    return this.#attempt("pausing", async (signal) => {
      const playing = this.#playing;
      if (playing) await this.#look(playing);
      signal.throwIfAborted();
      if (playing && playing.step >= playing.job.steps && !playing.device?.isLost) return this.#show("done");
      const isForgotten = playing?.job.hasMemory && playing.step > 0 && playing.device?.isLost;
      this.#show("paused", isForgotten ? "Paused by cutting a long step off; Resume starts over" : undefined);
    });
  }

  /** Pauses, or if it is not running, runs one more frame. */
  advance() {
    return ["paused", "done"].includes(this.#state) ? this.#resume(true) : this.togglePause();
  }

  stop() {
    return this.#attempt("stopping", async () => this.#show("stopped"));
  }

  /** Abandons the work, and leaves nothing of it on the page. */
  clear() {
    this.#playing = undefined;
    view.clearOutput();
    this.#form.show(undefined);
    return this.#attempt("loading", async () => {});
  }

  /** Shows the same step in the colours, and from the array, that the form now says. */
  async restyle() {
    const [{ colours, shown }, playing] = [this.#form.read(), this.#playing];
    view.showPicture(colours);
    if (!playing || playing.shown === shown || !["paused", "stopped", "done"].includes(this.#state)) return;
    await this.#look(playing).catch((error) => playing === this.#playing && this.fail(error));
  }

  /** The shaders of the latest step, if the worker still has them. */
  async glsl() {
    return this.#playing?.device?.call("glsl").catch(() => undefined);
  }

  /** @param {unknown} error */
  fail(error) {
    this.#work.abort();
    this.#judge(false);
    this.#form.show(problemOf(error, languageOf(this.#form.read()).sizeField));
    this.#show("failed");
  }

  /**
   * Abandons any earlier work, and then does this.
   * @param {State} state
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #attempt(state, work) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#lastNews = performance.now();
    this.#show(state, state === "compiling" && this.#device.busyFor > slow ? "Stopping…" : undefined);
    try {
      const hasStake = state === "pausing" && this.#playing?.job.hasMemory;
      await this.#device.settle(hasStake ? patience.withMemory : patience.usual);
      signal.throwIfAborted();
      if (this.#playing?.device?.isLost) this.#judge(false);
      this.#show(state);
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      const printed = await this.#playing?.device?.call("printed").catch(() => "");
      if (signal.aborted) return;
      showPrinted(printed ?? "");
      this.fail(error);
    }
  }

  /** @param {boolean} isOneFrame */
  #resume(isOneFrame) {
    const playing = this.#playing;
    if (!playing) return this.run();
    const state = playing.frames > 0 ? "running" : "starting";
    return this.#attempt(state, (signal) => this.#play(playing, signal, isOneFrame));
  }

  /** @param {AbortSignal} signal */
  async #connect(signal) {
    if (this.#device.isLost) [this.#device, this.#spare] = [this.#spare ?? new Device(), undefined];
    view.showText("device", await this.#device.opened);
    signal.throwIfAborted();
    return this.#device;
  }

  /** @param {AbortSignal} signal */
  async #offerArguments(signal) {
    const device = await this.#connect(signal);
    const draft = this.#form.read();
    const outline = languageOf(draft).outline(draft);
    const description = await device.call("describe", outline);
    signal.throwIfAborted();
    this.#form.offer(description);
    return { outline, description };
  }

  /**
   * @param {Playing} playing
   * @param {AbortSignal} signal
   * @param {boolean} isOneFrame
   */
  async #play(playing, signal, isOneFrame) {
    const { job } = playing;
    const device = await this.#connect(signal);
    if (playing.device !== device) {
      if (job.hasMemory) Object.assign(playing, { step: 0, seconds: 0 });
      await device.call("start", job, playing.step);
      playing.device = device;
    }
    for (let clock = performance.now(); ;) {
      signal.throwIfAborted();
      const [isFirst, { shown }] = [playing.frames === 0, this.#form.read()];
      // A job with an end goes as fast as it can, and shows only some of its frames.
      const goesOn = !isFirst && !isOneFrame && job.steps < Infinity;
      const { step, isWhole } = await device.call("advance", playing.seconds, shown, goesOn);
      // Compiling is not playing, and single frames are as far apart as a screen's.
      const seconds = isFirst || isOneFrame ? Number(isWhole) / 60 : (performance.now() - clock) / 1000;
      clock = performance.now();
      Object.assign(playing, { step, seconds: playing.seconds + seconds });
      signal.throwIfAborted();
      const isSmooth = performance.now() - this.#lastNews < 2 * slow;
      if (isWhole || goesOn) {
        await this.#look(playing);
        signal.throwIfAborted();
        this.#show("running");
        if (job.steps === Infinity) await new Promise(requestAnimationFrame);
        signal.throwIfAborted();
      }
      if (!isWhole) continue;
      const isDone = step >= job.steps;
      if (isDone || job.steps === Infinity) this.#judge(isDone || (isSmooth && playing.frames > 2));
      if (isDone || isOneFrame) return this.#show(isDone ? "done" : "paused");
    }
  }

  /**
   * Shows the latest step, unless its worker is gone.
   * @param {Playing} playing
   */
  async #look(playing) {
    if (!playing.device || playing.device.isLost) return;
    playing.shown = this.#form.read().shown;
    const frame = await playing.device.call("look", playing.shown);
    if (!frame || playing !== this.#playing) return;
    this.#lastNews = performance.now();
    if (playing.frames++ === 0) {
      view.showText("compile-time", view.formatTime(this.#lastNews - playing.begun));
      this.#form.show(undefined);
    }
    view.showFrame(frame, this.#form.read().colours, playing.frames === 1);
  }

  /** @param {boolean} ranWell */
  #judge(ranWell) {
    const playing = this.#playing;
    if (!playing || playing.ranWell === ranWell) return;
    playing.ranWell = ranWell;
    this.#onVerdict(playing.draft, ranWell);
  }

  /**
   * @param {State} state
   * @param {string} [status]
   */
  #show(state, status) {
    this.#state = state;
    view.showState(state, status);
  }

  /** Says what slow work is really doing. */
  #showProgress() {
    const waited = performance.now() - this.#lastNews;
    if (waited < slow || document.hidden) return; // A hidden page gets no animation frames.
    const { activity, busyFor } = this.#device;
    if (activity?.doing === "computing" && busyFor > 3 * slow) this.#spare ??= new Device();
    const progress = progressOf(this.#state, activity, this.#playing, busyFor > slow);
    if (!progress) return;
    if (waited > 2 * slow) this.#judge(false);
    // The mistake of an earlier run has been mended, or this one would not have come so far.
    if (progress.state === "starting" && this.#state !== "starting") this.#form.show(undefined);
    this.#show(progress.state, progress.status + (waited < 2000 ? "…" : `, ${Math.floor(waited / 1000)} s`));
  }
}
