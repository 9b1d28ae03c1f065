// ProgramOptions::checks and FRAGPU_CHECK find where a NaN arises, and reads outside an array.
#include <cmath>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

constexpr std::string_view risky_kernel = R"(float gpu(int i) {
    float v = x(i + shift);
    float root = sqrt(v);
    vec2 ratio = vec2(1.0, root) / v;
    float gap = ratio.x - v * 1e30 * 1e30 + v * 1e30 * 1e30;
    return v > 0.0 ? gap : 1.0;
})";

Floats run_risky(const GPUProgram& program, const Floats& x, int shift = 0) {
    return program.exec(x.size(), {{"x", x}, {"shift", shift}}).read();
}

TEST(Checks, FindWhereANaNFirstArises) {
    const GPUProgram program = gpu().program("float x[], int shift", risky_kernel, {.checks = {.nan = true}});
    constexpr float fine = 1e-30F;
    EXPECT_TRUE(std::isfinite(run_risky(program, {fine})[0]));
    for (const auto& [value, line] : {std::pair{static_cast<float>(not_a_number), "kernel:2:"},
                                      {-1, "kernel:3:"},
                                      {0, "kernel:4:"},
                                      {1, "kernel:5:"}}) {
        const Floats x = {fine, fine, fine, fine, fine, value, -1};
        EXPECT_ERROR(check_failed, line, run_risky(program, x));
        EXPECT_ERROR(check_failed, "element 5", run_risky(program, x));
    }
}

TEST(Checks, OfNaNsPassInfinitiesAndBranchesThatAreNotTaken) {
    const GPUProgram program = gpu().program(
        "float x[]", "float gpu(int i) { return x(i) < 0.0 ? 0.0 : exp(x(i)) + log(x(i) + 1.0); }",
        {.checks = {.nan = true}});
    EXPECT_EQ(program.exec(3, {{"x", Floats{-5, 0, 1000}}}).read(), (Floats{0, 1, static_cast<float>(inf)}));
}

TEST(Checks, FindReadsOutsideAnArrayWithNoEdgeMode) {
    const GPUProgram program =
        gpu().program("float a[][], wrap float ring[][], clamp float held[][], int reach", R"(
        float right_of(float m[][], int row, int col) { return m(row, col + reach); }
        float gpu(int row, int col) {
            float edges = ring(row - 9, col) + right_of(held, row, col + 9);
            return edges + (col > 0 ? a(row, col - 1) : 0.0) + (row == 1 ? right_of(a, row, col) : 0.0);
        })",
                      {.checks = {.bounds = true}});
    const auto ones = gpu().alloc(Floats(9, 1), {3, 3});
    const auto read = [&](int reach) {
        return program.exec({3, 3}, {{"a", ones}, {"ring", ones}, {"held", ones}, {"reach", reach}}).read();
    };
    EXPECT_EQ(read(0), (Floats{2, 3, 3, 3, 4, 4, 2, 3, 3}));
    EXPECT_ERROR(check_failed, "kernel:2:", read(1));
    EXPECT_ERROR(check_failed, "element (1, 2)", read(1));
    EXPECT_ERROR(check_failed, "element (1, 0)", read(-1));
}

TEST(Checks, AreOffUnlessTheEnvironmentTurnsThemOn) {
    EXPECT_EQ(run_risky(gpu().program("float x[], int shift", risky_kernel), {-1, -1}, 1), (Floats{1, 1}));

    const WithVariable checked("FRAGPU_CHECK", "nan,bounds");
    const GPUProgram program = GPU().program("float x[], int shift", risky_kernel);
    EXPECT_ERROR(check_failed, "kernel:3:", run_risky(program, {-1}));
    EXPECT_ERROR(check_failed, "kernel:2:", run_risky(program, {1e-30F}, 1));
}

TEST(Checks, ThatDoNotExistAreRefused) {
    const WithVariable misspelt("FRAGPU_CHECK", "nans");
    EXPECT_ERROR(bad_argument, "FRAGPU_CHECK", GPU().program("float x[], int shift", risky_kernel));
}

}  // namespace
}  // namespace fragpu::language
