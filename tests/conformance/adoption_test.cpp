#include <map>
#include <thread>

#include "conformance/host.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

using Enums = std::initializer_list<GLenum>;
using Snapshot = std::map<std::string, std::array<GLfloat, 4>>;

bool is_es() { return gpu().info().api == Api::gles; }

/// All the state that fragpu could disturb. What this context lacks reads as zeros.
Snapshot snapshot(const gl::Functions& gl) {
    Snapshot state;
    for (const GLenum name : Enums{GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_COPY_READ_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_SCISSOR_TEST,
                                   GL_BLEND,
                                   GL_CULL_FACE,
                                   GL_DITHER,
                                   GL_RASTERIZER_DISCARD,
                                   GL_DEPTH_TEST,
                                   GL_STENCIL_TEST,
                                   GL_COLOR_WRITEMASK,
                                   GL_COLOR_CLEAR_VALUE,
                                   GL_PACK_ALIGNMENT,
                                   GL_PACK_ROW_LENGTH,
                                   GL_PACK_SKIP_ROWS,
                                   GL_PACK_SKIP_PIXELS,
                                   GL_PACK_SWAP_BYTES,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS,
                                   GL_UNPACK_IMAGE_HEIGHT,
                                   GL_UNPACK_SKIP_IMAGES,
                                   GL_UNPACK_SWAP_BYTES,
                                   GL_COLOR_LOGIC_OP,
                                   GL_POLYGON_MODE,
                                   GL_POINT_SIZE,
                                   GL_PROGRAM_POINT_SIZE,
                                   GL_CLIP_DISTANCE0,
                                   GL_CLAMP_READ_COLOR,
                                   GL_CLIP_ORIGIN,
                                   GL_FRAMEBUFFER_SRGB}) {
        gl.GetFloatv(name, state[concat("state ", name)].data());
    }
    const auto active = static_cast<GLenum>(state[concat("state ", GL_ACTIVE_TEXTURE)][0]);
    for (GLuint index = 0; index < 4; ++index) {
        gl.ActiveTexture(GL_TEXTURE0 + index);
        for (const GLenum name :
             Enums{GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING}) {
            gl.GetFloatv(name, state[concat("unit ", index, ' ', name)].data());
        }
        for (const GLenum name :
             Enums{GL_VIEWPORT, GL_COLOR_WRITEMASK, GL_BLEND, GL_SCISSOR_TEST, GL_IMAGE_BINDING_NAME}) {
            std::array<GLint, 4> values{};
            gl.GetIntegeri_v(name, index, values.data());
            std::ranges::copy(values, state[concat("index ", index, ' ', name)].begin());
        }
    }
    gl.ActiveTexture(active);
    while (gl.GetError() != GL_NO_ERROR) continue;
    return state;
}

