#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/clc/front_end.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/ir/evaluate.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

struct Checked {
    const char* text;
    const char* expected;
};

std::unique_ptr<const Unit> unit_of(const std::string& text, const std::string& options = "") {
    const SourceFile file{.text = text, .options = options};
    return build({&file, 1});
}

std::unique_ptr<const Unit> linked(std::initializer_list<const char*> texts,
                                   Linking linking = Linking::whole) {
    std::vector<SourceFile> files;
    for (const char* text : texts) files.push_back({.text = text});
    return build(files, linking);
}

/// A kernel with these statements, and some variables for them to use.
std::string kernel_with(std::string_view statements) {
    return concat(
        "typedef struct { int a; float b[3]; } S; constant int table[2] = {1, 2}; S make(void) { S s; return "
        "s; }"
        "kernel void k(global float* g, local int* l) {"
        " bool b; char c; uchar uc; int i; uint u; long n; float f; double d; S s;"
        " char4 c4; int4 i4; uint4 u4; float3 f3; float4 f4; double2 d2; float16 f16;\n",
        statements, "; }");
}

const Expression& last_expression(const Unit& unit) {
    return unit.kernels.at(0)->body.value().statements.back().value.value();
}

std::string spelt_number(const Expression& number) {
    const ir::Type type = number.type.scalar;
    if (number.kind != Expression::Kind::number) return "not a number";
    if (is_real(type)) return concat(ir::real_value(type, number.number));
    return is_signed(type) ? concat(static_cast<std::int64_t>(number.number)) : concat(number.number);
}

/// Each is expected as its type and its value.
void expect_constants(std::initializer_list<Checked> cases) {
    for (const Checked& each : cases) {
        const auto unit = unit_of(kernel_with(each.text));
        const Expression& value = last_expression(*unit);
        EXPECT_EQ(concat(to_string(value.type), ' ', spelt_number(value)), each.expected) << each.text;
    }
}

void list_numbers(const Expression& value, std::size_t start, std::vector<std::string>& into) {
    if (value.kind != Expression::Kind::aggregate) into.push_back(concat(start, ':', spelt_number(value)));
    for (std::size_t at = 0; at < value.positions.size(); ++at)
        list_numbers(value.operands[at], start + value.positions[at], into);
}

std::string times(std::size_t count, std::string_view text) {
    std::string all;
    for (std::size_t at = 0; at < count; ++at) all += text;
    return all;
}

/// Each link has its own number for `$`, and that of the link before for `@`.
std::string chain_of(std::size_t count, std::string_view link) {
    std::string all;
    for (std::size_t at = 1; at <= count; ++at) {
        for (const char c : link) all += c == '$' ? concat(at) : c == '@' ? concat(at - 1) : concat(c);
    }
    return all;
}

TEST(ClcChecker, GivesLiteralsTheirTypesByTheRulesOfC) {
    expect_constants({
        {"2147483647", "int 2147483647"},
        {"2147483648", "long 2147483648"},
        {"0x80000000", "uint 2147483648"},
        {"0x100000000", "long 4294967296"},
        {"0xFFFFFFFFFFFFFFFF", "ulong 18446744073709551615"},
        {"4294967296u", "ulong 4294967296"},
        {"017", "int 15"},
        {"0xE", "int 14"},
        {"1lu", "ulong 1"},
        {"1LL", "long 1"},
        {"'\\xff'", "int -1"},
        {"true", "bool 1"},
        {"09.5", "double 9.5"},
        {".5e+1F", "float 5"},
        {"0x1.8p-1f", "float 0.75"},
        {"0x.1p4", "double 1"},
        {"4.9e-324", "double 5e-324"},
        {"1e39f", "float inf"},
        // By way of a double it would be a tie, and round down.
        {"1.00000005960464477539062501f", "float 1.0000001192092896"},
    });
    EXPECT_EQ(to_string(last_expression(*unit_of(kernel_with("0.1"), "-cl-single-precision-constant")).type),
              "float");
}

