// The module that Emscripten makes of contender.cpp.

export interface Contender {
  device(): string;
  add(a: Float32Array, b: Float32Array): Float32Array;
  sum(x: Float32Array): number;
  matmul(a: Float32Array, b: Float32Array, side: number): Float32Array;
}

export default function loadContender(): Promise<{ Contender: new () => Contender }>;
