// What the benchmark uses of the peers' globals. Their own types are not installed when the linters run.

interface GpuJsKernel {
  (...arrays: Float32Array[]): Float32Array;
  context: unknown;
}

declare const GPU: {
  GPU: new (settings: { mode: "webgl2" }) => { createKernel(source: string, settings: object): GpuJsKernel };
};

interface Tensor {
  dataId: object;
  data(): Promise<Float32Array>;
  dataSync(): Float32Array;
  dispose(): void;
}

declare const tf: {
  backend(): { texData: { get(dataId: object): { texture?: object } } };
  enableProdMode(): void;
  env(): { get(flag: string): unknown };
  matMul(a: Tensor, b: Tensor): Tensor;
  setBackend(name: string): Promise<boolean>;
  sum(x: Tensor): Tensor;
  tensor(values: Float32Array, shape: number[]): Tensor;
  tidy(compute: () => Tensor): Tensor;
};
