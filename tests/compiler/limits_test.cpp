// Each limit on a kernel's code takes what is at it and refuses what is past it, before any driver sees it.
#include "compiler/kernel/limits.hpp"

#include "compile.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler {
namespace {

Parsed limited(std::string_view statements, std::string_view globals = "", double k = 1) {
    return {"float a[], const int k", kernel_with(statements, globals), {.constants = {{}, {k}}}};
}

/// Functions g0 to g<last>, each of which calls the one before `calls` times.
std::string call_tree(std::size_t last, std::size_t calls, std::string_view leaf = "x += 1.;") {
    std::string text = concat("void g0(inout float x) { ", leaf, " }");
    for (std::size_t at = 1; at <= last; ++at)
        append(text, "void g", at, "(inout float x) {", repeated(concat('g', at - 1, "(x);"), calls), '}');
    return text;
}

TEST(Limits, DoNotTakeAChainForANest) {
    for (const char* link : {" + x", ".x", ", x"})
        EXPECT_NO_THROW(limited(concat('x', repeated(link, 1000), ';'))) << link;
    EXPECT_NO_THROW(limited(repeated("if (i == 1) x = 1.; else ", 1000) + ';'));
    EXPECT_NO_THROW(limited("x = " + repeated("i == 1 ? x : ", 1000) + "x;"));
    std::string cases;
    for (int label = 0; label < 1000; ++label) append(cases, "case ", label, ": return 1.;");
    EXPECT_NO_THROW(limited(concat("switch (i) {", cases, '}')));
}

TEST(Limits, OnNesting) {
    for (const auto& [open, close] : {std::pair("(", ")"), {"- ", ""}, {"x = ", ""}, {"x + x * (", ")"}}) {
        const auto nest = [open = open, close = close](std::size_t depth) {
            return limited(concat(repeated(open, depth), 'x', repeated(close, depth), ';'));
        };
        EXPECT_NO_THROW(nest(limits::nesting - 2)) << open;
        EXPECT_ERROR(limit_exceeded, "nest too deeply", nest(limits::nesting - 1));
    }
    for (const char* open : {"{", "if (i == 1) ", "struct { ", "float[1](", "abs(", "a(", "i > 0 ? "})
        EXPECT_ERROR(limit_exceeded, "nest too deeply", limited(repeated(open, 10'000)));
}

TEST(Limits, OnWorkThatMakesNoCode) {
    const std::string table = concat("const mat4 t[", limits::constant_values, "] = {0};");
    EXPECT_ERROR(limit_exceeded, "reading the kernel takes more than",
                 limited(repeated("t == t;", 1000), table));
    EXPECT_ERROR(limit_exceeded, "reading the kernel takes more than",
                 limited(repeated("tgamma(dvec4(-1.5));", 10'000)));
    EXPECT_ERROR(limit_exceeded, "reading the kernel takes more than",
                 limited("", concat("void f(", repeated("mat4[1024], ", 10'000), "int) {}")));
}

TEST(Limits, OnLoopsInsideEachOther) {
    constexpr std::size_t most = limits::nested_loops;
    for (const char* loop : {"for (;;) ", "while (true) if (i > 0) { x++; } else "}) {
        EXPECT_NO_THROW(limited(repeated(repeated(loop, most) + "x++;", 2)));
        EXPECT_ERROR(limit_exceeded, "loops nest too deeply", limited(repeated(loop, most + 1) + "x++;"));
    }
    EXPECT_NO_THROW(limited(repeated("do ", most) + "x++;" + repeated("while (true);", most)));
    EXPECT_ERROR(limit_exceeded, "loops nest too deeply",
                 limited(repeated("for (;;) ", most) + "g0(x);", call_tree(0, 0, "do {} while (true);")));
}

TEST(Limits, CountAFunctionForEachCall) {
    EXPECT_NO_THROW(limited("g12(x);", call_tree(12, 2)));
    EXPECT_ERROR(limit_exceeded, "with every call inlined", limited("g90(x);", call_tree(90, 2)));
    EXPECT_NO_THROW(limited("g9(x);", call_tree(9, 2, "x += a(0);")));
    EXPECT_ERROR(limit_exceeded, "too long to compile",
                 prepare(*limited("g13(x);", call_tree(13, 2, "x += a(int(x));")).module, gl43));
}

TEST(Limits, OnTheLengthOfAChain) {
    const auto returns = [](int count) {
        std::string text;
        for (int at = 0; at < count; ++at) append(text, "if (i == ", at, ") return ", at * at, ".;");
        return Compiled("", kernel_with(text), {.target = {.software = true}});
    };
    EXPECT_NO_THROW(returns(1000));
    EXPECT_ERROR(limit_exceeded, "too long to compile", returns(1500));
}

TEST(Limits, OnTheDepthOfCalls) {
    EXPECT_NO_THROW(limited("g99(x);", call_tree(99, 1)));
    EXPECT_ERROR(limit_exceeded, "calls and statements nest too deeply",
                 limited("g5000(x);", call_tree(5000, 1)));
}

TEST(Limits, DoNotTakeOverloadsForRecursion) {
    EXPECT_NO_THROW(limited("x = f(vec2(x));",
                            "float f(float v) { return v; }"
                            "float f(vec2 v) { return f(v.x) + f(v.y); }"));
}

TEST(Limits, OnVariables) {
    constexpr std::size_t most = limits::variable_values;
    const std::string message = concat("a variable has at most ", most);
    EXPECT_NO_THROW(limited(concat("vec4 v[", most, "], w[k];"), "", most));
    for (const char* declaration :
         {"float v[k + 1];", "float[k + 1] v;", "float u = float(extent_of(a, 0)), v[k + 1];",
          "int v[k / 2 + 1][2];", "const int n = k << 1; float v[n];",
          "struct S { float u[k / 2], w; }; S v[2];", "float v[0x7FFFFFFFu][0x7FFFFFFF][4];"}) {
        EXPECT_ERROR(limit_exceeded, message, limited(declaration, "", most));
    }
    EXPECT_NO_THROW(limited("{ const int n = 200000; } float v[n];", "const int n = 2;"));
}

TEST(Limits, OnVariablesHoldForEveryKindOfLength) {
    constexpr std::size_t most = limits::variable_values;
    for (const char* length : {"idiv(2 * k, 2)", "max(k, 1)", "abs(-k)", "clamp(k, 1, k)", "imod(-k, 2 * k)",
                               "(k > 0 ? k : 1)", "int(sqrt(float(k * k)))", "ivec2(0, k).y"}) {
        EXPECT_NO_THROW(limited(concat("float v[", length, "];"), "", most)) << length;
        EXPECT_ERROR(limit_exceeded, "a variable has at most",
                     limited(concat("float v[", length, " + 1];"), "", most));
    }
}

TEST(Limits, OnConstants) {
    const auto table = [](std::size_t size) {
        return concat("const lowp int t[] = int[](", repeated("-1,", size - 1), "1);");
    };
    EXPECT_NO_THROW(limited("", table(limits::constant_values)));
    EXPECT_ERROR(limit_exceeded, concat("a constant ", limits::constant_values),
                 limited("", table(limits::constant_values + 1)));
}

TEST(Limits, OnTheSizeOfTheText) {
    const std::string huge(limits::source_bytes + 1, '(');
    EXPECT_ERROR(limit_exceeded, concat("the limit is ", limits::source_bytes), Parsed("", huge));
    EXPECT_ERROR(limit_exceeded, concat("the limit is ", max_parameter_list_bytes), Parsed(huge, ""));
}

}  // namespace
}  // namespace fragpu::compiler