TEST(ClcChecker, FoldsConstants) {
    expect_constants({
        {"2 + 3 * 4 - 10 / 5 << 1 | 1", "int 25"},
        {"-7 / 2 * 10 + -7 % 2", "int -31"},
        {"LONG_MIN / -1", "long -9223372036854775808"},
        {"-1 < 1u", "int 0"},
        {"-1L < 1u", "int 1"},
        {"1 << 33", "int 2"},
        {"-8 >> 1L", "int -4"},
        {"~(uchar)1", "int -2"},
        {"(char)200", "char -56"},
        {"(bool)0.5", "bool 1"},
        {"(int)-2.9f", "int -2"},
        {"NAN != NAN", "int 1"},
        {"as_uint(-0.0f)", "uint 2147483648"},
        {"as_float(-1082130432)", "float -1"},
        {"0 && i", "int 0"},
        {"2 || i", "int 1"},
        {"0 ? 1 : 0 ? 2 : 3.5f", "float 3.5"},
        {"1 / 0", "int not a number"},
        {"const int two = 2; int a[two * 3]; sizeof a", "uint 24"},
        {"enum { A = -2, B, C = B + 5, D }; D", "int 5"},
        {"enum { ALL = 0xFFFFFFFF }; ALL", "uint 4294967295"},
        {"vec_step(f3) * 100 + vec_step(int16)", "int 416"},
        {"sizeof(\"ab\" \"c\") + sizeof __func__", "uint 6"},
        {"(size_t)&((S*)0)->b[2]", "uint 12"},
    });
}

TEST(ClcChecker, GivesExpressionsTheirTypes) {
    for (const Checked& each : std::initializer_list<Checked>{
             {"c + uc", "int"},
             {"i + u", "uint"},
             {"u + n", "long"},
             {"n * f", "float"},
             {"f * 2.0", "double"},
             {"c << n", "int"},
             {"c += 1.5f", "char"},
             {"-c4", "char4"},
             {"c4 << 1", "char4"},
             {"i4 >> u4", "int4"},
             {"u4 + 1", "uint4"},
             {"2 * f4", "float4"},
             {"d2 < 1", "long2"},
             {"!f3", "int3"},
             {"c4 && c", "char4"},
             {"i4 ? 1.0f : 2", "float4"},
             {"b ? f4 : 0", "float4"},
             {"b ? 0 : g", "__global float*"},
             {"b ? NULL : l", "__local int*"},
             {"b ? s : make()", "S"},
             {"f3.hi", "float2"},
             {"f16.sA0f.z", "float"},
             {"f16.even.lo = f4", "float4"},
             {"(float4)(1, f3).wz", "float2"},
             {"(f4 + f4)[i]", "const float"},
             {"1[g]", "__global float"},
             {"g - g", "int"},
             {"table", "__constant int*"},
             {"\"text\"", "__constant char*"},
             {"make().b[i]", "float"},
             {"int m[2][3]; m", "int (*)[3]"},
             {"int (*p[2])[3]; &p", "int (* (*)[2])[3]"},
             {"global const volatile unsigned long int* p; p", "__global const volatile ulong*"},
             {"(local int* const[]){l}", "__local int* const*"},
             {"__typeof__(*g)* p; p", "__global float*"},
             {"typedef short V __attribute__((ext_vector_type(8))); (V)(1)", "short8"},
             {"get_global_id(0)", "uint"},
             {"fmax(f4, 0.0f)", "float4"},
         }) {
        EXPECT_EQ(to_string(last_expression(*unit_of(kernel_with(each.text))).type), each.expected)
            << each.text;
    }
}

TEST(ClcChecker, LaysOutRecordsAsC) {
    // The size, the alignment, and the offset of each member.
    for (const Checked& each : std::initializer_list<Checked>{
             {"struct { char a; int b; char c; }", "12 4: 0 4 8"},
             {"struct { char a; float3 b; short c; }", "48 16: 0 16 32"},
             {"struct { bool a; global int* b; long c[2]; }", "24 8: 0 4 8"},
             {"union { char a[5]; short b; }", "6 2: 0 0"},
             {"struct { char a; union { int b; double c; }; char d; }", "24 8: 0 8 16"},
             {"struct __attribute__((packed)) { char a; int b; }", "5 1: 0 1"},
             {"struct { char a; int b; } __attribute__((packed, aligned(4)))", "8 4: 0 1"},
             {"struct { char a; int b __attribute__((packed)); short c; }", "8 2: 0 1 6"},
             {"struct { char a, b __attribute__((__aligned__(8))), c; }", "16 8: 0 8 9"},
             {"struct { char a; enum __attribute__((packed)) { A = 300 } b; half c[3]; }", "10 2: 0 2 4"},
         }) {
        const auto unit = unit_of(concat(each.text, ';'));
        const Record& record = unit->records.front();
        std::string layout = concat(record.size, ' ', record.alignment, ':');
        for (const Record::Member& member : record.members) append(layout, ' ', member.offset);
        EXPECT_EQ(layout, each.expected) << each.text;
    }
}

