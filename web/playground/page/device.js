import { EngineError } from "./problem.js";

/** @import { Outcome } from "./engine.js" */
/** @import { Activity, Service } from "./worker.js" */

/** The page's side of worker.js. Calls are answered in order, and fail with an EngineError. */
export class Device {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @type {Map<Promise<unknown>, {since: number, settle: (outcome: Outcome<never>) => void}>} */
  #unanswered = new Map();

  /** Once true, it takes a new Device to go on. */
  isLost = false;

  /** @type {Activity | undefined} What the worker last said of the call that it is in. */
  activity;

  /** The device's name. */
  opened = this.call("open");

  #isOpen = false;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => {
      if (this.#isOpen || data.doing === "opening") this.activity = data;
    });
    this.#worker.addEventListener("error", () =>
      this.#close("its worker did not load; is its server running?"),
    );
    this.opened.then(
      () => (this.#isOpen = true),
      () => this.#close("its worker did not start"),
    );
  }

  /** The milliseconds for which the oldest call has gone unanswered. */
  get busyFor() {
    const [oldest] = this.#unanswered.values();
    return oldest ? performance.now() - oldest.since : 0;
  }

  /**
   * @template {keyof Service} Method
   * @param {Method} method
   * @param {Parameters<Service[Method]>} parameters
   * @returns {Promise<ReturnType<Service[Method]>>}
   */
  async call(method, ...parameters) {
    if (this.isLost) throw new EngineError({ code: "crashed", message: "its worker has ended" });
    const { port1, port2 } = new MessageChannel();
    /** @type {(outcome: Outcome<ReturnType<Service[Method]>>) => void} */
    let settle = () => {};
    /** @type {Promise<Outcome<ReturnType<Service[Method]>>>} */
    const answer = new Promise((resolve) => (settle = resolve));
    port1.onmessage = (event) => settle(event.data);
    this.#unanswered.set(answer, { since: performance.now(), settle });
    this.#worker.postMessage({ method, parameters }, [port2]);
    const outcome = await answer;
    this.#unanswered.delete(answer);
    this.activity = undefined;
    port1.close();
    if (!outcome.error) return outcome.value;
    if (["context_lost", "crashed"].includes(outcome.error.code)) this.#close("its worker has ended");
    throw new EngineError(outcome.error);
  }

  /**
   * Waits until the worker has answered every call, or else ends it. That is the only way out of one step,
   * or of a compiler. A worker that is still opening is left alone, as the next would be no quicker.
   * @param {number} patience In milliseconds. A call that has taken longer already gets none.
   */
  async settle(patience) {
    if (!this.#isOpen || this.#unanswered.size === 0) return;
    const answered = Promise.all(this.#unanswered.keys()).then(() => true);
    const wait = this.busyFor > patience ? 0 : patience;
    if (!(await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, wait))])))
      this.#close("its worker was ended");
  }

  /** @param {string} message For the calls that are unanswered. */
  #close(message) {
    this.isLost = true;
    this.#worker.terminate();
    for (const { settle } of this.#unanswered.values()) settle({ error: { code: "crashed", message } });
  }
}
