// What the checker refuses: mistakes, what fragpu leaves out, and what is past a limit.
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "compiler/clc/checked.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/compile.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

/// Each link has its own number for `$`, and that of the link before for `@`.
std::string chain_of(std::size_t count, std::string_view link) {
    std::string all;
    for (std::size_t at = 1; at <= count; ++at) {
        for (const char c : link) all += c == '$' ? concat(at) : c == '@' ? concat(at - 1) : concat(c);
    }
    return all;
}

TEST(ClcChecker, ShowsTheLineOfAMistake) {
    EXPECT_ERROR(
        compile_failed,
        "kernel:2:19: error: cannot convert 'float4' to 'int4' in an assignment; use convert_int4()\n"
        "    *p = (float4)(1);\n"
        "                  ^",
        unit_of("kernel void k(global int4* p) {\n    *p = (float4)(1);\n}"));
}

TEST(ClcChecker, RefusesWrongStatements) {
    for (const Checked& each : std::initializer_list<Checked>{
             {"missing = 1", "'missing' is not declared"},
             {"missing(1)", "'missing' is not declared"},
             {"flaot x", "'flaot' is not a type"},
             {"i = S", "'S' is a type"},
             {"i = 08", "'08' is not a number"},
             {"n = 18446744073709551616", "does not fit in 64 bits"},
             {"f = 0x1.8", "is not a number"},
             {"i = g", "cannot convert '__global float*' to 'int' in an assignment without a cast"},
             {"l = (local int*)g", "a pointer cannot change its address space"},
             {"(int4)u4", "cannot cast 'uint4' to 'int4'"},
             {"(float)g", "cannot cast '__global float*' to 'float'"},
             {"f4 + f3", "'+' cannot take 'float4' and 'float3'"},
             {"f4 * d", "the scalar outranks"},
             {"f % 2", "'%' cannot take 'float' and 'int'"},
             {"1 << i4", "'<<' cannot take 'int' and 'int4'"},
             {"g == l", "'==' cannot take '__global float*' and '__local int*'"},
             {"~f", "takes integers, not 'float'"},
             {"c4 ? f4 : f4", "'char4' cannot choose between 'float4' and 'float4'"},
             {"if (i4) i = 1", "use any() or all()"},
             {"(float4)(1, 2)", "has 4 components, but is given 2"},
             {"(float4)(f3, 1, 2)", "has 4 components, but is given 5"},
             {"f3.w", "'float3' has no components 'w'"},
             {"f4.xs0", "has no components 'xs0'"},
             {"f4.xyzwx", "not 5"},
             {"f4.xx = 1", "has a component twice"},
             {"&f4.x", "have no address"},
             {"s.z", "'S' has no member 'z'"},
             {"g[f]", "cannot index '__global float*' with 'float'"},
             {"(int)i = 1", "cannot assign to a value"},
             {"make().a++", "cannot assign to a value"},
             {"table[0] = 1", "cannot write to __constant memory"},
             {"const S t = s; t.b[0] = 1", "cannot assign to 'const float'"},
             {"make(1)", "'make' takes 0 arguments, but is given 1"},
             {"b = make", "no pointers to functions"},
             {"int i", "'i' is already declared"},
             {"int a[i]", "no arrays of variable length"},
             {"int a[-1]", "at least 1, not -1"},
             {"int a[]", "whose size is not known"},
             {"int a[2] = 1", "needs braces"},
             {"int a[2] = {[2] = 1}", "the index 2 is outside 'int[2]'"},
             {"S t = {[0] = 1}", "'[' names no part of 'S'"},
             {"long double x", "'long double' is not a type"},
             {"register int x", "no 'register'"},
             {"static int x", "cannot be static"},
             {"global int x", "cannot be __global"},
             {"local int x = 1", "cannot have an initial value"},
             {"{ local int x; }", "outermost block of a kernel"},
             {"constant int x = i", "has to be a constant"},
             {"break", "outside any loop or switch"},
             {"switch (i) { case 1: continue; }", "outside any loop"},
             {"switch (f) {}", "takes an integer, not 'float'"},
             {"switch (u) { case -1: case 0xFFFFFFFF:; }", "already has this case"},
             {"switch (i) { case i:; }", "has to be a constant integer"},
             {"goto nowhere", "no label 'nowhere'"},
             {"return 1", "'k' returns 'void', but this gives 'int'"},
         }) {
        EXPECT_ERROR(compile_failed, each.expected, unit_of(kernel_with(each.text))) << each.text;
    }
}

TEST(ClcChecker, RefusesWrongDeclarations) {
    for (const Checked& each : std::initializer_list<Checked>{
             {"const int x = 1;", "has to be __constant"},
             {"constant int x;", "needs an initial value"},
             {"constant int x = x;", "has to be a constant"},
             {"global local int* constant x = 0;", "both __global and __local"},
             {"struct S { int a : 3; };", "no bit-fields"},
             {"struct S { int n; int a[]; };", "whose size is not known"},
             {"struct S { struct S inner; };", "whose size is not known"},
             {"struct S { int a; union { int a; }; };", "already has a member 'a'"},
             {"struct S { int a; }; struct S { int a; };", "'struct S' is already defined"},
             {"struct S; union S* f();", "was declared as 'struct S'"},
             {"struct S { int a __attribute__((aligned(3))); };", "a power of 2"},
             {"void f(int (*g)(int));", "no pointers to functions"},
             {"void f(int a, ...);", "variable number of arguments"},
             {"void f(global int a);", "a parameter is private"},
             {"int f(int); int f(float);", "'int f(float)' was declared before as 'int f(int)'"},
             {"void f() {} void f() {}", "'f' is already defined"},
             {"void f() { local int x; }", "outermost block of a kernel"},
             {"int f() { return; }", "gives nothing"},
             {"void f() {", "expected '}', but the text ends"},
             {"kernel int k() {}", "a kernel returns 'void'"},
             {"kernel void k(int* p) {}", "has to be to __global, __constant or __local"},
             {"kernel void k(global int* global* p) {}", "a pointer to a pointer"},
             {"kernel void k(bool b) {}", "cannot take 'bool'"},
             {"typedef size_t N; kernel void k(N n) {}", "cannot take 'N'"},
             {"struct S { global int* p[2]; }; kernel void k(struct S s) {}", "holds a pointer"},
         }) {
        EXPECT_ERROR(compile_failed, each.expected, unit_of(each.text)) << each.text;
    }
}

