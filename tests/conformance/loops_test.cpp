#include <algorithm>
#include <chrono>

#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Takes turns(i) turns of a loop that no compiler can shorten, and gives the count that it reached.
std::string counter(std::string_view type = "int") {
    return concat(type, R"( gpu(int i) {
        int count = 0;
        for (uint noise = 1u; count < turns(i) && noise != 0u; ++count) noise = (noise ^ noise << 5) ^ (noise ^ noise << 5) >> 7;
        return )",
                  type, "(count); }");
}

bool has_loop_budget() { return has_workaround("loop_budget"); }

TEST(Loops, TheProbeFindsLlvmpipesBudget) {
    const DeviceInfo info = gpu().info();
    const bool known =
        info.name.starts_with("llvmpipe") && info.version.find("Mesa 22.") != std::string::npos;
    EXPECT_TRUE(has_loop_budget() || !known);

    // Without the guard, a driver shows its budget; one with none gives the count.
    const WithVariable unguarded("FRAGPU_WORKAROUNDS", "-loop_budget");
    const Ints found =
        GPU().program("int turns[]", counter()).exec<std::int32_t>(1, {{"turns", Ints{100'000}}}).read();
    EXPECT_EQ(found[0] != 100'000, has_loop_budget());
}

TEST(Loops, SixtyThousandTurnsAreRightHoweverElementsShareAFragment) {
    for (const std::size_t size : {1U, 5U, 150U}) {
        const Ints turns = counting<std::int32_t>(size, 60'000);
        EXPECT_EQ(run<std::int32_t>("int turns[]", counter(), size, {{"turns", turns}}), turns);
        const auto last = static_cast<float>(turns.back());
        EXPECT_EQ(run<Vec2>("int turns[]", counter("vec2"), size, {{"turns", turns}}).back(),
                  (Vec2{last, last}));
        EXPECT_EQ(run<Vec4>("int turns[]", counter("vec4"), size, {{"turns", turns}}).back()[3], last);
    }
}

TEST(Loops, AFewLongElementsAmongManyAreRightInPlace) {
    Ints turns(40'001, 3);
    std::fill(turns.end() - 4, turns.end(), 60'000);
    turns[turns.size() - 6] = 50'000;
    auto array = gpu().alloc(turns);
    const GPUProgram program = gpu().program("int turns[]", counter());
    program.exec_into(array, {{"turns", array}});
    const Readback<std::int32_t> read = array.read_async();
    expect_to_become_ready(read);
    EXPECT_TRUE(same_bits(read.get(), turns));

    program.exec_into(array, {{"turns", array}});
    const auto copy = program.exec<std::int32_t>(turns.size(), {{"turns", array}});
    array.write(Ints(turns.size()));
    EXPECT_TRUE(same_bits(copy.read(), turns));
}

TEST(Loops, ALongerLoopIsRightOrAnErrorThatNamesTheCap) {
    const GPU own;
    const GPUProgram program = own.program("int turns[]", counter());
    const Args too_long = {{"turns", Ints{1, 100'000}}};
    auto result = program.exec<std::int32_t>(2, too_long);
    if (!has_loop_budget()) {
        EXPECT_EQ(result.read(), (Ints{1, 100'000}));
        return;
    }
    const Readback<std::int32_t> pending = result.read_async();
    EXPECT_ERROR(limit_exceeded, "loops after 65535 turns", pending.get());
    EXPECT_ERROR(limit_exceeded, "65535", result.read());
    EXPECT_ERROR(limit_exceeded, "65535", result.read_async().get());
    EXPECT_ERROR(limit_exceeded, "65535", result.clone());
    EXPECT_ERROR(limit_exceeded, "65535", program.exec<std::int32_t>(2, {{"turns", result}}));
    own.finish();

    program.exec_into(result, too_long);
    EXPECT_ERROR(limit_exceeded, "65535", own.finish());
    own.finish();
    result.write({7}, 1);
    EXPECT_ERROR(limit_exceeded, "65535", result.read());
    result.write({7, 8});
    EXPECT_EQ(result.read(), (Ints{7, 8}));
    program.exec_into(result, too_long);
    program.exec_into(result, {{"turns", Ints{2, 3}}});
    EXPECT_EQ(result.read(), (Ints{2, 3}));
}

TEST(Loops, ARunAndItsAsynchronousReadDoNotWait) {
    const GPUProgram program = gpu().program("int turns[]", counter());
    const auto turns = gpu().alloc(Ints(1000, 100));
    const Spy<&gl::Functions::Finish> finishes(gpu());
    const Spy<&gl::Functions::ReadPixels> reads(gpu());
    const auto result = program.exec<std::int32_t>(1000, {{"turns", turns}});
    EXPECT_EQ(reads.calls(), 0);
    const Readback<std::int32_t> read = result.read_async();
    EXPECT_EQ(finishes.calls() + (has_loop_budget() ? reads.calls() : 0), 0);
    EXPECT_EQ(read.get(), Ints(1000, 100));
}

TEST(Strips, ALongPassIsSubmittedInPieces) {
    const WithVariable split("FRAGPU_WORKAROUNDS", "strips");
    const GPU own;
    constexpr std::size_t size = 9'000'001;
    const GPUProgram program =
        own.program("", "int gpu(int i) { int n = i; while (n % 3 != 0) ++n; return n; }");
    const Spy<&gl::Functions::Flush> submissions(own);
    const Ints found = program.exec<std::int32_t>(size).read();
    EXPECT_GE(submissions.calls() - (own.info().software ? 1 : 0), 2);
    std::size_t right = 0;
    while (right < size && static_cast<std::size_t>(found[right]) == (right + 2) / 3 * 3) ++right;
    EXPECT_EQ(right, size);
}

}  // namespace
}  // namespace fragpu
