// The module that Emscripten makes of ../engine/bindings.cpp.

/** `code` is the name of a fragpu::Errc, or "crashed". */
export interface Failure {
  code: string;
  message: string;
}

export type Outcome<Value> = { value: Value; error?: undefined } | { error: Failure };

/** The fields of a draft that decide which arguments it takes. */
export interface Outline {
  language: string;
}

export interface Parameter {
  name: string;
  declaration: string;
  isArray: boolean;
  components: number;
}

/** What the engine makes of an outline. */
export type Description = Parameter[] | OpenClDescription;

/** As fragpu::clc::Parameter. */
export interface OpenClParameter {
  name: string;
  declaration: string;
  kind: "value" | "buffer" | "local";
  bytes: number;
  scalars: { path: string; type: string }[];
  isRead: boolean;
  isWritten: boolean;
}

export interface OpenClKernel {
  name: string;
  parameters: OpenClParameter[];
  /** Why it cannot run. */
  failure?: Failure;
}

export interface OpenClDescription {
  /** Of all the source's kernels. */
  names: string[];
  /** Those that the outline chooses. */
  kernels: OpenClKernel[];
}

/** For fragpu's language. */
export interface KernelSetup {
  language: string;
  parameters: string;
  source: string;
  fastMath: boolean;
  shape: number[];
  /** Each array parameter's name and first values. */
  arrays: [string, string][];
  feed: string;
}

export interface OpenClSetup {
  language: string;
  source: string;
  buildOptions: string;
  /** An empty `local` leaves the groups to fragpu. */
  launches: { kernel: string; global: number[]; local: number[] }[];
  /** There is a fill for each scalar of an element, or one for them all. */
  buffers: { name: string; shape: number[]; fills: string[] }[];
  locals: { name: string; bytes: number }[];
  /** Between steps, each buffer in a ring takes the place of the one before it. */
  swaps: string[][];
  /** The buffer to read if the user's choice names none. */
  shown: string;
}

export type Setup = KernelSetup | OpenClSetup;

export type Numbers =
  Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array;

/** The components of all elements, in order. */
export type Values = Numbers | BigInt64Array | BigUint64Array;

export interface Result {
  values: Values;
  shape: number[];
}

/** The first elements of a buffer, with a path and a column for each scalar of one. */
export interface BufferPreview {
  name: string;
  shape: number[];
  paths: string[];
  columns: Values[];
}

export interface OpenClDetails {
  buffers: BufferPreview[];
  plan: string;
}

/** ../engine/simulation.hpp has the contracts of the calls after `start`. */
export interface Engine {
  /** Gives the device's name. */
  open(): Outcome<string>;
  describe(outline: Outline): Outcome<Description>;
  start(setup: Setup): Outcome<void>;
  set(name: string, numbers: number[]): Outcome<void>;
  rehearse(): Outcome<void>;
  step(): Outcome<void>;
  read(shown: string): Outcome<Result>;
  details(): Outcome<OpenClDetails | undefined>;
  glsl(): Outcome<string>;
  printed(): string;
}

export default function loadEngine(): Promise<{ Engine: new () => Engine }>;