TEST(ClcChecker, KnowsThatWhatIsInAPackedRecordIsNotAligned) {
    const auto unit =
        unit_of(kernel_with("struct __attribute__((packed)) { char c; S s[2]; } p; p.s[i].b[i]"));
    EXPECT_EQ(alignment_of(last_expression(*unit).type), 1U);
}

TEST(ClcChecker, PlacesInitialValues) {
    // The size, and then each number after its position.
    for (const Checked& each : std::initializer_list<Checked>{
             {"int x[] = {1, 2, 3,}", "12 0:1 4:2 8:3"},
             {"char x[][2] = {1, 2, {3}, 4}", "6 0:1 1:2 2:3 4:4"},
             {"char x[] = {[4] = 1, 2, [0] = 3}", "6 4:1 5:2 0:3"},
             {"char x[2] = {1, 2, 3}", "2 0:1 1:2"},
             {"char x[] = \"ab\"", "3 0:97 1:98"},
             {"uchar x[2] = {\"\\xff\" \"b\"}", "2 0:255 1:98"},
             {"char x[][3] = {\"a\", \"b\"}", "6 0:97 3:98"},
             {"S x[] = {[1].b[1] = 2, 3, 4}", "48 24:2 28:3 32:4"},
             {"S x = {.b = {1}, .a = 2.5}", "16 4:1 0:2"},
             {"struct { union { char a; int b; }; char c; } x[] = {1, 2, {.b = 3, 4}}",
              "16 0:1 4:2 8:3 12:4"},
             {"S x = {}", "16"},
             {"float x = {3}", "4 0:3"},
         }) {
        const auto unit = unit_of(kernel_with(each.text));
        const Variable& variable = *unit->kernels[0]->body.value().statements.back().variable;
        std::vector<std::string> words = {concat(size_of(variable.type))};
        list_numbers(variable.initial.value(), 0, words);
        EXPECT_EQ(join(words, " "), each.expected) << each.text;
    }
}

TEST(ClcChecker, AcceptsWhatOtherCompilersDo) {
    for (
        const char* text : {
            "typedef unsigned int uint; typedef uint A; typedef uint A; void f(A A) { A = 1; }",
            "struct N; int f(struct N*); struct N { struct N* next; }; int f(struct N* n) { return !n->next; "
            "}",
            "static int f(); int f(void) { return 1; }; inline int g() { int f(); return f(); }",
            "float dot(float a) { float length = a; return length; } float f() { return (dot)(1); }",
            "extern constant int t[]; int f() { return t[0]; } constant int t[] = {1}; constant int* "
            "constant p = t;",
            "constant float4 v[] = {(float4)(NAN), {1, 2, 3, INFINITY}}; constant char* constant s = \"a\";",
            "void f(const global float* p, global int* q) { q = p; q = (global void*)q + 1; if (p == q) "
            "return; }",
            "void f(int a[static 2][3], int (*b)[3]) { b = a; return f(0, NULL); }",
            "void f(int i) { switch (i) { case 1: case 2: { default: break; } } goto end; end:; }",
            "void f() { __attribute__((opencl_unroll_hint(2))) for (int i = 0, j = 1;; i++, j--) continue; }",
            "void f(global half* p) { vstore_half(vload_half(0, &p[1]) + sizeof *p, 0, p + 2); }",
            "kernel void k(local int* l, global int* g) { event_t e = 0; e = async_work_group_copy(l, g, 1, "
            "e); }",
            "__attribute__((noinline, unknown(1, (2)))) int f() { _Static_assert(sizeof(long) == 8, \"\"); }",
        }) {
        EXPECT_NO_THROW(unit_of(text)) << text;
    }
}

TEST(ClcChecker, ChoosesAmongOverloads) {
    const std::string overloads = R"(
        #define OVERLOAD __attribute__((overloadable))
        char OVERLOAD pick(int x) { return 0; }
        short OVERLOAD pick(double x) { return 0; }
        long OVERLOAD pick(float4 x) { return 0; }
        uchar OVERLOAD sqrt(global float* x) { return 0; }
    )";
    for (const Checked& each : std::initializer_list<Checked>{{"pick(c)", "char"},
                                                              {"pick(f)", "short"},
                                                              {"pick(f4)", "long"},
                                                              {"sqrt(g)", "uchar"},
                                                              {"sqrt(f)", "float"}}) {
        EXPECT_EQ(to_string(last_expression(*unit_of(overloads + kernel_with(each.text))).type),
                  each.expected);
    }
    EXPECT_ERROR(compile_failed, "more than one overload of 'pick' takes (long)",
                 unit_of(overloads + kernel_with("pick(n)")));
    EXPECT_ERROR(compile_failed, "no overload of 'pick' takes (S)",
                 unit_of(overloads + kernel_with("pick(s)")));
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

