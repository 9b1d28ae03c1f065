/** A mistake to show to the user. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} [field] The input at fault: "kernel", "parameters", "shape", "argument NAME" and so on.
   * @param {{line: number, column: number, reason: string}} [place] Lines and columns count from 1.
   */
  constructor(message, field, place) {
    super(message);
    this.field = field;
    this.place = place;
  }

  /**
   * Finds the place in one of fragpu's messages, which start "FILE:LINE:COLUMN: error: ".
   * @param {string} message
   */
  static fromFragpu(message) {
    const located = /^(kernel|parameters|argument \w+):(\d+):(\d+): error: (.*)/.exec(message);
    if (!located) return new Problem(message, /^argument '(\w+)'/.exec(message)?.[0].replaceAll("'", ""));
    const [, field, line, column, reason] = located;
    return new Problem(message, field, { line: Number(line), column: Number(column), reason });
  }
}
