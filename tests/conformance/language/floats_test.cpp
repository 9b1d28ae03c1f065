// Float arithmetic is as written, with IEEE's infinities and NaNs, whether or not the compiler knows the
// values.
#include <cfloat>
#include <cmath>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

constexpr std::string_view special_floats =
    "const float nothing = 0.0, huge = 1.0 / nothing, bad = huge - huge;";

TEST(FloatArithmetic, IsNeverRearranged) {
    expect_cases(As::single,
                 {{"float a = H(1.0), b = H(1e-8), s = a + b; return b - (s - a);", 1e-8F},
                  {"float a = H(1e8); return (a + 1.0) - a;", 0},
                  {"float a = H(1e8), b = H(1.0); return (a + b) + -a;", 0},
                  {"(H(0.3) + 12582912.0) - 12582912.0", 0},
                  {"trunc(float(H(6u)) + 2147483648.0) - 2147483648.0", 0},
                  {"H(16777216.0) + 1.0 + 1.0", 16777216},
                  {"fma(H(16777216.0) + 1.0 + 1.0, 1.0, H(0.0))", 16777216},
                  {"H(1e30) * 1e30 * 1e-30", inf},
                  {"H(3e38) * 2.0 / 2.0", inf},
                  {"float a = H(1e30); return a * H(1e30) * 0.0;", not_a_number},
                  {"float a = H(3e38); return (a + a) * 0.25;", inf},
                  {"float a = H(1e8); return float(a + H(1.0) > a);", 0},
                  {"float s = H(1.0), lost = 0.0; for (int k = 0; k < 100; ++k) { float y = H(1e-8) - lost, "
                   "t = s + y; "
                   "lost = (t - s) - y; s = t; } return s;",
                   1.000001, 1},
                  {"float a = H(4097.0); precise float r = a * a - H(16785408.0); return r;", 0},
                  {"float a = H(4097.0); precise float r; r = a * a; r -= H(16785408.0); return r;", 0}});
}

TEST(FloatArithmetic, HasInfinitiesAndNaNs) {
    expect_cases(
        As::single,
        {{"H(3.0) / nothing", inf},
         {"H(-3.0) / H(0.0)", -inf},
         {"H(0.0) / nothing", not_a_number},
         {"0.0 / H(0.0)", not_a_number},
         {"H(1.0) / huge", 0},
         {"H(1.0) + huge", inf},
         {"H(1.0) + bad", not_a_number},
         {"H(bad) * 0.0", not_a_number},
         {"H(huge) * 0.0", not_a_number},
         {"float v = H(bad); return v - v;", not_a_number},
         {"float v = H(huge); return v - v;", not_a_number},
         {"float v = H(huge); return v / v;", not_a_number},
         {"float v = H(true) ? H(huge) : 1.0; return v - v;", not_a_number},
         {"float v = H(huge) + 1.0; return v - v;", not_a_number},
         {"(vec2(H(bad), 1.0) * vec2(0.0)).x", not_a_number},
         {"dot(vec2(H(huge), 1.0), vec2(0.0, 1.0))", not_a_number},
         {"(mat2(1.0) * vec2(1.0, H(bad))).x", not_a_number},
         {"float v = H(bad); if (v < 0.0) v = 0.0; return v;", not_a_number},
         {"float v = H(bad); return v > 1.0 ? 1.0 : v;", not_a_number},
         {"float v = H(bad); return v > 0.0 ? v : 0.0;", 0},
         {"float s; for (int k = 0; k < 12; ++k) s += H(huge) * float(k); return s;", not_a_number},
         {"float s; for (int k = 0; k < 12; ++k) s += H(1.0) / float(k); return s;", inf},
         {"float p; for (int k = 0; k < 12; ++k) p = p * H(huge) + 1.0; return p;", not_a_number},
         {"bool on = H(true); return H(bad) * float(on ? false : on);", not_a_number},
         {"int k = H(3); return H(huge) * ((k + k == 2 * k ? 0.0 : H(1.0)) + (k - k > 0 ? H(2.0) : 0.0));",
          not_a_number},
         {"H(bad) * -0.0", not_a_number},
         {"fma(H(huge), 0.0, 1.0)", not_a_number},
         {"sqrt(H(-1.0))", not_a_number},
         {"floor(H(bad))", not_a_number},
         {"abs(H(-huge))", inf}},
        special_floats);
}

TEST(FloatArithmetic, KeepsTheEndsOfTheRange) {
    expect_cases(As::single,
                 {{"zero == 0 ? FLT_MAX : 1.0", FLT_MAX},
                  {"zero == 0 ? -3.4028235e38 : 1.0", -FLT_MAX},
                  {"zero == 0 ? FLT_MIN : 1.0", FLT_MIN},
                  {"float(H(FLT_MAX) < huge)", 1}},
                 special_floats);
}

