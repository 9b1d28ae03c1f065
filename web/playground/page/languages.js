// What the player needs to know of each language.
import { makeJob } from "./job.js";
import { makeOpenClJob } from "./opencl_job.js";

/** @import { Draft } from "./draft.js" */
/** @import { Description, Outline } from "./engine.js" */
/** @import { Job } from "./job.js" */

/**
 * @typedef {{
 *   outline(draft: Draft): Outline & Partial<Draft>,
 *   makeJob(draft: Draft, description: Description): Job,
 *   sizeField: string,
 * }} Language `sizeField` is the input at fault when the arrays are too large.
 */

/** @type {Record<string, Language>} */
const languages = {
  fragpu: { outline: ({ language, parameters }) => ({ language, parameters }), makeJob, sizeField: "shape" },
  opencl: {
    outline: ({ language, source, buildOptions, kernels }) => ({ language, source, buildOptions, kernels }),
    makeJob: makeOpenClJob,
    sizeField: "globalSize",
  },
};

/** @param {Draft} draft */
export const languageOf = ({ language }) =>
  languages[Object.hasOwn(languages, language) ? language : "fragpu"];
