// What only a page has: yielding, JavaScript's own WebGL objects, and a context that can really be lost.
#include <emscripten.h>
#include <emscripten/html5.h>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

int js(const char* code) { return emscripten_run_script_int(code); }

/// The WebGL calls that wait for the browser's GPU process, which `work` made.
template <class Work>
std::string blocking_calls(Work work) {
    js(R"(
        window.blocking = [];
        window.real = {};
        Object.getOwnPropertyNames(WebGL2RenderingContext.prototype)
            .filter((name) => /^(getError|finish|checkFramebufferStatus|readPixels|getBuffer|getProgram|getShader|is[A-Z])/.test(name))
            .filter((name) => name !== "isEnabled" && name !== "isContextLost")
            .forEach((name) => {
                real[name] = WebGL2RenderingContext.prototype[name];
                WebGL2RenderingContext.prototype[name] = function (...args) {
                    if (name !== "readPixels" || typeof args[6] !== "number") blocking.push(name);
                    return real[name].apply(this, args);
                };
            }), 0)");
    work();
    return emscripten_run_script_string(
        "Object.assign(WebGL2RenderingContext.prototype, real), blocking.join()");
}

/// The context that the page's JavaScript made, as the variable `page`.
const GPU& pages_gpu() {
    static const GPU adopted = [] {
        js("window.page = document.querySelector('#canvas').getContext('webgl2'); 0");
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.enableExtensionsByDefault = EM_FALSE;
        emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
        return GPU::adopt(emscripten_webgl_get_proc_address);
    }();
    return adopted;
}

