// What was never set is zero, and so is what lies outside a local array.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(Variables, ThatWereNeverSetAreZero) {
    expect_cases(
        As::single,
        {{"float s; for (int j = 0; j < H(4); ++j) s += float(j); return s;", 6},
         {"float s; if (H(false)) s = 5.0; return s;", 0},
         {"vec3 v; v.y = H(2.0); return v.x + v.y + v.z;", 2},
         {"mat3 m; return m[H(1)][1];", 0},
         {"bool b; return float(b);", 0},
         {"double d; return float(d);", 0},
         {"float a[40]; a[H(3)] = 1.0; return a[H(39)] + a[H(3)];", 1},
         {"Pair p[2]; p[H(0)].count = 1; return p[1].at[H(1)].y + p[H(1)].count;", 0},
         {"float s = 0.0; for (int j = 0; j < H(3); ++j) { float t; t += 1.0; s += t; } return s;", 3},
         {"switch (H(1)) { case 0: float t = 5.0; case 1: return t; } return 1.0;", 0},
         {"global.at[H(1)].x + global.count", 0},
         {"Pair p = Pair(7, vec2[2](vec2(7), vec2(7))); leave(p); return p.at[1].x + p.count;", 0},
         {"unfinished(H(false)).count", 0}},
        R"(struct Pair { int count; vec2 at[2]; };
                    Pair global;
                    void leave(out Pair p) {}
                    Pair unfinished(bool ends) { if (ends) return Pair(1, global.at); })");
}

TEST(Variables, ReadZeroAndIgnoreWritesOutsideThemselves) {
    expect_cases(
        As::integer,
        {{"int a[3] = {1, 2, 3}; return a[3 + zero];", 0},
         {"int a[3] = {1, 2, 3}; return a[zero - 1];", 0},
         {"int a[3] = {1, 2, 3}; return a[uint(zero) - 1u];", 0},
         {"int a[3] = {1, 2, 3}; return a[zero - zero - 1] + ivec2(1)[zero * 0 + 2];", 0},
         {"int a[3] = {1, 2, 3}; int k = 3; return a[k];", 0},
         {"int a[3] = {1, 2, 3}; a[3 + zero] = 9; a[zero - 1] += 9; return a[0] + a[1] + a[2];", 6},
         {"int a[3] = {1, 2, 3}, s; for (int k = -1; k < 5; ++k) s = s * 10 + a[k]; return s;", 12300},
         {"int a[2][2] = {{1, 2}, {3, 4}}; return a[0][2 + zero] + a[1][zero - 1];", 0},
         {"int a[2][2] = {{1, 2}, {3, 4}}; a[0][2 + zero] = 9; return a[1][0];", 3},
         {"ivec3 v = ivec3(1, 2, 3); v[3 + zero]++; return v[3 + zero] + v.x + v.y + v.z;", 6},
         {"ivec4 v = ivec4(1, 2, 3, 4); v.wx[2 + zero] = 9; return v.x + v.y + v.z + v.w;", 10},
         {"mat2 m = mat2(5); m[2 + zero] = vec2(9); return int(m[2 + zero].y + m[1][1]);", 5},
         {"table[4 + zero] + table[zero + 1]", 6},
         {"int a[2] = {1, 2}; set(a[2 + zero]); return a[0] + a[1];", 3},
         {"int a[2], k = 5 + zero; a[k++] = k++; return k;", 7}},
        "const int table[] = {5, 6, 7, 8}; void set(inout int x) { x += 9; }");
}

TEST(Drivers, EachElementStoresAtItsOwnIndex) {
    const Ints found = run<std::int32_t>("", R"(int gpu(int i) {
        int few[3], many[20];
        few[i % 3] = 1;
        if (i % 5 > 0) many[i % 20] = 10;
        return few[2] + many[13];
    })",
                                         40);
    for (std::size_t i = 0; i < found.size(); ++i)
        EXPECT_EQ(found[i], (i % 3 == 2 ? 1 : 0) + (i % 20 == 13 ? 10 : 0));
}

TEST(Drivers, AnArrayOfBoolsTakesComputedIndices) {
    EXPECT_EQ(run<std::int32_t>("int n", R"(int gpu(int i) {
                  bool seen[40];
                  bvec2 pairs[3];
                  for (int k = 0; k < n; ++k) seen[k * 3] = pairs[k % 3].y = k != 1;
                  return int(seen[i]) + 2 * int(pairs[i % 3].y);
              })",
                                7, {{"n", 3}}),
              (Ints{3, 0, 2, 2, 0, 2, 3}));
}

}  // namespace
}  // namespace fragpu::language
