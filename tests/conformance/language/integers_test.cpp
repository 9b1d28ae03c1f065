// Integer arithmetic is C's, with zero divisors, large shift counts and overflow defined.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

constexpr std::string_view integer_ends = "const int least = -2147483647 - 1, most = 2147483647;";

const std::vector<Case>& signed_cases() {
    static const std::vector<Case> cases = {
        {"H(-7) % 3", -1},
        {"H(7) % H(-3)", 1},
        {"H(-7) % H(-3)", -1},
        {"H(-7) % 4", -3},
        {"H(-7) / 2", -3},
        {"H(-7) / H(-3)", 2},
        {"H(7) / H(0)", 0},
        {"H(-7) / 0", 0},
        {"H(-7) % H(0)", -7},
        {"H(least) / H(-1)", INT32_MIN},
        {"H(least) % H(-1)", 0},
        {"H(least) / H(least)", 1},
        {"H(most) % H(least)", INT32_MAX},
        {"H(least) % 3", -2},
        {"(ivec2(H(-7), 9) % ivec2(H(3), H(0))) == ivec2(-1, 9)", 1},
        {"(H(-9) / ivec3(2, H(0), -4)) == ivec3(-4, 0, 2)", 1},
        {"int k = H(-7); k %= 3; return k;", -1},
        {"int k = H(-7); k /= H(0); return k;", 0},
        {"H(1) << H(31)", INT32_MIN},
        {"H(1) << H(32)", 0},
        {"H(1) << 33", 0},
        {"H(1) << H(-1)", 0},
        {"H(-8) >> H(1)", -4},
        {"H(-8) >> H(32)", -1},
        {"H(-8) >> H(-1)", -1},
        {"H(8) >> H(4000000000u)", 0},
        {"H(most) + 1", INT32_MIN},
        {"H(most) + 1 > most", 0},
        {"H(most) * 2 / 2", -1},
        {"-H(least)", INT32_MIN},
        {"abs(H(least)) % 3", -2},
    };
    return cases;
}

TEST(Integers, SignedOnesDivideAndShiftAsInC) { expect_cases(As::integer, signed_cases(), integer_ends); }

TEST(Integers, TheRulesHoldUnderFastMaths) {
    expect_cases(As::integer, signed_cases(), integer_ends, {.math = Math::fast});
}

TEST(Integers, UnsignedOnesToo) {
    expect_cases(
        As::unsigned_integer,
        {{"H(7u) / H(0u)", 0},
         {"H(7u) % H(0u)", 7},
         {"H(4294967295u) / H(2u)", INT32_MAX},
         {"H(4294967295u) % 10u", 5},
         {"H(-7) % 10u", 9},
         {"H(0x80000000u) >> H(31)", 1},
         {"H(0x80000000u) >> H(32u)", 0},
         {"H(3u) << H(32)", 0},
         {"H(0u) - 1u", UINT32_MAX},
         {"abs(H(4000000000u))", 4e9},
         {"uint high, low; umulExtended(H(0x80000000u), H(4u), high, low); return high * 10u + low;", 20},
         {"uint high, low; umulExtended(H(~0u), H(~0u), high, low); return high + low;", UINT32_MAX},
         {"int high, low; imulExtended(H(-2), H(0x40000001), high, low); return uint(high - low);",
          0x80000001},
         {"uint carry; uint sum = uaddCarry(H(~0u), H(3u), carry); return sum * 10u + carry;", 21},
         {"uint borrow; uint rest = usubBorrow(H(1u), H(2u), borrow); return rest - borrow;",
          UINT32_MAX - 1}});
}

TEST(Integers, BitFunctionsWorkOnEveryDriver) {
    expect_cases(As::integer, {{"findMSB(H(0))", -1},
                               {"findMSB(H(-1))", -1},
                               {"findMSB(H(-256))", 7},
                               {"findMSB(H(0x01ffffff))", 24},
                               {"findMSB(H(0x80000000u))", 31},
                               {"findLSB(H(0))", -1},
                               {"findLSB(H(0x80000000u))", 31},
                               {"bitCount(H(-1))", 32},
                               {"bitCount(uvec2(1u, H(0x10101u))).y", 3},
                               {"bitfieldReverse(H(6))", 0x60000000},
                               {"bitfieldExtract(H(0xf0), H(4), H(4))", -1},
                               {"bitfieldExtract(H(0xf0u), H(4), H(4))", 15},
                               {"bitfieldExtract(H(-5), H(0), H(32))", -5},
                               {"bitfieldExtract(H(-5), H(7), H(0))", 0},
                               {"bitfieldInsert(H(-1), H(0), H(4), H(8))", ~0xff0},
                               {"bitfieldInsert(H(1), H(7), H(0), H(32))", 7}});
}

TEST(Integers, ConstantExpressionsFollowTheSameRules) {
    expect_cases(As::integer,
                 {{"int a[-7 % 3 + 3]; return a.length();", 2},
                  {"int a[5 / 0 + (1 << 32) + 1]; return a.length();", 1},
                  {"switch (H(-1)) { case -7 % 3: return 1; case 2: return 2; } return 3;", 1},
                  {"rest", -1}},
                 "const int rest = -7 % 3;");
}

TEST(Integers, AnIndexThatMayBeNegativeKeepsItsSign) {
    EXPECT_EQ(run<std::int32_t>("", "int gpu(int i) { return (i - 3) % 3 * 10 + (i - 3) / 2; }", 5),
              (Ints{-1, -21, -10, 0, 10}));
    EXPECT_EQ(run<std::int32_t>("", "int gpu(int i) { return i * 1073741824 % 3 + 6 / i; }", 4),
              (Ints{0, 7, 1, 1}));
}

}  // namespace
}  // namespace fragpu::language