/// Reads that start before the tests do, which then wait until the page has yielded enough.
struct EarlyReads {
    Readback<float> own = (2 * gpu().alloc(counting(100'000))).read_async();
    Readback<std::uint8_t> bytes = (gpu().alloc(counting(3)) > 1).read_async();
    Readback<float> adopted = pages_gpu().alloc(counting(5)).read_async();
    bool were_ready_at_once = own.ready() || bytes.ready() || adopted.ready();

    bool are_ready() const { return own.ready() && bytes.ready() && adopted.ready(); }
};

const EarlyReads& early_reads() {
    static const EarlyReads reads;
    return reads;
}

TEST(Page, ReadsBecomeReadyOnceItHasYielded) {
    const EarlyReads& reads = early_reads();
    EXPECT_FALSE(reads.were_ready_at_once);
    ASSERT_TRUE(reads.are_ready());
    EXPECT_EQ(reads.own.get().back(), 200'000);
    EXPECT_EQ(reads.bytes.get(), (std::vector<std::uint8_t>{0, 1, 1}));
    EXPECT_EQ(reads.adopted.get(), counting(5));
}

TEST(Page, ReadAsyncAndReadyNeverBlockIt) {
    for (const GPU& on : {gpu(), pages_gpu()}) {
        const GPUMemory<float> floats = gather(on.alloc(counting(5)), on.alloc({4, 0}));
        const GPUMemory<std::uint8_t> bytes = floats > 1;
        Readback<float> read;
        EXPECT_EQ(blocking_calls([&] {
                      read = floats.read_async();
                      EXPECT_FALSE(read.ready() || bytes.read_async().ready());
                  }),
                  "");
        EXPECT_NE(blocking_calls([&] { EXPECT_EQ(read.get(), (Floats{5, 1})); }), "");
    }
}

// A read that runs out of memory does nothing but record an error, which the page may fetch.
TEST(Page, CannotHideAFailedRead) {
    const GPUMemory<float> array = pages_gpu().alloc(counting(5));
    js("page.readPixels = () => {}; 0");
    const Readback<float> read = array.read_async();
    js("delete page.readPixels; page.getError()");
    EXPECT_EQ(read.get(), counting(5));
}

TEST(Page, WarmRunsOnAnOwnContextDoNotBlockIt) {
    const GPUProgram next = gpu().program("float a[]", "float gpu(int i) { return a(i) + 1.0; }");
    auto array = gpu().alloc(counting(4));
    const auto steps = [&] {
        next.exec_into(array, {{"a", array}});
        array += 1;
    };
    steps();
    EXPECT_EQ(blocking_calls(steps), "");
    EXPECT_EQ(array.read(), counting(4, 5.0F));
}

TEST(Page, GetsItsOwnObjectsAndSettingsBack) {
    const GPU& adopted = pages_gpu();
    js(R"(
        var program = page.createProgram();
        for (const [type, body] of [[page.VERTEX_SHADER, "gl_Position = vec4(0.0);"], [page.FRAGMENT_SHADER, ""]]) {
            const shader = page.createShader(type);
            page.shaderSource(shader, `void main() { ${body} }`);
            page.compileShader(shader);
            page.attachShader(program, shader);
        }
        page.linkProgram(program);
        page.useProgram(program);
        page.bindVertexArray(page.createVertexArray());
        page.bindFramebuffer(page.FRAMEBUFFER, page.createFramebuffer());
        page.bindBuffer(page.PIXEL_PACK_BUFFER, page.createBuffer());
        page.bindBuffer(page.PIXEL_UNPACK_BUFFER, page.createBuffer());
        page.bindTexture(page.TEXTURE_2D, page.createTexture());
        page.bindTexture(page.TEXTURE_2D_ARRAY, page.createTexture());
        page.bindSampler(0, page.createSampler());
        page.pixelStorei(page.UNPACK_FLIP_Y_WEBGL, true);
        page.pixelStorei(page.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        window.state = () => ["CURRENT_PROGRAM", "VERTEX_ARRAY_BINDING", "DRAW_FRAMEBUFFER_BINDING", "READ_FRAMEBUFFER_BINDING",
            "PIXEL_PACK_BUFFER_BINDING", "PIXEL_UNPACK_BUFFER_BINDING", "TEXTURE_BINDING_2D", "TEXTURE_BINDING_2D_ARRAY",
            "SAMPLER_BINDING", "UNPACK_FLIP_Y_WEBGL", "UNPACK_PREMULTIPLY_ALPHA_WEBGL"].map((name) => page.getParameter(page[name]));
        window.before = state();
        0)");
    ASSERT_EQ(js("before.every(Boolean)"), 1);
    for (int round = 0; round < 40; ++round) {
        EXPECT_EQ((adopted.alloc(counting(64)) + 1).read(), counting(64, 2.0F));
        ASSERT_EQ(js("state().every((now, at) => now === before[at]) && page.getError() === 0"), 1);
    }
}

TEST(Page, GetsTheStateOfItsExtensionsBack) {
    const GPU& adopted = pages_gpu();
    js(R"(
        var [clip, indexed, distances, polygons] =
            ["EXT_clip_control", "OES_draw_buffers_indexed", "WEBGL_clip_cull_distance", "WEBGL_polygon_mode"]
                .map((name) => page.getExtension(name));
        clip.clipControlEXT(clip.UPPER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
        indexed.enableiOES(page.BLEND, 1);
        indexed.colorMaskiOES(1, false, true, false, false);
        page.blendFunc(page.ONE, page.ONE);
        page.enable(distances.CLIP_DISTANCE0_WEBGL);
        polygons?.polygonModeWEBGL(page.FRONT_AND_BACK, polygons.LINE_WEBGL);
        window.state = () => String([page.getParameter(clip.CLIP_ORIGIN_EXT), page.getParameter(clip.CLIP_DEPTH_MODE_EXT),
            [0, 1, 2].map((buffer) => page.getIndexedParameter(page.COLOR_WRITEMASK, buffer)),
            page.isEnabled(distances.CLIP_DISTANCE0_WEBGL), polygons && page.getParameter(polygons.POLYGON_MODE_WEBGL)]);
        window.before = state();
        0)");
    const auto x = adopted.alloc(counting(64));
    EXPECT_EQ(scatter(x, iota(adopted, 64), 64).read(), counting(64));
    auto first = adopted.alloc(counting(64, 10.0F)), second = first.clone();
    adopted.program("float x[]", "void gpu(int i, out float a, out float b) { a = x(i); b = x(i); }")
        .exec_into({first, second}, {{"x", x}});
    EXPECT_EQ(second.read(), counting(64));
    EXPECT_EQ(js("state() === before && page.getError() === 0"), 1);
}

/// Opens a GPU while a JavaScript method is replaced by `stand_in`, which can call `original`.
GPU open_with(const std::string& method, const std::string& stand_in) {
    struct Restore {
        std::string code;
        ~Restore() { js(code.c_str()); }
    };
    js(concat("window.original = ", method, "; ", method, " = ", stand_in, "; 0").c_str());
    const Restore restore{method + " = original; 0"};
    return {};
}

TEST(Browser, WhatItLacksIsNamed) {
    EXPECT_ERROR(unsupported, "EXT_color_buffer_float",
                 open_with("WebGL2RenderingContext.prototype.getExtension",
                           "function (name) { return name === 'EXT_color_buffer_float' ? null : "
                           "original.call(this, name); }"));
    EXPECT_ERROR(no_context, "WebGL 2", open_with("HTMLCanvasElement.prototype.getContext", "() => null"));
    EXPECT_ERROR(no_context, "only webgl", GPU({.context = Context::egl}));
    EXPECT_ERROR(no_context, "desktop GL", GPU({.api = Api::gl}));
    EXPECT_ERROR(limit_exceeded, "32-bit", gpu().zeros<Vec4>(Shape::max_size));
}

TEST(Browser, ALostContextNeverGivesZeros) {
    const GPU own = open_with("HTMLCanvasElement.prototype.getContext",
                              "function (...args) { return (window.victim = original.apply(this, args)); }");
    const GPUMemory<float> array = own.alloc(counting(5));
    const Readback<float> pending = array.read_async();
    js("victim.getExtension('WEBGL_lose_context').loseContext(), 0");
    EXPECT_ERROR(context_lost, "reset", pending.ready());
    EXPECT_ERROR(context_lost, "reset", pending.get());
    EXPECT_ERROR(context_lost, "reset", array.read());
    EXPECT_EQ(gpu().alloc(counting(5)).read(), counting(5));
}

// Chromium takes the oldest context away when a page has more than 16.
TEST(Browser, GpusThatAreGoneLeaveRoomForOthers) {
    const GPUMemory<float> kept = gpu().alloc(counting(5));
    for (int opened = 0; opened < 20; ++opened) ASSERT_EQ(GPU::devices().size(), 1U);
    EXPECT_EQ(kept.read(), counting(5));
}

void run_tests_once_ready(void* /*unused*/) {
    constexpr int pause_milliseconds = 10;
    static int pauses = 0;
    if (early_reads().are_ready() || ++pauses == 3000) emscripten_force_exit(RUN_ALL_TESTS());
    emscripten_async_call(run_tests_once_ready, nullptr, pause_milliseconds);
}

}  // namespace
}  // namespace fragpu

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    fragpu::run_tests_once_ready(nullptr);
    emscripten_exit_with_live_runtime();
}
