// Words what slow work is doing.

/** @import { State } from "./view.js" */
/** @import { Activity } from "./worker.js" */

const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/**
 * @param {State} state
 * @param {Activity | undefined} activity
 * @param {{step: number, frames: number} | undefined} playing The steps that are done, and the frames shown.
 * @param {boolean} isLong Whether the worker has been in one call for long.
 * @returns {{state: State, status: string} | undefined} Nothing if the state says it all.
 */
export function progressOf(state, activity, playing, isLong) {
  if (!["loading", "blocked", "compiling", "starting", "running"].includes(state)) return undefined;
  if (activity?.doing === "opening") return { state: "blocked", status: "Waiting for the browser's GPU" };
  if (state === "loading") return undefined;
  if (!playing || (activity ? activity.doing === "compiling" : playing.step === 0))
    return { state: playing?.frames ? "running" : "compiling", status: "Compiling" };

  const running = playing.frames > 0 ? "running" : "starting";
  if (activity?.doing === "reading" && isLong) return { state: running, status: "Reading the result" };
  const { step, share } =
    activity?.doing === "computing" ? activity : { step: playing.step, share: undefined };
  const work = step === undefined ? "Filling the arrays" : `Running step ${(step + 1).toLocaleString("en")}`;
  // A step may have several passes, and how many is not known beforehand.
  const part = isLong && share !== undefined ? `: ${percent.format(share)} of a pass` : "";
  return { state: running, status: work + part };
}
