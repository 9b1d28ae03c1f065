// Doubles have operators on every driver, whether or not it has them itself.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

using Doubles = std::vector<double>;

TEST(DoubleOperators, WorkOnEveryDriver) {
    expect_cases(As::wide, {{"H(0.1lf) + H(0.2lf)", 0.1 + 0.2},
                            {"H(1.0lf) / H(3.0lf)", 1.0 / 3},
                            {"-H(1e200lf) * H(1e200lf)", -inf},
                            {"double a = H(1.0lf), b = H(1e-20lf), s = a + b; return b - (s - a);", 1e-20},
                            {"double v = H(1.0lf / 0.0lf); return v - v;", not_a_number},
                            {"double d = H(16777216.0lf); d++; return d;", 16777217},
                            {"double s; for (int k = 0; k < H(3); ++k) s += H(0.25lf); return s;", 0.75},
                            {"double(float(H(0.1lf)))", 0.1F},
                            {"H(1.0lf) + H(16777217)", 16777218},
                            {"H(1.0lf) < H(1.0000000000000002lf)", 1},
                            {"floor(H(-4503599627370495.5lf))", -4503599627370496},
                            {"(dvec3(H(1.0lf), 2, 3) + dvec3(H(1e-12lf))).zyx[H(0)]", 3 + 1e-12},
                            {"(dmat2(H(1.0lf), 2, 3, 4) * dvec2(1, 1e12)).y", 4000000000002}});
}

TEST(DoubleOperators, F64HasThemBesideItsFunctions) {
    const GPUProgram program = gpu().program("f64 a, f64 x[]", R"(
        f64 gpu(int i) {
            f64 y = a * x(i) + 0.1;
            y -= f64_div(x(i), to_f64(4));
            return y > a && x(i) != a ? y : -y;
        })");
    const auto expected = [](double x) {
        const volatile double product = 0.3 * x;  // So that the host does not fuse it either.
        return product + 0.1 - x / 4;
    };
    EXPECT_EQ(program.exec<double>(2, {{"a", 0.3}, {"x", Doubles{1, 70}}}).read(),
              (Doubles{-expected(1), expected(70)}));
}

TEST(DoubleOperators, WorkInExpressionsAndAlgorithms) {
    const auto x = gpu().alloc(Doubles{1 + 0x1p-40, -3, 0x1p-45});
    EXPECT_EQ((x * 2 - 1).read(), (Doubles{1 + 0x1p-39, -7, 0x1p-44 - 1}));
    EXPECT_EQ(sum(x), 0x1p-40 + 0x1p-45 - 2);
    EXPECT_EQ(max_value(x), 1 + 0x1p-40);
}

}  // namespace
}  // namespace fragpu::language
