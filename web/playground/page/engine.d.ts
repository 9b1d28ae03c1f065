// The module that Emscripten makes of ../engine/bindings.cpp.

/** `code` is the name of a fragpu::Errc. */
export interface Failure {
  code: string;
  message: string;
}

export type Outcome<Value> = { value: Value; error?: undefined } | { error: Failure };

export interface Parameter {
  name: string;
  declaration: string;
  isArray: boolean;
  components: number;
}

export interface Setup {
  parameters: string;
  source: string;
  fastMath: boolean;
  shape: number[];
  /** Each array parameter's name and first values. */
  arrays: [string, string][];
  feed: string;
}

/** The components of all elements, in order. */
export type Values = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

export interface Engine {
  /** Gives the device's name. */
  open(): Outcome<string>;
  parameters(list: string): Outcome<Parameter[]>;
  start(setup: Setup): Outcome<void>;
  set(name: string, numbers: number[]): Outcome<void>;
  /** Fails at once if the next step has a loop that does not end. */
  rehearse(): Outcome<void>;
  step(): Outcome<void>;
  readAsync(): Outcome<void>;
  ready(): Outcome<boolean>;
  get(): Outcome<Values>;
}

export default function loadEngine(): Promise<{ Engine: new () => Engine }>;