void bind_hostile_objects(const Host& host) {
    const gl::Functions& gl = host.gl;
    const GLuint sampler = host.make(gl.GenSamplers);  // Its default filters make our textures incomplete.
    gl.SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < 3; ++unit) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        host.make_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 1, 1, nullptr);
        gl.BindTexture(GL_TEXTURE_2D_ARRAY, host.make(gl.GenTextures));
        gl.BindSampler(unit, sampler);
    }
    if (gl.BindImageTexture != nullptr) {
        const GLuint image = host.make(gl.GenTextures);
        gl.BindTexture(GL_TEXTURE_2D, image);
        gl.TexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 1, 1);
        gl.BindImageTexture(0, image, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
    }
    for (const GLenum target : Enums{GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        gl.BindBuffer(target, host.make(gl.GenBuffers));
    for (const GLenum target : Enums{GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER})
        gl.BindFramebuffer(target, host.make(gl.GenFramebuffers));
    gl.BindVertexArray(host.make(gl.GenVertexArrays));
}

void set_hostile_state(const Host& host) {
    const gl::Functions& gl = host.gl;
    bind_hostile_objects(host);
    for (const GLenum feature : Enums{GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD,
                                      GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE})
        gl.Enable(feature);
    gl.BlendFunc(GL_ONE, GL_ONE);
    gl.Scissor(0, 0, 1, 1);
    gl.Viewport(5, 6, 7, 8);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.DepthFunc(GL_NEVER);
    gl.StencilFunc(GL_NEVER, 0, 0);
    gl.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    for (const GLenum name :
         Enums{GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
               GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
               GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES}) {
        gl.PixelStorei(name, 8);
    }
    if (gl.ColorMaski != nullptr) gl.ColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    if (gl.Disablei != nullptr) gl.Disablei(GL_BLEND, 2);
    if (gl.ViewportIndexedf != nullptr) gl.ViewportIndexedf(1, 1, 2, 3, 4);
    if (gl.ClipControl != nullptr) gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (!is_es()) {
        for (const GLenum feature : Enums{GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0, GL_FRAMEBUFFER_SRGB})
            gl.Enable(feature);
        gl.LogicOp(GL_CLEAR);
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        gl.PointSize(7);
        gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
        gl.PixelStorei(GL_PACK_SWAP_BYTES, 1);
        gl.PixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    }
    ASSERT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
}

TEST(Adoption, EveryCallWorksInAnyStateAndLeavesIt) {
    const Host host;
    set_hostile_state(host);
    const Snapshot before = snapshot(host.gl);
    const auto untouched = [&] { return host.gl.GetError() == GL_NO_ERROR && snapshot(host.gl) == before; };

    const GPU adopted = host.adopt();
    EXPECT_EQ(adopted.info().context, Context::adopted);
    ASSERT_EQ(snapshot(host.gl), before);
    const GPUProgram program = adopted.program("float a[], int b[]", R"(
        void gpu(int i, out float copy, out int sum) {
            copy = a(i);
            sum = 0;
            for (int k = 0; k < b(i) % 3; ++k) sum += b(i);
        })");
    EXPECT_TRUE(untouched());
    for (const std::size_t size : {5U, 20001U}) {
        auto a = adopted.alloc(counting(size));
        auto b = adopted.zeros<std::int32_t>(size);
        EXPECT_TRUE(untouched());
        b.write({4, 5}, 1);
        for (int round = 0; round < 2; ++round) program.exec_into({a, b}, {{"a", a}, {"b", b}});
        EXPECT_TRUE(untouched());
        Ints sums(size);
        sums[1] = 4;
        sums[2] = 10;
        EXPECT_TRUE(same_bits(b.clone().read_async().get(), sums));
        EXPECT_TRUE(same_bits(a.read(), counting(size)));
        EXPECT_ERROR(bad_argument, "missing", program.exec_into({a, b}));
        adopted.finish();
        EXPECT_TRUE(untouched());
    }
    adopted.close();
    EXPECT_TRUE(untouched());
}

TEST(Adoption, ScatterDrawsItsPointsInAnyStateAndLeavesIt) {
    const Host host;
    set_hostile_state(host);
    const GPU adopted = host.adopt();
    Floats expected(200, -1);
    expected[0] = 2;
    expected[77] = 4;
    expected[78] = 3;
    expected[199] = 5;
    for (const auto set_feature : {host.gl.Disable, host.gl.Enable}) {
        if (!is_es()) set_feature(GL_PROGRAM_POINT_SIZE);
        const Snapshot before = snapshot(host.gl);
        EXPECT_EQ(scatter(adopted.alloc(counting(5)), adopted.alloc({77, 0, 78, 77, 199}), 200, -1).read(),
                  expected);
        EXPECT_EQ(host.gl.GetError(), GLenum{GL_NO_ERROR});
        EXPECT_EQ(snapshot(host.gl), before);
    }
}

TEST(Adoption, AScopeSavesTheStateOnce) {
    const Host host;
    set_hostile_state(host);
    const Snapshot before = snapshot(host.gl);
    const GPU adopted = host.adopt();
    {
        const GPU::Scope scope = adopted.scope();
        const Spy<&gl::Functions::IsEnabled> queries(adopted);
        for (int round = 0; round < 3; ++round) EXPECT_EQ(adopted.alloc(counting(5)).read(), counting(5));
        EXPECT_EQ(queries.calls(), 0);
    }
    EXPECT_EQ(snapshot(host.gl), before);
}

TEST(Adoption, TheHostsOldErrorsAreNotOurs) {
    const Host host;
    host.gl.Enable(0);
    const GPU adopted = host.adopt();
    host.gl.Enable(0);
    EXPECT_EQ(adopted.alloc(counting(5)).read(), counting(5));
}

TEST(Adoption, ConditionalRenderingIsRefusedNotSuffered) {
    const Host host;
    const GPU adopted = host.adopt();
    const GPUProgram ones = adopted.program("", "float gpu(int i) { return 1.0; }");
    if (!is_es()) {
        const GLuint nothing_drawn = host.make(host.gl.GenQueries);
        host.gl.BeginQuery(GL_SAMPLES_PASSED, nothing_drawn);
        host.gl.EndQuery(GL_SAMPLES_PASSED);
        host.gl.BeginConditionalRender(nothing_drawn, GL_QUERY_WAIT);
        EXPECT_ERROR(unsupported, "conditional rendering", ones.exec(3));
        host.gl.EndConditionalRender();
        EXPECT_EQ(host.gl.GetError(), GLenum{GL_NO_ERROR});
    }
    EXPECT_EQ(ones.exec(3).read(), Floats(3, 1));
}

TEST(Adoption, NeedsTheContextToBeCurrent) {
    const Host host;
    const GPU adopted = host.adopt();
    const auto array = adopted.alloc(counting(5));
    host.release();
    EXPECT_ERROR(no_context, "not current", array.read());
    EXPECT_ERROR(no_context, "no GL context", GPU::adopt([](const char*) -> void* { return nullptr; }));
    {
        const Host other;
        EXPECT_ERROR(no_context, "not current", array.read());
    }
    host.make_current();
    EXPECT_EQ(array.read(), counting(5));
}

int count_textures(const gl::Functions& gl) {
    int count = 0;
    // In a browser, names go on rising from one context to the next.
    GLuint newest = 0;
    gl.GenTextures(1, &newest);
    gl.DeleteTextures(1, &newest);
    for (GLuint name = newest > 400 ? newest - 400 : 1; name < newest + 200; ++name)
        count += gl.IsTexture(name);
    return count;
}

TEST(Adoption, LeavesNoObjectsBehind) {
    const Host host;
    std::optional<GPUMemory<float>> array = host.adopt().zeros<float>(5);
    EXPECT_GT(count_textures(host.gl), 0);
    array.reset();
    EXPECT_EQ(count_textures(host.gl), 0);
    if (in_browser) return;

    array = host.adopt().zeros<float>(5);
    std::thread([&] { array.reset(); }).join();
    EXPECT_GT(count_textures(host.gl), 0) << "another thread cannot call GL";
    host.adopt().close();
    EXPECT_EQ(count_textures(host.gl), 0);
}

TEST(Adoption, ObjectsMayOutliveTheContextAndHarmNoLaterOne) {
    std::vector<GPUMemory<float>> arrays(40);
    {
        const Host first;
        const GPU adopted = first.adopt();
        for (auto& array : arrays) array = adopted.zeros<float>(5);
    }
    const Host second;
    for (int made = 0; made < 60; ++made)
        second.make_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 1, 1, nullptr);
    EXPECT_ERROR(no_context, "not current", arrays[0].read());
    arrays.clear();
    second.adopt().close();
    EXPECT_EQ(count_textures(second.gl), 60);
    EXPECT_EQ(second.gl.GetError(), GLenum{GL_NO_ERROR});
}

TEST(OwnContext, PutsAForeignOneBack) {
    const Host host;
    set_hostile_state(host);
    const Snapshot before = snapshot(host.gl);
    {
        const GPU own;
        EXPECT_TRUE(host.is_current());
        EXPECT_EQ(own.alloc(counting(5)).read(), counting(5));
        EXPECT_ERROR(compile_failed, "nope", own.program("", "float gpu(int i) { return nope; }"));
        EXPECT_TRUE(host.is_current());
        {
            const GPU::Scope scope = own.scope();
            EXPECT_EQ(gpu().alloc(counting(2)).read(), counting(2));
            EXPECT_EQ(own.alloc(counting(3)).read(), counting(3));
            EXPECT_FALSE(host.is_current());
        }
        EXPECT_FALSE(GPU::devices().empty());
    }
    ASSERT_TRUE(host.is_current());
    EXPECT_EQ(snapshot(host.gl), before);
}

}  // namespace
}  // namespace fragpu
