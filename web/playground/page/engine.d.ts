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
export type Description = Parameter[];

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

export type Setup = KernelSetup;

export type Numbers =
  Float32Array | Float64Array | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array;

/** The components of all elements, in order. */
export type Values = Numbers | BigInt64Array | BigUint64Array;

export interface Result {
  values: Values;
  shape: number[];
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
  details(): Outcome<unknown>;
  glsl(): Outcome<string>;
  printed(): string;
}

export default function loadEngine(): Promise<{ Engine: new () => Engine }>;
