// Conversions between numbers, and the types of literals.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(Conversions, ToIntTruncateAndSaturate) {
    expect_cases(As::integer, {{"int(H(-2.9))", -2},
                               {"int(H(3e20))", INT32_MAX},
                               {"int(H(-3e20))", INT32_MIN},
                               {"int(H(2147483648.0))", INT32_MAX},
                               {"int(H(2147483520.0))", 2147483520},
                               {"int(H(1.0 / 0.0))", INT32_MAX},
                               {"int(H(0.0 / 0.0))", 0},
                               {"(int)H(3e20)", INT32_MAX},
                               {"ivec2(vec2(H(3e20), H(0.0 / 0.0))) == ivec2(2147483647, 0)", 1},
                               {"int(H(2147483646.9lf))", INT32_MAX - 1},
                               {"int(H(-1e300lf))", INT32_MIN},
                               {"int(H(0.0lf / 0.0lf))", 0},
                               {"int(float(H(16777217)))", 16777216},
                               {"int(H(4294967295u))", -1},
                               {"bool(H(0.0 / 0.0))", 1},
                               {"-2147483648", INT32_MIN},
                               {"0xffffffff", -1},
                               {"017", 15}});
}

TEST(Conversions, ToUintTruncateAndSaturate) {
    expect_cases(As::unsigned_integer, {{"uint(H(-0.9))", 0},
                                        {"uint(H(-5.0))", 0},
                                        {"uint(H(3e9))", 3e9},
                                        {"uint(H(4294967040.0))", 4294967040},
                                        {"uint(H(4294967296.0))", UINT32_MAX},
                                        {"uint(H(0.0 / 0.0))", 0},
                                        {"uint(H(4294967294.5lf))", UINT32_MAX - 1},
                                        {"uint(H(1e300lf))", UINT32_MAX},
                                        {"uint(H(-1))", UINT32_MAX}});
}

TEST(Conversions, ToFloatRoundToNearest) {
    expect_cases(As::single, {{"float(H(16777217))", 16777216},
                              {"float(H(16777219))", 16777220},
                              {"float(H(2147483777u))", 2147483904},
                              {"float(H(4294967295u))", 4294967296},
                              {"float(H(0.1lf))", 0.1F},
                              {"float(H(1e300lf))", inf},
                              {"float(H(true))", 1}});
}

TEST(Literals, TakeTheTypeOfADoubleBesideThem) {
    expect_cases(As::wide,
                 {{"H(1.0lf) * 0.1", 0.1},
                  {"0.1 * H(1.0lf)", 0.1},
                  {"H(1.0lf) * -0.1", -0.1},
                  {"H(1.0lf) * 1e300", 1e300},
                  {"H(1.0lf) * 0.1f", 0.1F},
                  {"H(0.1lf) == 0.1", 1},
                  {"H(1.0lf) * M_PI", 3.141592653589793},
                  {"double d = 0.1; return d;", 0.1},
                  {"double d = H(0.0lf); d += 0.1; return d;", 0.1},
                  {"return 0.1;", 0.1},
                  {"H(false) ? 1.0lf : 0.1", 0.1},
                  {"max(H(0.0lf), 0.1)", 0.1},
                  {"same(0.1)", 0.1},
                  {"dvec2(0.1, 0.2).y", 0.2},
                  {"double a[2] = {0.1, 0.2}; return a[H(1)];", 0.2},
                  {"(dvec2(H(1.0lf)) * 0.1).x", 0.1},
                  {"float f = 0.1; return H(1.0lf) * f;", 0.1F}},
                 "double same(double x) { return x; }");
}

TEST(Literals, ThatTheirTypeCannotHoldAreErrors) {
    for (const char* literal : {"3000000000", "4294967296u", "0x100000000", "1e39", "1e39f", "1e309lf"}) {
        EXPECT_TRUE(
            is_refused("", concat("float gpu(int i) {\nreturn float(", literal, "); }"), {"kernel:2:14:"}));
    }
}

}  // namespace
}  // namespace fragpu::language
