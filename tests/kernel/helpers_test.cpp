#include "kernel/helpers.hpp"

#include <gtest/gtest.h>

#include "kernel/generate.hpp"
#include "support/fails_with.hpp"
#include "validator.hpp"

namespace fragpu::kernel {
namespace {

std::string shader(std::string_view source, const Dialect& dialect = gl43,
                   const ProgramOptions& options = {}) {
    const Kernel kernel = analyse("float u, const int k, float a[]", source, options, dialect);
    return generate(kernel, likely_variant(kernel, {}, 4)).main.text();
}

std::string returning(std::string_view value) {
    return concat("float gpu(int i) { return float(", value, "); }");
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

TEST(Helpers, EachIsValidAloneInBothDialects) {
    std::vector<std::string> calls = {"pow(vec3(u), vec3(u))", "atan(vec2(u), vec2(u))", "idiv(ivec2(i), i)",
                                      "irem(i, ivec3(i))", "imod(ivec4(i), ivec4(i))"};
    for (const char* name : {"sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp",
                             "exp2", "log", "log2", "isnan", "isinf"}) {
        calls.push_back(concat(name, "(vec4(u))"));
    }
    for (const char* kind : {"Half", "Unorm", "Snorm"}) {
        calls.push_back(concat("pack", kind, "2x16(vec2(u))"));
        calls.push_back(concat("unpack", kind, "2x16(uint(i))"));
    }
    for (const char* kind : {"bits", "uniform", "normal"})
        calls.push_back(concat("random_", kind, "(7, i, 0)"));
    for (const std::string& call : calls) {
        for (const Dialect& dialect : {gl33, es30}) {
            const std::string text = shader(returning(call), dialect);
            EXPECT_TRUE(is_valid(text));
            EXPECT_FALSE(has(text, "\\") || has(text, "for (") || has(text, "while (")) << call;
        }
    }
}

TEST(Helpers, TakeDoublesAndIntsWhereTheBuiltInsDo) {
    for (const Dialect& dialect : {gl33_with_doubles, gl43})
        EXPECT_TRUE(is_valid(shader(returning("isnan(dvec3(u)).x || isinf(double(u))"), dialect)));
    for (const Dialect& dialect : {gl33, gl43})
        EXPECT_TRUE(
            is_valid(shader(returning("sin(1) + pow(u, 2) + atan(i, 2u) + exp(ivec2(i)).x"), dialect)));
}

TEST(Helpers, RandomNumbersTakeEveryMixOfIntegers) {
    std::string sum = "0.0";
    for (const char* kind : {"bits", "uniform", "normal"}) {
        for (const char* seed : {"7", "7u", "uvec2(7)"}) {
            for (const char* rest : {"i, 0", "i, 0u", "uint(i), 0", "uint(i), 0u"})
                append(sum, " + float(random_", kind, '(', seed, ", ", rest, "))");
        }
    }
    for (const Dialect& dialect : {gl33, gl33_with_doubles, gl43, es30})
        EXPECT_TRUE(is_valid(shader(returning(sum), dialect, {.math = Math::fast})));
}

TEST(Helpers, OnlyWhatIsNamedIsIncluded) {
    EXPECT_EQ(analyse("float sin", returning("sqrt(sin)"), {}, gl43).helper_code, "");
    const std::string text = shader(returning("sin(u) + sin(2.0 * u)"));
    EXPECT_TRUE(has(text, "float fragpu_lib_sin(float x)"));
    for (const char* absent :
         {"lib_cos", "lib_tan", "scaled_exp", "fragpu_divide", "binary_overloads", "lib_isnan"})
        EXPECT_FALSE(has(analyse("float u", returning("sin(u)"), {}, gl43).helper_code, absent)) << absent;
}

TEST(Helpers, FastMathStillHasIsnanAndTheDivisions) {
    const std::string text =
        shader(returning("isnan(pow(u, u)) ? imod(i, 3) : 0"), es30, {.math = Math::fast});
    EXPECT_TRUE(has(text, "fragpu_lib_isnan(pow(u, u)) ? fragpu_lib_imod(i, 3)"));
    EXPECT_TRUE(is_valid(text));
}

TEST(Helpers, FastMathPacksWithTheDriversFunctionsWhereItHasThem) {
    for (const Dialect& dialect : {gl33, gl43, es30}) {
        const std::string text = shader(returning("packHalf2x16(vec2(u))"), dialect, {.math = Math::fast});
        EXPECT_EQ(has(text, "fragpu_lib_"), dialect.version == 330);
        EXPECT_TRUE(is_valid(text));
    }
}

/// For each call of exp2 in turn, 'c' if it is left to the compiler, and 'a' if it is the accurate one.
std::string choices(std::string_view source) {
    std::string found;
    for (const Token& token : analyse("float u, const int k, float a[]", source, {}, gl43).body) {
        if (token == "exp2") found += 'c';
        if (token == "fragpu_lib_exp2") found += 'a';
    }
    return found;
}

TEST(Helpers, OnlyConstantExpressionsAreLeftToTheCompiler) {
    struct Case {
        std::string_view globals, statements, expected;
    };
    const std::vector<Case> cases = {
        {"const float c = exp2(1.0), d = exp2(c); float g = exp2(d);", "g = exp2(g) + exp2(c);", "cccaa"},
        {"float g = 1.0, h = exp2(u);", "const float y = exp2(g);", "aa"},
        {"", "const highp float c = exp2(float(k)), y = exp2(u), z = exp2(y), d = exp2(c);", "caac"},
        {"", "const float y = exp2(a(0)), z = exp2(float(size_of(a))), w = u + exp2(1.0);", "aaa"},
        {"float f(const float x, float[2] v) { const float y = exp2(x), z = exp2(v[0]); return y; }",
         "const float y = exp2(f(1.0, float[2](1.0, 2.0)));", "aaa"},
        {"float f(float v[int(exp2(1.0))]) { return v[int(exp2(v[0]))]; }", "", "ca"},
        {"", "float v[int(exp2(1.0))] = float[int(exp2(1.0))](exp2(u), exp2(1.0));", "ccaa"},
        {"", "float v[2]; const float[1] n = float[1](exp2(float(v.length())));", "c"},
        {"", "switch (i) { case k > 0 ? 1 : int(exp2(2.0)): return exp2(1.0); }", "ca"},
        {"const float c = 1.0;", "{ float b, c = u; const float y = exp2(c); } const float z = exp2(c);",
         "ac"},
        {"const float c = 1.0; float f(float c); float f(float c) { const float y = exp2(c); return y; }",
         "const float z = exp2(c);", "ac"},
        {"const int n = 1;",
         "for (int n = 0; n < 2; ++n) if (n > 0) continue; else { const float y = exp2(float(n)); }"
         "const float z = exp2(float(n));",
         "ac"},
        {"struct S { float u, c; }; const S s = S(exp2(1.0), 2.0);",
         "const float y = exp2(s.u); struct T { float x; } s = T(u); const float z = exp2(s.x);", "cca"},
        {"float max(float p, float q, float r) { return p; } const float c = max(exp2(1.0), 0.5);",
         "const float y = max(exp2(1.0), c, c);", "ca"},
        {"struct S { float v[4]; };", "S s; float w[int(exp2(float(s.v.length())))];", "c"},
        {"precision highp float; const float c[1] = float[1](exp2(1.0));", "", "c"},
        {"const float c = exp2(1.0); float exp2(float x) { return x; }", "return exp2(c);", "c"},
        {"const struct S { float x; } s = S(exp2(1.0));", "const float y = exp2(s.x);", "cc"},
        {"", "const float c[2] = {1.0, exp2(1.0)}, y[2] = {u, exp2(u)}; float z = exp2(1.0);", "caa"},
    };
    for (const auto& [globals, statements, expected] : cases) {
        const std::string source = concat(globals, " float gpu(int i) { ", statements, " return 0.0; }");
        EXPECT_EQ(choices(source), expected) << source;
        EXPECT_TRUE(is_valid(shader(source)));
    }
}

TEST(Helpers, ConstantFormsAreValid) {
    const std::string source =
        "const vec2 p = pow(vec2(-2.0), vec2(3.0)); const ivec2 m = imod(ivec2(-7, 7), 3) + irem(7, "
        "ivec2(k));"
        "float gpu(int i) { float v[idiv(-7, -2) + m.x]; return p.x; }";
    for (const Dialect& dialect : {gl33, es30}) EXPECT_TRUE(is_valid(shader(source, dialect)));
    // glslang cannot fold this built-in, so only the choice is checked.
    EXPECT_TRUE(
        has(shader("const uint h = packHalf2x16(vec2(1.0));" + returning("h"), es30), "h = packHalf2x16("));
    EXPECT_ERROR(limit_exceeded, "nest at most 3 deep",
                 shader("const int n = idiv(idiv(idiv(idiv(99, 2), 2), 2), 2);" + returning("n")));
}

TEST(Helpers, BrokenKernelsReachTheDriver) {
    for (const char* statements :
         {"for (;;) }{", "case", "case sin(1.0) ? :", "const",
          "float x = , y[] z w =", "while (int x) struct { } y", "for ({ for (a b) }) x y(z)"}) {
        EXPECT_TRUE(
            has(shader(concat("void f() { sin(u); {", statements, "} }", returning("u"))), "fragpu_lib_sin"));
    }
}

}  // namespace
}  // namespace fragpu::kernel