TEST(ClcChecker, RefusesOnlyTheKernelsThatUseWhatIsLeftOut) {
    const std::string before =
        "const sampler_t s = CLK_FILTER_NEAREST, t = 0; constant half one[] = {1.0f}; struct H { half4 h; };"
        "void f(global half* h, global long* n);\n";
    const std::string after = "\nkernel void bad(global int* p) { f(0, 0); } kernel void good() {}";
    for (const Checked& each : std::initializer_list<Checked>{
             {"image2d_t image", "'image2d_t' is not supported"},
             {"t", "'sampler_t' is not supported"},
             {"read_imagef(0, 0)", "'read_imagef' is not supported"},
             {"float x = *h", "'half' is not supported"},
             {"h[0] = 1", "'half' is not supported"},
             {"one", "'half' is not supported"},
             {"vload2(0, h)", "'half' is not supported"},
             {"1.5h", "'1.5h' is not supported"},
             {"struct H x; x.h", "'half4' is not supported"},
             {"atom_inc(n)", "atom_inc"},
             {"asm volatile(\"nop\" : :)", "no inline assembly"},
             {"f(h, n)", "this call of 'f' is recursion"},
         }) {
        const auto unit =
            unit_of(concat(before, "void f(global half* h, global long* n) { { ", each.text, "; } }", after));
        const std::string refusal = unit->kernels.at(0)->refusal.value_or("none");
        EXPECT_TRUE(refusal.starts_with("kernel:2:") && refusal.find(each.expected) != std::string::npos)
            << each.text << ": " << refusal;
        EXPECT_FALSE(unit->kernels.at(1)->refusal) << each.text;
    }
    const auto unit = unit_of("kernel void k(read_only image2d_t in, sampler_t s, global float* out) {}");
    EXPECT_TRUE(unit->kernels[0]->refusal);
    EXPECT_EQ(unit->kernels[0]->parameters.at(0).type_name, "image2d_t");
    EXPECT_EQ(unit->kernels[0]->parameters.at(2).variable->name, "out");
}

TEST(ClcChecker, TakesLongChains) {
    for (const std::string& text : {
             "i = i" + repeated(" + i", 1000),
             "i = " + repeated("b ? i : ", 1000) + "0",
             repeated("if (b) i++; else ", 1000) + "i--",
             "i = " + repeated("(", 240) + "i" + repeated(")", 240),
             "switch (i) {" + chain_of(2000, "case $:") + "; }",
         }) {
        EXPECT_NO_THROW(unit_of(kernel_with(text))) << text.substr(0, 30);
    }
}

TEST(ClcChecker, RefusesWhatIsPastALimit) {
    constexpr std::size_t many = limits::chain + 2;
    for (const std::string& text : {
             kernel_with(repeated("(", many)),
             kernel_with(repeated("{", many)),
             kernel_with(repeated("- ", many)),
             kernel_with(repeated("(int)", many)),
             kernel_with(repeated("sizeof ", many)),
             kernel_with(repeated("i = ", many)),
             kernel_with(repeated("g[", many)),
             kernel_with(repeated("abs(", many)),
             kernel_with(repeated("(int){", many)),
             kernel_with(repeated("if (b) {", many)),
             kernel_with(repeated("while (b) ", many)),
             kernel_with("i" + repeated(" + i", many)),
             kernel_with("i" + repeated(", i", many)),
             kernel_with("f4" + repeated(".wzyx", many)),
             kernel_with(repeated("if (b); else ", many)),
             kernel_with("int x = " + repeated("{", many)),
             "int " + repeated("*", many),
             "int " + repeated("(", many),
             "void f(" + repeated("int(", many),
             repeated("struct {", many),
             repeated("__typeof__(", many),
             "int a" + repeated("[1]", limits::array_dimensions + 1),
             "typedef int T0;" + chain_of(many, "typedef T@* T$;"),
             "struct S0 { int a; };" + chain_of(many, "struct S$ { struct S@ a; };"),
             "void f0() {}" + chain_of(many, "void f$() { f@(); }"),
             kernel_with("int a[1 << 16][1 << 16]"),
             kernel_with("char a[0xFFFFFFFFFFFFFFFF][2]"),
             kernel_with("struct { char a[1 << 30], b[1 << 30]; } x"),
             kernel_with("int a[] = {[100000000] = 1}"),
             kernel_with("local char a[32768], one"),
             std::string("constant char a[65536] = {0}, one = 1;"),
             std::string("struct S { char a[1021]; }; kernel void k(struct S s, int i) {}"),
         }) {
        EXPECT_ERROR(limit_exceeded, "the limit is", unit_of(text)) << text.substr(text.size() - 30);
    }
}

}  // namespace
}  // namespace fragpu::compiler::clc
