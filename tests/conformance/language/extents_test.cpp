// Named extents are ints in the kernel, and are checked against each other at each run.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(NamedExtents, AreReadAndCheckedAtEachRun) {
    const GPUProgram program = gpu().program("float z[m][n], float b[n]", R"(
        float weighted(int row) {
            float total = 0.0;
            for (int k = 0; k < n; ++k) total += z(row, k) * b(k);
            return total;
        }
        float gpu(int row) { return weighted(row) + 1000 * m; })");
    const auto wide = gpu().alloc(counting(6), {2, 3});
    const auto tall = gpu().alloc(counting(6), {3, 2});
    EXPECT_EQ(program.exec(2, {{"z", wide}, {"b", Floats{1, 10, 100}}}).read(), (Floats{2321, 2654}));
    EXPECT_EQ(program.exec(3, {{"z", tall}, {"b", Floats{1, 10}}}).read(), (Floats{3021, 3043, 3065}));
    EXPECT_EQ(program.exec(1, {{"z", gpu().zeros({1, 0})}, {"b", Floats()}}).read(), Floats{1000});

    for (const char* part : {"z[m][n]", "b[n]", "{2, 3}", "{2}"})
        EXPECT_ERROR(shape_mismatch, part, program.exec(2, {{"z", wide}, {"b", Floats{1, 10}}}));
    EXPECT_ERROR(bad_argument, "'n'", program.exec(2, {{"z", wide}, {"b", Floats(3)}, {"n", 3}}));
}

TEST(NamedExtents, MixWithEdgesAndUnnamedAxes) {
    const GPUProgram program =
        gpu().program("wrap int square[n][n], clamp int rows[][n]",
                      "int gpu(int i) { return square(i + n, -1) * 10 + rows(9, n - 1); }");
    const auto square = gpu().alloc(counting<std::int32_t>(4), {2, 2});
    const auto rows = gpu().alloc(counting<std::int32_t>(6), {3, 2});
    EXPECT_EQ(program.exec<std::int32_t>(2, {{"square", square}, {"rows", rows}}).read(), (Ints{26, 46}));
    EXPECT_ERROR(shape_mismatch, "'square'",
                 program.exec<std::int32_t>(2, {{"square", rows}, {"rows", rows}}));
}

TEST(NamedExtents, CannotBeChangedOrNameAnArray) {
    EXPECT_TRUE(is_refused("float a[n]", "float gpu(int i) {\nn = 2; return a(i); }", {"kernel:2:"}));
    EXPECT_ERROR(bad_parameters, "parameters:1:20:",
                 gpu().program("float a[], float b[a]", "float gpu(int i) { return 0.0; }"));
}

}  // namespace
}  // namespace fragpu::language
