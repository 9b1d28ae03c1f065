#include <thread>

#include "conformance/hostile_state.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

bool is_es() { return gpu().info().api == Api::gles; }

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

TEST(Adoption, RowsAndResultsStayApartInAnyState) {
    const Host host;
    set_hostile_state(host);
    const Snapshot before = snapshot(host.gl);
    const GPU adopted = host.adopt();
    const auto x = adopted.alloc(counting(64));
    EXPECT_EQ(scatter(x, iota(adopted, 64), 64).read(), counting(64));

    auto first = adopted.alloc(counting(64, 10.0F)), second = first.clone();
    adopted.program("float x[]", "void gpu(int i, out float a, out float b) { a = x(i); b = x(i); }")
        .exec_into({first, second}, {{"x", x}});
    EXPECT_EQ(first.read(), counting(64));
    EXPECT_EQ(second.read_async().get(), counting(64));
    if (has_timers()) {
        EXPECT_GT(adopted.time([&] { first = sort(x); }).get().count(), 0);
    }
    EXPECT_EQ(host.gl.GetError(), GLenum{GL_NO_ERROR});
    EXPECT_EQ(snapshot(host.gl), before);
}

TEST(Adoption, AProgramKeepsItsSubroutines) {
    const Host host;
    const gl::Functions& gl = host.gl;
    const GPU adopted = host.adopt();
    if (gl.VERSION_4_0 == 0) {
        EXPECT_EQ(adopted.alloc(counting(5)).read(), counting(5));
        return;
    }
    const GLuint program = host.make_program(
        "400", "out gl_PerVertex { vec4 gl_Position; }; void main() { gl_Position = vec4(0.0); }", R"(
        subroutine float Shade();
        subroutine(Shade) float dark() { return 0.0; }
        subroutine(Shade) float light() { return 1.0; }
        subroutine uniform Shade shade;
        out vec4 colour;
        void main() { colour = vec4(shade()); })",
        [&](GLuint made) { gl.ProgramParameteri(made, GL_PROGRAM_SEPARABLE, GL_TRUE); });
    const GLuint pipeline = host.make(gl.GenProgramPipelines);
    gl.UseProgramStages(pipeline, GL_ALL_SHADER_BITS, program);
    gl.BindProgramPipeline(pipeline);
    for (const GLuint used : {program, 0U}) {
        gl.UseProgram(used);
        for (const GLuint chosen : {0U, 1U}) {
            gl.UniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, &chosen);
            ASSERT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
            EXPECT_EQ((adopted.alloc(counting(5)) + 1).read(), counting(5, 2.0F));
            GLuint found = 7;
            gl.GetUniformSubroutineuiv(GL_FRAGMENT_SHADER, 0, &found);
            EXPECT_EQ(found, chosen);
        }
    }
}

TEST(Adoption, TransformFeedbackIsPausedOrRefusedByName) {
    const Host host;
    const gl::Functions& gl = host.gl;
    const GPU adopted = host.adopt();
    const auto x = adopted.alloc(counting(5));
    gl.UseProgram(host.make_program(is_es() ? "300 es" : "330", "void main() { gl_Position = vec4(0.0); }",
                                    "void main() {}", [&](GLuint program) {
                                        const GLchar* const position = "gl_Position";
                                        gl.TransformFeedbackVaryings(program, 1, &position,
                                                                     GL_INTERLEAVED_ATTRIBS);
                                    }));
    gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, host.make(gl.GenBuffers));
    gl.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 1024, nullptr, GL_STREAM_COPY);
    gl.BeginTransformFeedback(GL_POINTS);
    ASSERT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
    if (gl.PauseTransformFeedback != nullptr) {
        EXPECT_EQ(scatter(x + 1, iota(adopted, 5), 5).read(), counting(5, 2.0F));
        EXPECT_EQ(gl.integer(GL_TRANSFORM_FEEDBACK_ACTIVE), 1);
        EXPECT_EQ(gl.integer(GL_TRANSFORM_FEEDBACK_PAUSED), 0);
    }
    functions_of(adopted).PauseTransformFeedback = nullptr;  // As on GL 3.3.
    EXPECT_ERROR(unsupported, "during transform feedback", x.read());
    gl.EndTransformFeedback();
    EXPECT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
    EXPECT_EQ((x + 1).read(), counting(5, 2.0F));
}

TEST(Adoption, TheModesOfACompatibilityProfileAreRefusedByName) {
    const Host host;
    const gl::Functions& gl = host.gl;
    const auto x = host.adopt().alloc(counting(5));
    ASSERT_EQ(is_compatibility_profile(gl), !is_es() && environment("FRAGPU_TEST_PROFILE").has_value());
    if (is_compatibility_profile(gl)) {
        gl.NewList(gl.GenLists(1), GL_COMPILE);
        EXPECT_ERROR(unsupported, "display list", x.read());
        gl.EndList();
        std::array<GLuint, 16> hits{};
        gl.SelectBuffer(hits.size(), hits.data());
        gl.RenderMode(GL_SELECT);
        EXPECT_ERROR(unsupported, "GL_SELECT", x.read());
        gl.RenderMode(GL_RENDER);
    }
    EXPECT_EQ((x + 1).read(), counting(5, 2.0F));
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
    if (!is_es() || host.gl.has("GL_NV_conditional_render")) {
        const GLuint nothing_drawn = host.make(host.gl.GenQueries);
        host.gl.BeginQuery(GL_ANY_SAMPLES_PASSED, nothing_drawn);
        host.gl.EndQuery(GL_ANY_SAMPLES_PASSED);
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
