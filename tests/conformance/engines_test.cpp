#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

TEST(Engines, EachLaunchesInItsOwnWay) {
    for (const Engine engine : {Engine::fragment, Engine::compute}) {
        if (engine == Engine::compute && !has_compute()) {
            EXPECT_ERROR(unsupported, "GL 4.3 or GL ES 3.1", GPU({.engine = engine}));
            continue;
        }
        const GPU own({.engine = engine});
        const Spy<&gl::Functions::DrawArrays> draws(own);
        const GPUProgram program = own.program("", "float gpu(int i) { return float(i + 1); }");
        EXPECT_EQ(program.exec(5).read(), counting(5));
        EXPECT_EQ(own.info().engine, engine);
        EXPECT_EQ(draws.calls(), engine == Engine::fragment ? 1 : 0);
        EXPECT_EQ(program.glsl().find("imageStore") != std::string::npos, engine == Engine::compute);
    }
}

TEST(Engines, AutomaticSettlesOnOne) {
    const WithVariable no_choice("FRAGPU_ENGINE", nullptr);
    const GPU own;
    EXPECT_NE(own.info().engine, Engine::automatic);
    EXPECT_TRUE((has_compute() && !own.info().software) || own.info().engine == Engine::fragment);
    EXPECT_EQ(own.memory_in_use(), 0U);
}

TEST(Engines, AtomicsRunUnderAutomaticButNeverUnderFragment) {
    const WithVariable no_choice("FRAGPU_ENGINE", nullptr);
    for (const Engine engine : {Engine::automatic, Engine::fragment}) {
        const GPU own({.engine = engine});
        const auto indices = own.alloc(counting<std::int32_t>(600, 0));
        const Spy<&gl::Functions::DispatchCompute> dispatches(own);
        EXPECT_EQ(scatter(indices, indices, 600).read(), indices.read());
        EXPECT_EQ(scatter_add(indices, indices, 600).read(), indices.read());
        EXPECT_EQ(histogram(indices, 600, 0, 600).read(), std::vector<std::uint32_t>(600, 1));
        EXPECT_EQ(dispatches.calls() > 0, engine == Engine::automatic && has_compute());
    }
}

TEST(Engines, MixOnOneArray) {
    const GPU own({.engine = Engine::fragment});
    Engine& engine = detail::Access::device(own)->driver().capabilities.info.engine;
    const std::string source = "int gpu(int i) { return a(size_of(a) - 1 - i) + 1; }";
    const GPUProgram drawn = own.program("int a[]", source);
    if (has_compute()) engine = Engine::compute;
    const GPUProgram dispatched = own.program("int a[]", source);

    constexpr std::size_t size = 300'001;
    auto array = own.alloc(counting<std::int32_t>(size));
    for (int round = 0; round < 10; ++round) {
        for (const GPUProgram& program : {drawn, dispatched, dispatched, drawn})
            program.exec_into(array, {{"a", array}});
        dispatched.exec_into(array, {{"a", array.clone()}});
        array = dispatched.exec<std::int32_t>(size, {{"a", array}}).clone();
    }
    EXPECT_TRUE(same_bits(array.read(), counting<std::int32_t>(size, 61)));
}

TEST(Timers, MeasureTheDevicesShareOfTheTime) {
    if (!has_timers()) {
        EXPECT_ERROR(unsupported, "EXT_disjoint_timer_query", gpu().time([] {}));
        return;
    }
    const GPUProgram program = gpu().program("float a[]", "float gpu(int i) { return a(i) + 1.0; }");
    auto array = gpu().zeros<float>(2'000'000);
    const auto steps = [&](int count) {
        for (int step = 0; step < count; ++step) program.exec_into(array, {{"a", array}});
    };
    Timer part;
    const auto start = std::chrono::steady_clock::now();
    const Timer whole = gpu().time([&] {
        steps(5);
        part = gpu().time([&] { steps(5); });
    });
    EXPECT_GT(part.get().count(), 0);
    EXPECT_GT(whole.get(), part.get());
    EXPECT_LT(whole.get(), std::chrono::steady_clock::now() - start);
    gpu().finish();
    EXPECT_TRUE(whole.ready());
    EXPECT_ERROR(empty_handle, "Timer", Timer().get());

    // Only ES drivers report an interrupted clock.
    const Timer spoilt = gpu().time([&] { steps(1); });
    const Spy<&gl::Functions::GetIntegerv> interrupt(gpu(), [](GLenum name, GLint* value) {
        constexpr GLenum gpu_disjoint = 0x8FBB;
        if (name == gpu_disjoint) *value = 1;
    });
    if (gpu().info().api == Api::gles) {
        EXPECT_ERROR(unsupported, "interrupted", spoilt.get());
    }
    EXPECT_GT(whole.get(), part.get());
}

}  // namespace
}  // namespace fragpu
