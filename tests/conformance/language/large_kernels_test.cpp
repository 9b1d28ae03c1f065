// Kernels that are short to write and long to compile. Each runs and is right, or is refused as past a limit.
#include <cmath>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

void expect_right_or_refused(std::string_view parameters, std::string_view source, const Args& args,
                             float expected, float tolerance = 0) try {
    EXPECT_NEAR(run(parameters, source, 4, args).at(1), expected, tolerance);
} catch (const Error& error) {
    EXPECT_EQ(error.code(), Errc::limit_exceeded) << error.what();
}

TEST(CostlyKernels, FourLoopsInARowRun) {
    const GPUProgram program = gpu().program("float x[][], int n", R"(
        float gpu(int row) {
            float mean = 0.0, variance = 0.0, most = x(row, 0), total = 0.0;
            for (int k = 0; k < n; ++k) mean += x(row, k) / float(n);
            for (int k = 0; k < n; ++k) variance += (x(row, k) - mean) * (x(row, k) - mean) / float(n);
            for (int k = 0; k < n; ++k) most = max(most, x(row, k));
            for (int k = 0; k < n; ++k) total += x(row, k) - most;
            return mean * 100.0 + variance + total;
        })");
    EXPECT_EQ(program.exec(2, {{"x", gpu().alloc(counting(8), {2, 4})}, {"n", 4}}).read(),
              (Floats{245.25F, 645.25F}));
}

TEST(CostlyKernels, ManyLoopsInARowRun) {
    const std::string loops = repeated(30, "for (int k = 0; k < n; ++k) total = total * 3u + uint(k + #); ");
    std::uint32_t expected = 1;
    for (std::uint32_t turn = 0; turn < 90; ++turn) expected = expected * 3 + turn % 3 + turn / 3;
    EXPECT_EQ(run<std::uint32_t>("int n",
                                 concat("uint gpu(int i) { uint total = uint(i); ", loops, "return total; }"),
                                 2, {{"n", 3}})[1],
              expected);
}

TEST(LargestKernels, AHundredChainedSines) {
    double expected = 1;
    for (int step = 0; step < 100; ++step) expected = std::sin(expected);
    expect_right_or_refused(
        "", concat("float gpu(int i) { float x = float(i); ", repeated(100, "x = sin(x); "), "return x; }"),
        {}, static_cast<float>(expected), 100 * 4 * 0x1p-24F);
}

TEST(LargestKernels, SixtyFourNormalNumbers) {
    const Floats draws = run("", "float gpu(int i) { return random_normal(7, 1, i); }", 64);
    expect_right_or_refused(
        "", concat("float gpu(int i) { return 0.0", repeated(64, " + random_normal(7, i, #)"), "; }"), {},
        std::accumulate(draws.begin(), draws.end(), 0.0F), 64 * 2e-6F);
}

TEST(LargestKernels, TwoLongLocalArrays) {
    expect_right_or_refused("int n", R"(
        float gpu(int i) {
            vec4 a[1024], b[1024];
            for (int k = 0; k < n; ++k) a[k] = vec4(k + i);
            for (int k = 0; k < n; ++k) b[k] = a[n - 1 - k];
            return b[i].y;
        })",
                            {{"n", 1024}}, 1023);
}

TEST(LargestKernels, FiveHundredComputedReads) {
    expect_right_or_refused("wrap float x[]",
                            concat("float gpu(int i) { return 0.0", repeated(512, " + x(i * #)"), "; }"),
                            {{"x", counting(4)}}, 1280);
}

TEST(CostlyKernels, AnArrayOfAnyKindOfLengthIsMeasured) {
    for (const char* length :
         {"n > 0 ? n : 1", "int(float(n) * 1.0)", "ivec2(n, 1).x", "int(sqrt(float(n * n)))"}) {
        const GPUProgram program = gpu().program(
            "const int n",
            concat("int gpu(int i) { int t[", length, "]; t[i] = 7; return t[1] + t.length(); }"));
        EXPECT_ERROR(limit_exceeded, "kernel:1:", program.exec<std::int32_t>(2, {{"n", 8192}}));
        EXPECT_EQ(program.exec<std::int32_t>(2, {{"n", 4}}).read(), (Ints{4, 11}));
    }
}

}  // namespace
}  // namespace fragpu::language
