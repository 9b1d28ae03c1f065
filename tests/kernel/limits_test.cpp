// Each limit on a kernel's code takes what is at it and refuses what is past it, before any driver sees it.
#include <ctime>

#include "kernel/code.hpp"
#include "kernel/generate.hpp"
#include "kernel/variable_sizes.hpp"
#include "support/fails_with.hpp"

namespace fragpu::kernel {
namespace {

std::string repeated(std::string_view text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

std::size_t shader_size(std::string_view body, std::string_view globals = "", std::string_view k = "1") {
    const Kernel kernel =
        analyse("float a[], const int k",
                concat(globals, "float gpu(int i) {\nfloat x; ", body, " return x; }"), {}, {});
    Variant variant = likely_variant(kernel, {}, 4);
    variant.arguments[1].constant = k;
    check_variable_sizes(kernel, variant);
    return generate(kernel, variant).main.text().size();
}

/// Functions g0 to g<last>, each of which calls the one before `calls` times.
std::string call_tree(int last, int calls, std::string_view leaf = "x += 1.;") {
    std::string text = concat("void g0(inout float x) { ", leaf, " }");
    for (int at = 1; at <= last; ++at)
        append(text, "void g", at, "(inout float x) {", repeated(concat('g', at - 1, "(x);"), calls), '}');
    return text;
}

TEST(Limits, OnChainsOfOperators) {
    for (const char* link : {" + x", ".x", "[0]", " = x"}) {
        EXPECT_NO_THROW(shader_size(concat('x', repeated(link, 1000), ';')));
        EXPECT_ERROR(limit_exceeded, "1000 operators", shader_size(concat('x', repeated(link, 1001), ';')));
    }
    EXPECT_ERROR(limit_exceeded, "kernel:2:2010: error: this expression",
                 shader_size(repeated("- ", 1001) + "x;"));
    const std::string half = repeated(" + x", 600);
    EXPECT_ERROR(limit_exceeded, "1000 operators", shader_size(concat("(x", half, ')', half, ';')));
    EXPECT_NO_THROW(shader_size(concat("(x", half, ") * max(x", half, ", x", half, "); x", half, ';')));
}

TEST(Limits, OnBranches) {
    EXPECT_NO_THROW(shader_size(repeated("if (i == 1) x = 1.; else ", 1000) + ';'));
    for (const char* branch : {"if (i == 1) x = 1.; else ", "if (i == 1) ", "x = i == 1 ? x : 1.;"})
        EXPECT_ERROR(limit_exceeded, "1000 branches",
                     shader_size("for (;;) " + repeated(branch, 1000) + ';'));
    EXPECT_NO_THROW(shader_size(concat("switch (i) {", repeated("case 1: ", 256), "default: ; }")));
    EXPECT_ERROR(limit_exceeded, "256 cases",
                 shader_size(concat("switch (i) {", repeated("case 1: ", 257), '}')));
}

TEST(Limits, OnLoopsInsideEachOther) {
    for (const char* loop : {"for (;;) ", "while (true) if (i > 0) { x++; } else "}) {
        EXPECT_NO_THROW(shader_size(repeated(repeated(loop, 12) + "x++;", 2)));
        EXPECT_ERROR(limit_exceeded, "12 loops", shader_size(repeated(loop, 13) + "x++;"));
    }
    EXPECT_NO_THROW(shader_size(repeated("do ", 12) + "x++;" + repeated("while (true);", 12)));
    EXPECT_ERROR(limit_exceeded, "12 loops",
                 shader_size(repeated("for (;;) ", 12) + "g0(x);", call_tree(0, 0, "do {} while (true);")));
}

TEST(Limits, CountAFunctionForEachCall) {
    EXPECT_NO_THROW(shader_size("g12(x);", call_tree(12, 2)));
    EXPECT_ERROR(limit_exceeded, "100000 tokens", shader_size("g90(x);", call_tree(90, 2)));
    EXPECT_NO_THROW(shader_size("g9(x);", call_tree(9, 2, "x += a(0);")));
    EXPECT_ERROR(limit_exceeded,
                 "kernel:2:17: error: with its calls inlined, this function has more than 512",
                 shader_size("g9(x); a(0);", call_tree(9, 2, "x += a(0);")));
}

TEST(Limits, OnTheDepthOfCalls) {
    EXPECT_NO_THROW(shader_size("g99(x);", call_tree(99, 1)));
    EXPECT_ERROR(limit_exceeded, "100 deep", shader_size("g100(x);", call_tree(100, 1)));
    std::string callers_first;
    for (int at = 0; at < 5000; ++at) append(callers_first, "void g", at, "() { g", at + 1, "(); }");
    EXPECT_ERROR(limit_exceeded, "100 deep", shader_size("", callers_first));
}

TEST(Limits, DoNotTakeOverloadsForRecursion) {
    EXPECT_NO_THROW(shader_size("x = f(vec2(x));",
                                "float f(float v) { return v; }"
                                "float f(vec2 v) { return f(v.x) + f(v.y); }"));
}

TEST(Limits, OnVariables) {
    EXPECT_NO_THROW(shader_size("vec4 v[1024], w[k]; x = v[2000];", "", "1024"));
    for (const char* declaration :
         {"float v[1025];", "float[1025] v;", "float u = float(extent_of(a, 0)), v[1025];", "int v[32][33];",
          "const int n = 1 << 5, m = n + 1; float v[n * m];", "struct S { float u[512], w; }; S v[2];",
          "float v[0x7FFFFFFFu][0x7FFFFFFF][4];"}) {
        EXPECT_ERROR(limit_exceeded, "a variable holds at most 1024 values", shader_size(declaration));
    }
    EXPECT_ERROR(limit_exceeded, "kernel:2:16: error: a variable", shader_size("float v[2 * k];", "", "513"));
    EXPECT_NO_THROW(shader_size("{ const int n = 2000; } float v[n];", "const int n = 2;"));
}

TEST(Limits, OnVariablesSeeThroughIntegerFunctions) {
    for (const char* length : {"idiv(k, 2) + 1", "max(k, 1) - 1023", "min(abs(-k), 1025)",
                               "clamp(k, 1, 1025)", "irem(k + 1025, k)", "imod(-1023, k)"}) {
        EXPECT_ERROR(limit_exceeded, "1024 values",
                     shader_size(concat("float v[", length, "];"), "", "2048"));
        EXPECT_NO_THROW(shader_size(concat("float v[", length, " - 1];"), "", "2048"));
    }
}

TEST(Limits, OnConstants) {
    const auto table = [](int size) {
        return concat("const lowp int t[] = int[](", repeated("-1,", size - 1), "1);");
    };
    EXPECT_NO_THROW(shader_size("", table(4096)));
    EXPECT_ERROR(limit_exceeded, "a constant holds at most 4096 values", shader_size("", table(4097)));
}

TEST(Limits, OnSizeAreAppliedBeforeAnyWork) {
    const std::string huge(64 << 20, '(');
    const std::clock_t start = std::clock();
    EXPECT_ERROR(limit_exceeded, "the limit is 262144", analyse("", huge, {}, {}));
    EXPECT_ERROR(limit_exceeded, "the limit is 16384", analyse(huge, "", {}, {}));
    EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC / 10);
    EXPECT_ERROR(limit_exceeded, "more than 100 deep", analyse("", huge.substr(0, max_kernel_bytes), {}, {}));
}

}  // namespace
}  // namespace fragpu::kernel
