// Every driver takes the same kernels: GLSL 4.50, and what a C programmer types.
#include <cmath>
#include <numbers>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(Dialect, HasWhatGlsl450Has) {
    expect_cases(
        As::single,
        {{"2 * H(1.5)", 3},
         {"H(3) / 2 * 1.0", 1},
         {"H(-1) < 1u", 0},
         {"(ivec2(H(1), 2) * 0.5).x", 0.5},
         {"float x = H(3); x /= 2; return x;", 1.5},
         {"return H(3u);", 3},
         {"H(true) ? 1 : 2.5", 1},
         {"max(H(1), 2.5) + pow(H(3.0), 2) + clamp(H(7.0), 0, 1)", 12.5},
         {"kind(H(1)) * 100 + kind(H(1u)) * 10 + kind(H(1.0lf))", 123},
         {"float x; three(x); return x;", 3},
         {"fma(H(2.0), H(3.0), H(4.0))", 10},
         {"vec2 v = {H(1), 2}; mat2 m = {v, {3, 4},}; return m[1][0] + m[0][0];", 4},
         {"float a[][2] = {{1, 2}, {3, 4}, {5, 6}}; return a[H(2)][1] + a.length() * a[0].length();", 12},
         {"float[2] a[3]; a[H(1)] = float[](1, 2); float b[3][2] = a; return float(a == b) + b[1][1];", 3},
         {"Point p = {{1, 2}, H(3)}; Point q = H(true) ? p : Point(vec2(0), 0); return q.at.y + q.id;", 5},
         {"struct Local { float x; } l = Local(H(2.0)); return l.x;", 2},
         {"pair(H(4.0))[1]", 5},
         {"float x = H(2.0); return x.xxx.z;", 2},
         {"const float c = H(2.0); highp float h = c; return h;", 2},
         {"mix(H(1), H(2), H(true))", 2},
         {"determinant(mat2(H(1.0), 2, 3, 4)) + inverse(mat2(H(2.0)))[1][1]", -1.5},
         {"packUnorm4x8(vec4(H(1.0), 0, 2, 0))", 0xff00ff},
         {"unpackSnorm4x8(H(0x8000u)).y", -1},
         {"later(H(2))", 4}},
        R"(struct Point { vec2 at; int id; };
                    int kind(int x) { return 1; }
                    int kind(float x) { return 2; }
                    int kind(double x) { return 3; }
                    void three(out int x) { x = 3; }
                    float[2] pair(float x) { return float[2](x, x + 1); }
                    float twice(float);
                    float later(const in float x) { return twice(x); }
                    float twice(float x) { return 2 * x; })");
}

TEST(Dialect, HasCsSpellings) {
    expect_cases(As::single,
                 {{"(float)H(3) / 2", 1.5},
                  {"(float)(H(3) / 2)", 1},
                  {"(int)H(2.75) * 0.5f", 1},
                  {"(float)(int)-H(2.75)", -2},
                  {"(uint)H(-1) >> 31", 1},
                  {"int x = H(3); return (x) - 1;", 2},
                  {"0.5f + .25F + 1.f + 1e1f", 11.75},
                  {"M_PI", std::numbers::pi},
                  {"M_E", std::numbers::e},
                  {"M_SQRT2", std::numbers::sqrt2},
                  {"M_LN2", std::numbers::ln2},
                  {"-INFINITY", -inf},
                  {"NAN", not_a_number},
                  {"fabsf(H(-2.0f)) + floorf(H(1.5f)) + fmaxf(H(1.0f), 4.0f) + roundf(H(0.5f))", 8},
                  {"sqrtf(H(2.0f))", std::numbers::sqrt2, 3},
                  {"powf(H(2.0f), H(10.0f))", 1024},
                  {"atan2f(H(1.0f), H(-1.0f))", 0.75 * std::numbers::pi, 6}});
}

TEST(Dialect, AUsersOwnNameWins) {
    expect_cases(As::single,
                 {{"M_PI", 3},
                  {"M_E", 2},
                  {"fabsf(H(-1.0))", 7},
                  {"atan2(H(1.0), H(2.0))", 12},
                  {"hypot(3, 4)", -1},
                  {"sample(H(2.0))", 4},
                  {"erf(1.5).x", 1.5},
                  {"assert(H(false)) + printf(H(1))", 6},
                  {"float M_SQRT2 = H(1.0), fmin = 2.0, NAN = 3.0; return M_SQRT2 + fmin + NAN;", 6}},
                 R"(const float M_PI = 3.0;
                    #define M_E 2.0
                    #define hypot(a, b) (a - b)
                    struct erf { float x; };
                    float fabsf(float x) { return 7.0; }
                    float atan2(float y, float x) { return 10.0 * y + x; }
                    float sample(float x) { return x * x; }
                    int assert(bool holds) { return 5; }
                    int printf(int x) { return x; })");
    EXPECT_EQ(
        run("float M_PI, float sample[], int fmax", "float gpu(int i) { return M_PI + sample(i) + fmax; }", 1,
            {{"M_PI", 1}, {"sample", Floats{20}}, {"fmax", 300}}),
        Floats{321});
}

}  // namespace
}  // namespace fragpu::language
