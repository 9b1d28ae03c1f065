// Branches of any number and depth, and jumps out of nested statements.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

/// The body must give the square of `k` below `count`, and -1 for any other.
void expect_squares(std::size_t count, const std::string& body) {
    Ints squares(count + 1, -1);
    for (std::size_t k = 0; k < count; ++k) squares[k] = static_cast<std::int32_t>(k * k);
    EXPECT_EQ(run<std::int32_t>("", concat("int gpu(int k) { ", body, " }"), squares.size()), squares);
}

TEST(ManyBranches, InASwitch) {
    expect_squares(200,
                   concat("switch (k) { ", repeated(200, "case #: return # * #; "), "default: return -1; }"));
}

TEST(ManyBranches, InAChainOfElseIf) {
    expect_squares(90, concat("int r; ", repeated(90, "if (k == #) r = k * #; else "), "r = -1; return r;"));
}

TEST(ManyBranches, ThatReturnEarly) {
    expect_squares(90, repeated(90, "if (k == #) return k * #; ") + "return -1;");
}

TEST(ManyBranches, InAChainOfChoices) {
    expect_squares(90, concat("return ", repeated(90, "k == # ? k * # : "), "-1;"));
}

TEST(ManyBranches, ThatLeaveATurnOfALoop) {
    expect_squares(90, concat("int r = -1; for (int j = 0; j <= k; ++j) { ",
                              repeated(90, "if (j == #) { r = j * #; continue; } "), "r = -1; } return r;"));
}

TEST(ManyBranches, InsideEachOther) {
    expect_squares(90, concat("int r = 0; ", repeated(90, "if (k > #) { r += 2 * # + 1; "), "r = -1;",
                              std::string(90, '}'), " return r;"));
}

TEST(ManyBranches, InAChainOfConditionsWithEffects) {
    expect_squares(90, concat("int r = 0; return ", repeated(90, "k > # && (r += 2 * # + 1) > 0 && "),
                              "true ? -1 : r;"));
}

TEST(Jumps, LeaveTheRightStatement) {
    expect_cases(
        As::integer,
        {{"int s; for (int j = 0; j < H(4); ++j) { switch (j & 1) { case 0: switch (j) { case 2: continue; "
          "default: s += 1; } s += 10; break; default: s += 100; } s += 1000; } return s;",
          3211},
         {"int s, j; do { switch (j) { case 1: continue; } s += 1; } while (++j < H(3)); return s;", 2},
         {"int s; switch (H(1)) { case 1: for (;;) { if (++s > 2) break; } s *= 10; case 2: s += 1; } return "
          "s;",
          31},
         {"int s; switch (H(9)) { case 0: s += 1; default: s += 10; case 1: s += 100; break; case 2: s = 0; "
          "} "
          "return s;",
          110},
         {"int s; switch (H(1)) { default: s += 10; case 1: s += 100; } return s;", 100},
         {"int s; switch (H(1)) { case 1: if (H(true)) break; s = 5; } return s;", 0},
         {"for (int j = 0; j < H(9); ++j) for (int k = 0; k < j; ++k) switch (j * k) { case 6: return j * 10 "
          "+ k; "
          "} return -1;",
          32},
         {"int s; for (int j = 0; j < H(5); s += 10, ++j) { if (j % 2 == 0) continue; ++s; } return s;", 52},
         {"int s, j = H(3); while (bool more = j-- > 0) s += int(more); return s;", 3}});
}

}  // namespace
}  // namespace fragpu::language
