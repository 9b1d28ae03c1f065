import { Problem } from "./problem.js";

/** @import { Failure, Outcome } from "./engine.js" */
/** @import { Service } from "./worker.js" */

/** The page's side of worker.js. Calls are answered in order, and fail with a Problem. */
export class Device {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  /** @type {Promise<Failure>} */
  #failedToLoad = new Promise((resolve) => {
    const message = "the playground's worker did not load; is its server still running?";
    this.#worker.addEventListener("error", () => resolve({ code: "crashed", message }));
  });

  /** Once true, it takes a new Device to go on. */
  isLost = false;

  /** The device's name. */
  opened = this.call("open");

  /**
   * @template {keyof Service} Method
   * @param {Method} method
   * @param {Parameters<Service[Method]>} parameters
   * @returns {Promise<Awaited<ReturnType<Service[Method]>>>}
   */
  async call(method, ...parameters) {
    const { port1, port2 } = new MessageChannel();
    /** @type {Outcome<Awaited<ReturnType<Service[Method]>>>} */
    const outcome = await new Promise((resolve) => {
      port1.onmessage = (event) => resolve(event.data);
      if (method === "open") this.#failedToLoad.then((error) => resolve({ error }));
      this.#worker.postMessage({ method, parameters }, [port2]);
    });
    port1.close();
    if (!outcome.error) return outcome.value;
    if (method === "open" || ["context_lost", "crashed"].includes(outcome.error.code)) this.isLost = true;
    throw Problem.fromFragpu(outcome.error.message);
  }

  close() {
    this.#worker.terminate();
  }
}
