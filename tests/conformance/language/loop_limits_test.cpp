// A loop that does not end is an error that names it.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(LoopLimits, ACounterThatWrapsIsAnError) {
    ProgramOptions options;
    if (gpu().info().name == "softpipe") options.max_turns = 1 << 16;  // It takes minutes over 2^26.
    const GPUProgram program = gpu().program("", R"(uint gpu(int i) {
        uint total = 0u;
        for (uint j = 3u; j >= 0u; j--) total += j;
        return total;
    })",
                                             options);
    EXPECT_ERROR(limit_exceeded, "kernel:3:", program.exec<std::uint32_t>(1).read());
}

TEST(LoopLimits, EachKindOfEndlessLoopIsNamed) {
    const GPUProgram program = gpu().program("int kind", R"(int spin(int n) {
            while (n != 0) n |= 1;
            return n;
        }
        int gpu(int i) {
            int n = i;
            if (kind == 7) for (;;) ++n;
            if (kind == 8) do { n += 2; } while (n != 1);
            if (kind == 9) for (int j = 0; j < 10; ++j) j -= i;
            if (kind == 10) for (float x = 0.0; x < 2e8; x += 1.0 - float(i)) { if (i == 0) break; }
            return kind == 2 ? spin(n) : n;
        })",
                                             {.max_turns = 1000});
    for (const int line : {2, 7, 8, 9, 10}) {
        EXPECT_ERROR(limit_exceeded, concat("kernel:", line, ':'),
                     program.exec<std::int32_t>(2, {{"kind", line}}).read());
    }
    EXPECT_EQ(program.exec<std::int32_t>(2, {{"kind", 0}}).read(), (Ints{0, 1}));
}

TEST(LoopLimits, MaxTurnsCountsEveryLoopOfOneElement) {
    const GPUProgram program = gpu().program("int turns[]", R"(int gpu(int i) {
        int n = 0;
        for (int j = 0; j < 40; ++j) n += i;
        for (int j = 0; j < turns(i); ++j) n += 1000;
        return n;
    })",
                                             {.name = "turns.glsl", .max_turns = 100});
    EXPECT_EQ(program.exec<std::int32_t>(5, {{"turns", Ints(5, 60)}}).read(),
              (Ints{60'000, 60'040, 60'080, 60'120, 60'160}));
    const auto cut = program.exec<std::int32_t>(5, {{"turns", Ints{0, 0, 61, 0, 0}}});
    EXPECT_ERROR(limit_exceeded, "turns.glsl:4:", cut.read());
    EXPECT_ERROR(limit_exceeded, "turns.glsl:4:", sum(cut + 1));
}

TEST(LoopLimits, NestedLoopsAllStop) {
    const GPUProgram program = gpu().program("int n", R"(int gpu(int i) {
        int count = 0;
        for (int a = 0; a < n; ++a) for (int b = 0; b < n; ++b) for (int c = 0; c < n; ++c) count += a ^ b ^ c;
        return count;
    })",
                                             {.max_turns = 5000});
    EXPECT_ERROR(limit_exceeded, "kernel:3:", program.exec<std::int32_t>(1, {{"n", INT32_MAX}}).read());
    EXPECT_EQ(program.exec<std::int32_t>(1, {{"n", 2}}).read(), Ints{4});
}

}  // namespace
}  // namespace fragpu::language