TEST(ClcChecker, DescribesKernels) {
    const auto unit = unit_of(R"(
        typedef float real;
        struct P { int a; };
        kernel void inner() { local int a[10]; }
        __attribute__((reqd_work_group_size(8, 2 * 2, 1))) kernel __attribute__((vec_type_hint(float4)))
        void outer(global const unsigned int* restrict a, local real b[], struct P c, unsigned char d) {
            local float4 tile[2][3];
            inner();
            inner();
        })");
    ASSERT_EQ(unit->kernels.size(), 2U);
    const Function& outer = *unit->kernels[1];
    std::vector<std::string> parameters;
    for (const Function::Parameter& each : outer.parameters)
        parameters.push_back(concat(each.type_name, ' ', each.variable->name));
    EXPECT_EQ(join(parameters), "uint* a, real* b, struct P c, uchar d");
    EXPECT_TRUE(outer.parameters[0].variable->type.is_restrict);
    EXPECT_EQ(outer.attributes, "reqd_work_group_size(8,4,1) vec_type_hint(float4)");
    EXPECT_EQ(join(outer.required_group.value()), "8, 4, 1");
    EXPECT_EQ(unit->kernels[0]->local_bytes, 40U);
    EXPECT_EQ(outer.local_bytes, 136U);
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

TEST(ClcChecker, LinksSources) {
    const char* const user =
        "struct P { int a; }; int get(struct P); extern constant int t[]; static void own() {} inline void "
        "both() {}"
        "kernel void k() { get((struct P){t[0]}); }";
    const auto unit =
        linked({user,
                "struct P { int a; }; int get(struct P p) { return p.a; } constant int t[] = {1};"
                "static void own() {} inline void both() {}"});
    EXPECT_TRUE(last_expression(*unit).function->body);
    EXPECT_EQ(linked({user}, Linking::partial)->kernels.size(), 1U);
    EXPECT_ERROR(compile_failed, "'get' is declared, but never defined", linked({user}));
    EXPECT_ERROR(compile_failed, "'t' is declared, but never defined",
                 linked({"extern constant int t; int f() { return t; }", "static constant int t = 1;"}));
    EXPECT_ERROR(compile_failed, "declared before",
                 linked({user, "struct P { float a; }; int get(struct P p);"}));
    EXPECT_ERROR(compile_failed, "'f' is already defined", linked({"void f() {}", "void f() {}"}));
}

TEST(ClcChecker, TakesLongChains) {
    for (const std::string& text : {
             "i = i" + times(1000, " + i"),
             "i = " + times(1000, "b ? i : ") + "0",
             times(1000, "if (b) i++; else ") + "i--",
             "i = " + times(240, "(") + "i" + times(240, ")"),
             "switch (i) {" + chain_of(2000, "case $:") + "; }",
         }) {
        EXPECT_NO_THROW(unit_of(kernel_with(text))) << text.substr(0, 30);
    }
}

TEST(ClcChecker, RefusesWhatIsPastALimit) {
    constexpr std::size_t many = limits::chain + 2;
    for (const std::string& text : {
             kernel_with(times(many, "(")),
             kernel_with(times(many, "{")),
             kernel_with(times(many, "- ")),
             kernel_with(times(many, "(int)")),
             kernel_with(times(many, "sizeof ")),
             kernel_with(times(many, "i = ")),
             kernel_with(times(many, "g[")),
             kernel_with(times(many, "abs(")),
             kernel_with(times(many, "(int){")),
             kernel_with(times(many, "if (b) {")),
             kernel_with(times(many, "while (b) ")),
             kernel_with("i" + times(many, " + i")),
             kernel_with("i" + times(many, ", i")),
             kernel_with("f4" + times(many, ".wzyx")),
             kernel_with(times(many, "if (b); else ")),
             kernel_with("int x = " + times(many, "{")),
             "int " + times(many, "*"),
             "int " + times(many, "("),
             "void f(" + times(many, "int("),
             times(many, "struct {"),
             times(many, "__typeof__("),
             "int a" + times(limits::array_dimensions + 1, "[1]"),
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
