// What the checker accepts, and the trees that it makes.
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "compiler/clc/checked.hpp"
#include "compiler/ir/evaluate.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

std::unique_ptr<const Unit> linked(std::initializer_list<const char*> texts,
                                   Linking linking = Linking::whole) {
    std::vector<SourceFile> files;
    for (const char* text : texts) files.push_back({.text = text});
    return build(files, linking);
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
    const std::string unreached = "int get(); int f() { return get(); } int g() { return f(); }";
    EXPECT_EQ(unit_of(unreached + "kernel void k() {}")->kernels.size(), 1U);
    EXPECT_ERROR(compile_failed, "'get' is declared", unit_of(unreached + "kernel void k() { g(); }"));
    EXPECT_ERROR(compile_failed, "'t' is declared, but never defined",
                 linked({"extern constant int t; int f() { return t; }", "static constant int t = 1;"}));
    EXPECT_ERROR(compile_failed, "declared before",
                 linked({user, "struct P { float a; }; int get(struct P p);"}));
    EXPECT_ERROR(compile_failed, "'f' is already defined", linked({"void f() {}", "void f() {}"}));
}

}  // namespace
}  // namespace fragpu::compiler::clc