TEST(FloatArithmetic, ComparesNaNsAsUnordered) {
    expect_cases(As::integer,
                 {{"float v = H(bad); return int(v == v);", 0},
                  {"float v = H(bad); return int(v != v);", 1},
                  {"float v = H(bad); return int(v >= v);", 0},
                  {"!(H(bad) < 1.0)", 1},
                  {"!(H(bad) >= 1.0)", 1},
                  {"float v = H(bad); return int(v < 1.0 || v >= 1.0);", 0},
                  {"abs(H(bad)) >= 0.0", 0},
                  {"H(huge) - H(huge) <= 0.0", 0},
                  {"H(huge) + H(-huge) == 0.0", 0},
                  {"H(huge) - H(huge) >= 0.0lf", 0},
                  {"float v = H(bad); return int(v * v >= 0.0);", 0},
                  {"vec2 v = vec2(H(bad), 1.0); return int(v == v);", 0},
                  {"float v[2] = {H(bad), 1.0}; return int(v != v);", 1},
                  {"any(lessThanEqual(vec2(H(bad)), vec2(1.0)))", 0},
                  {"isnan(H(huge) * 0.0)", 1},
                  {"isinf(H(3e38) * 2.0)", 1}},
                 special_floats);
}

TEST(FloatArithmetic, MinAndMaxKeepNaNsWhereFminAndFmaxDropThem) {
    expect_cases(As::single,
                 {{"max(H(bad), 0.0)", not_a_number},
                  {"max(0.0, H(bad))", not_a_number},
                  {"min(H(bad), H(0.0))", not_a_number},
                  {"min(H(0.0), H(bad))", not_a_number},
                  {"min(vec2(1.0, 2.0), H(bad)).y", not_a_number},
                  {"max(vec2(H(bad), 2.0), 3.0).y", 3},
                  {"clamp(H(bad), 0.0, 1.0)", not_a_number},
                  {"clamp(0.5, H(bad), 1.0)", not_a_number},
                  {"clamp(0.5, 0.0, H(bad))", not_a_number},
                  {"clamp(H(huge), 0.0, 1.0)", 1},
                  {"max(H(bad), 0.0lf)", not_a_number},
                  {"fmax(H(bad), 2.0)", 2},
                  {"fmax(2.0, H(bad))", 2},
                  {"fmin(H(bad), H(2.0))", 2},
                  {"fmin(H(bad), H(bad))", not_a_number},
                  {"fmin(H(-huge), 2.0)", -inf}},
                 special_floats);
}

TEST(FloatArithmetic, RoundsHalvesAwayFromZero) {
    expect_cases(As::single,
                 {{"round(H(2.5))", 3},
                  {"round(H(-2.5))", -3},
                  {"round(H(0.5))", 1},
                  {"round(H(0.49999997))", 0},
                  {"round(H(8388609.0))", 8388609},
                  {"round(H(3e20))", 3e20F},
                  {"round(H(-huge))", -inf},
                  {"round(H(bad))", not_a_number},
                  {"round(vec2(1.0, H(4.5))).y", 5},
                  {"round(H(2.5lf))", 3},
                  {"roundEven(H(2.5))", 2}},
                 special_floats);
}

TEST(FloatArithmetic, RemaindersAreExact) {
    expect_cases(As::single,
                 {{"mod(H(1e9), 7.0)", 6},
                  {"mod(H(-1e9), H(7.0))", 1},
                  {"mod(H(5.5), H(-2.0))", -0.5},
                  {"mod(H(1.0), H(0.0))", not_a_number},
                  {"fmod(H(-1e9), H(7.0))", -6},
                  {"fmod(H(3e38), H(0.1))", std::fmod(3e38F, 0.1F)},
                  {"fmod(H(3.0), H(huge))", 3},
                  {"fmod(H(huge), H(3.0))", not_a_number}},
                 special_floats);
}

TEST(FloatArithmetic, IsTheSameInACombinerAndInAnExpression) {
    const auto x = gpu().alloc<float>({1, static_cast<float>(not_a_number), -3, 2.5F});
    EXPECT_TRUE(std::isnan(reduce(x, "max(abs(a), abs(b))", 0)));
    const Floats found = (x * 0).read();
    EXPECT_TRUE(std::isnan(found[1]));
    EXPECT_EQ(round(x).read()[3], 3);
}

}  // namespace
}  // namespace fragpu::language
