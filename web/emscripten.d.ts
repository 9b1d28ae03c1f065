// The globals that Emscripten gives src/gl/webgl/bridge.js.

interface EmscriptenContext {
  GLctx: WebGL2RenderingContext;
}

declare const GL: {
  currentContext: EmscriptenContext;
  buffers: unknown[];
  framebuffers: unknown[];
  programs: unknown[];
  samplers: unknown[];
  textures: unknown[];
  vaos: unknown[];
  syncs: WebGLSync[];
  createContext(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    attributes: WebGLContextAttributes & { majorVersion: number },
  ): number;
  deleteContext(handle: number): void;
  getContext(handle: number): EmscriptenContext;
  getNewId(table: unknown[]): number;
};

declare const LibraryManager: { library: object };
declare function mergeInto(library: object, members: object): void;

/** The bridge's own `$fragpuStandIns`. */
declare const fragpuStandIns: { names: number[]; next: number };
