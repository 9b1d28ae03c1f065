// The parts of WebGL that Emscripten's C interface leaves out. Emscripten links this into a program.

mergeInto(LibraryManager.library, {
  fragpu_webgl_create__deps: ["$GL"],
  /** @returns {number} The handle of a context on a canvas of its own, or 0. */
  fragpu_webgl_create: function () {
    var canvas = null;
    if (typeof document !== "undefined") canvas = document.createElement("canvas");
    else if (typeof OffscreenCanvas !== "undefined") canvas = new OffscreenCanvas(1, 1);
    if (!canvas) return 0;
    canvas.width = canvas.height = 1;
    return GL.createContext(canvas, {
      majorVersion: 2,
      antialias: false,
      depth: false,
      powerPreference: "high-performance",
    });
  },

  fragpu_webgl_destroy__deps: ["$GL"],
  /**
   * A page may have only a few contexts, so this one is given up now rather than by the garbage collector.
   * @param {number} handle
   */
  fragpu_webgl_destroy: function (handle) {
    var loser = GL.getContext(handle).GLctx.getExtension("WEBGL_lose_context");
    if (loser) loser.loseContext();
    GL.deleteContext(handle);
  },

  $fragpuStandIns: { names: [], next: 0 },
  fragpu_webgl_bound_name__deps: ["$GL", "$fragpuStandIns"],
  /**
   * An object that the page's own JavaScript made has no name in C. It gets one of a few that take turns,
   * which lasts long enough to bind the object again.
   * @param {number} binding
   * @returns {number}
   */
  fragpu_webgl_bound_name: function (binding) {
    var object = GL.currentContext.GLctx.getParameter(binding);
    if (!object) return 0;
    /** @type {unknown[]} */
    var table = GL.textures;
    if (object instanceof WebGLProgram) table = GL.programs;
    if (object instanceof WebGLBuffer) table = GL.buffers;
    if (object instanceof WebGLFramebuffer) table = GL.framebuffers;
    if (object instanceof WebGLSampler) table = GL.samplers;
    if (object instanceof WebGLVertexArrayObject) table = GL.vaos;
    if (table[object.name] === object) return object.name;

    var turn = fragpuStandIns.next++ % 256;
    if (turn === fragpuStandIns.names.length) fragpuStandIns.names.push(GL.getNewId(table));
    table[fragpuStandIns.names[turn]] = object;
    return fragpuStandIns.names[turn];
  },

  fragpu_webgl_poll__deps: ["$GL"],
  /**
   * @param {number} sync
   * @returns {number} What clientWaitSync says without waiting.
   */
  fragpu_webgl_poll: function (sync) {
    return GL.currentContext.GLctx.clientWaitSync(GL.syncs[sync], 0, 0);
  },

  fragpu_webgl_has_program__deps: ["$GL"],
  /**
   * @param {number} name
   * @returns {boolean}
   */
  fragpu_webgl_has_program: function (name) {
    return Boolean(GL.programs[name]);
  },

  fragpu_webgl_clip_control__deps: ["$GL"],
  /**
   * @param {number} origin
   * @param {number} depth
   */
  fragpu_webgl_clip_control: function (origin, depth) {
    GL.currentContext.GLctx.getExtension("EXT_clip_control").clipControlEXT(origin, depth);
  },

  fragpu_webgl_polygon_mode__deps: ["$GL"],
  /**
   * @param {number} face
   * @param {number} mode
   */
  fragpu_webgl_polygon_mode: function (face, mode) {
    GL.currentContext.GLctx.getExtension("WEBGL_polygon_mode").polygonModeWEBGL(face, mode);
  },

  fragpu_webgl_colour_mask__deps: ["$GL"],
  /**
   * @param {number} buffer
   * @param {number} red
   * @param {number} green
   * @param {number} blue
   * @param {number} alpha
   */
  fragpu_webgl_colour_mask: function (buffer, red, green, blue, alpha) {
    var indexed = GL.currentContext.GLctx.getExtension("OES_draw_buffers_indexed");
    if (indexed) indexed.colorMaskiOES(buffer, red !== 0, green !== 0, blue !== 0, alpha !== 0);
  },

  fragpu_webgl_colour_mask_of__deps: ["$GL"],
  /**
   * @param {number} buffer
   * @returns {number} A bit for each channel that is written, red lowest.
   */
  fragpu_webgl_colour_mask_of: function (buffer) {
    var context = GL.currentContext.GLctx;
    var open = context.getIndexedParameter(context.COLOR_WRITEMASK, buffer) || [];
    return open[0] | (open[1] << 1) | (open[2] << 2) | (open[3] << 3);
  },
});
