// What lower() makes of a kernel, and where it stops. tests/clc/language_test.cpp runs such code.
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/counters.hpp"
#include "compiler/clc/front_end.hpp"
#include "compiler/compile.hpp"
#include "compiler/ir/dump.hpp"
#include "compiler/ir/validate.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

using ir::Op;

/// The source's last kernel, which must be valid.
struct LoweredKernel {
    explicit LoweredKernel(std::string text)
        : unit(build(std::vector{SourceFile{.text = std::move(text)}})),
          entry(lower(*unit, *unit->kernels.back(), libraries_for(es30).choose(false))) {
        validate(entry.code);
    }

    ir::Values all(Op op) const {
        ir::Values found;
        walk(entry.code.body, [&](const ir::Instruction& each) {
            if (each.op == op) found.push_back(&each);
        });
        return found;
    }

    std::size_t count(Op op) const { return all(op).size(); }

    /// Each access, such as "out:4".
    std::string accesses(Op op) const {
        std::vector<std::string> found;
        for (const ir::Value each : all(op))
            found.push_back(
                concat(entry.objects[Access::of(*each).object].name, ':', Access::of(*each).bytes));
        return join(found, " ");
    }

    std::vector<std::string> faults() const {
        std::vector<std::string> found;
        for (const ir::Value check : all(Op::check))
            found.push_back(entry.faults.at(fault_of(*check).parameter));
        return found;
    }

    std::unique_ptr<const Unit> unit;
    Entry entry;
};

/// A kernel whose second line is `statements`.
LoweredKernel lowered(std::string_view statements, std::string_view before = "") {
    return LoweredKernel(concat(before, " kernel void k(global float* out, global float* in, int n) { ",
                                "int i = get_global_id(0);\n", statements, "\n}"));
}

TEST(ClcLowering, APlainKernelIsOneBranchAroundItsAccesses) {
    const LoweredKernel kernel = lowered("if (i >= n) return;\nout[i] = 2 *\nin[i];");
    EXPECT_EQ(kernel.accesses(Op::memory_load), "in:4");
    EXPECT_EQ(kernel.accesses(Op::memory_store), "out:4");
    EXPECT_EQ(kernel.count(Op::load) + kernel.count(Op::store) + kernel.count(Op::select), 0U);
    ASSERT_EQ(kernel.count(Op::branch), 1U);
    EXPECT_TRUE(is_comparison(kernel.all(Op::branch)[0]->operands[0]->op));
    EXPECT_EQ(kernel.unit->source.line_number(kernel.all(Op::memory_store)[0]->offset), 3U);
    EXPECT_EQ(kernel.unit->source.line_number(kernel.all(Op::memory_load)[0]->offset), 4U);
}

TEST(ClcLowering, APackedRecordTakesWordsWhereItsPlaceAllows) {
    const auto stores = [](std::string_view members) {
        return lowered("local P p[8]; p[i].x = n; out[i] = p[n].x;",
                       concat("typedef struct __attribute__((packed)) { ", members, " } P;"))
            .accesses(Op::memory_store);
    };
    EXPECT_EQ(stores("int x, y;"), "p:4 out:4");
    EXPECT_EQ(stores("short a; int x; short b;"), "p:2 p:2 out:4");
    EXPECT_EQ(stores("int x; char c;"), "p:1 p:1 p:1 p:1 out:4");
}

TEST(ClcLowering, ValuesComeAfterTheObjects) {
    const LoweredKernel kernel(R"(
        kernel void k(char c, global int* out, float3 v, local int* given, int last) {
            local short tile[3][5];
            tile[1][c] = 1;
            *out = last;
        })");
    ASSERT_EQ(kernel.entry.objects.size(), 3U);
    EXPECT_EQ(kernel.entry.objects[1].space, Space::local);
    EXPECT_EQ(kernel.entry.objects[2].bytes, 30U);
    EXPECT_EQ(kernel.entry.objects[2].element_bytes, 2U);
    EXPECT_EQ(kernel.entry.code.parameters.size(), kernel.entry.first_value_argument() + 6);
    EXPECT_EQ(kernel.all(Op::memory_store)[1]->operands[2]->number, kernel.entry.first_value_argument() + 5);
}

TEST(ClcLowering, PrivateMemoryWithKnownOffsetsBecomesPlainValues) {
    constexpr std::string_view helpers = R"(
        void twice(float* x) { *x *= 2; }
        typedef struct { global float* data; int step; } Row;
        Row row_of(global float* data) { Row row = {data, 3}; return row; }
        float at(const Row* row, int i) { return row->data[i * row->step]; }
        typedef struct { float* total; } Sink;
        void add(Sink sink, float x) { *sink.total += x; })";
    for (const char* statements : {
             "float t[4]; for (int k = 0; k < 4; ++k) t[k] = in[i + k]; out[i] = t[0] * t[3] + t[1] * t[2];",
             "float x = in[i]; twice(&x); twice(&x); out[i] = x;",
             "Row row = row_of(in); out[i] = at(&row, i);",
             "float x = 1; Sink sink = {&x}; add(sink, in[i]); out[i] = x;",
             "union { float f; uint u; } x = {in[i]}; x.u &= 0x7fffffff; out[i] = x.f;",
             "do { out[i] = in[i]; } while (0);",
         }) {
        const LoweredKernel kernel = lowered(statements, helpers);
        for (const Op op : {Op::load, Op::store, Op::branch, Op::loop, Op::turn, Op::check, Op::native})
            EXPECT_EQ(kernel.count(op), 0U) << statements << '\n' << dump(kernel.entry.code);
        EXPECT_LE(kernel.count(Op::bitcast), kernel.count(Op::memory_load) + 1) << statements;
        EXPECT_EQ(kernel.entry.private_bytes, 0U);
    }
}

TEST(ClcLowering, LoopsHaveCountersAndTurns) {
    const LoweredKernel kernel = lowered(R"(
        float t[100];
        for (int k = 0; k < 100; ++k) { if (k == n) continue; t[k] = *in++; }
        for (uint k = 99; k > 0; --k) out[k] = t[k];)");
    ASSERT_EQ(kernel.count(Op::loop), 2U);
    for (const ir::Value loop : kernel.all(Op::loop)) EXPECT_TRUE(counter_of(*loop));
    EXPECT_EQ(kernel.count(Op::turn), 2U);
    EXPECT_EQ(kernel.count(Op::check), 0U) << dump(kernel.entry.code);
    EXPECT_EQ(kernel.accesses(Op::memory_load), "in:4");
    EXPECT_EQ(kernel.entry.private_bytes, 400U);
}

TEST(ClcLowering, ALoopWithABarrierStaysRolled) {
    EXPECT_EQ(lowered("for (int k = 0; k < 3; ++k) barrier(CLK_LOCAL_MEM_FENCE);").count(Op::barrier), 1U);
    EXPECT_EQ(lowered("for (int k = 0; k < 3; ++k) out[k] = 0;").count(Op::memory_store), 3U);
}

TEST(ClcLowering, OnlyAnUnusedPlainLoadIsDropped) {
    const LoweredKernel kernel = lowered(R"(
        float unused = in[i + 1], t[2] = {in[i + 2]}, outside = t[n];
        *(volatile global float*)out;
        atomic_inc((global int*)out);
        out[0] = in[i];
        out[0] = in[i];)");
    EXPECT_EQ(kernel.accesses(Op::memory_load), "out:4 in:4 in:4");
    EXPECT_EQ(kernel.accesses(Op::memory_store), "out:4 out:4");
    EXPECT_EQ(kernel.accesses(Op::atomic), "out:4");
    EXPECT_EQ(kernel.count(Op::check), 0U);
}

TEST(ClcLowering, SoIsOneThatOnlyFillsAnElementThatIsNeverRead) {
    const auto copied = [](std::string_view space, std::string_view use) {
        return lowered(concat(space, " float t[8]; for (int k = 0; k < 8; ++k) t[k] = in[k];", use, ';'));
    };
    for (const char* space : {"private", "local"}) {
        EXPECT_EQ(copied(space, "*out = t[2] + t[3]").accesses(Op::memory_load).rfind("in:4"), 5U) << space;
        EXPECT_EQ(copied(space, "*out = t[n]").accesses(Op::memory_load).rfind("in:4"), 35U) << space;
    }
    EXPECT_EQ(copied("local", "*out = t[i & 1]").accesses(Op::memory_load), "in:4 in:4 t:4");
    EXPECT_EQ(copied("local", "*out = ((local char*)t)[3]").accesses(Op::memory_load), "in:4 t:1");
    EXPECT_EQ(copied("local", "atomic_xchg(t + 7, 0.0f)").accesses(Op::memory_load), "in:4");
    EXPECT_EQ(lowered("char t[4] = {0}; t[0] = in[0]; t[1] = in[1]; *out = t[1];").count(Op::memory_load),
              1U);
    // Each store stays, as it may be a fault.
    EXPECT_EQ(copied("local", "t[n] = in[9]").count(Op::memory_store), 9U);
    EXPECT_EQ(copied("private", "t[n] = in[9]").faults().size(), 1U);
}

TEST(ClcLowering, AnAccessIsAsWideAsItsAlignmentAllows) {
    constexpr std::string_view packed = "typedef struct __attribute__((packed)) { char c; short s[1]; } P;";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"((global P*)out)[i].s[0] = n;", "out:1 out:1"},
        {"((global uchar4*)out)[i] = (uchar)n;", "out:4"},
        {"((global uchar3*)out)[i] = (uchar)n;", "out:2 out:1"},
        {"((global short4*)out)[i].wx = (short)n;", "out:2 out:2"},
        {"((global float3*)out)[i] = n;", "out:4 out:4 out:4"},
        {"((global long*)out)[i] = n;", "out:4 out:4"},
    };
    for (const auto& [statement, stores] : cases)
        EXPECT_EQ(lowered(statement, packed).accesses(Op::memory_store), stores) << statement;
}

TEST(ClcLowering, APointerBranchesOverTheObjectsThatReachIt) {
    const auto stores = [](std::string_view statements) {
        return LoweredKernel(concat("kernel void k(global int* a, global int* b, global int* c, int n) {",
                                    statements, '}'))
            .accesses(Op::memory_store);
    };
    EXPECT_EQ(stores("*(n ? a : c) = 1;"), "a:4 c:4");
    EXPECT_EQ(stores("while (n--) { *b++ = 1; }"), "b:4");
    EXPECT_EQ(stores("while (n--) { *a = *c; global int* t = a; a = b; b = t; }"), "a:4 b:4");
    EXPECT_EQ(stores("global int* all[] = {b, c}; *all[n] = 1;"), "b:4 c:4");
    EXPECT_EQ(stores("*(global int*)((size_t)b + 4) = 1;"), "b:4");
    EXPECT_EQ(stores("if ((size_t)a % 8) *(global int*)(((ulong)b << n) + *c) = 1;"), "b:4");
    EXPECT_EQ(stores("*(global int*)((size_t)a ^ n * ((size_t)a ^ (size_t)c)) = 1;"), "a:4 c:4");
    EXPECT_EQ(stores("*c = (size_t)a; *(global int*)c[n] = (size_t)b < 9;"), "c:4 a:4");
}

TEST(ClcLowering, ChecksSayWhatIsWrong) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
        {"int a[4] = {i}; a[n] = 1; *out = a[0];", {"writes outside the private array 'a'"}},
        {"float x = i; *out = (&x)[1];", {"reads outside the private variable 'x'"}},
        {"int a[4] = {i}; *out = a[0x40000000];", {"reads outside the private array 'a'"}},
        {"int a[4] = {i}; *out = a[1L << 32];", {"reads outside the private array 'a'"}},
        {"int a[4] = {i}; *out = a[n & 3];", {}},
        {"int a[4] = {i}; *out = *(int*)((char*)a + (n & 7));",
         {"reads the private array 'a' at an address that is not a multiple of 4"}},
        {"constant int t[] = {1, 2}; *out = t[n];", {"reads outside the constant array 't'"}},
        {"*(n ? out : 0) = 1;", {"writes through a null pointer, or one that points to no object"}},
    };
    for (const auto& [statements, faults] : cases)
        EXPECT_EQ(lowered(statements).faults(), faults) << statements;
}

TEST(ClcLowering, AStepThatWrapsIsNotSound) {
    const auto is_sound = [](std::string_view index) {
        const LoweredKernel kernel = lowered(concat("out[", index, "] = 0;"));
        const ir::Value flag = kernel.all(Op::memory_store).at(0)->operands[1];
        return flag->is_constant() ? flag->is(1) ? "always" : "never" : "sometimes";
    };
    EXPECT_STREQ(is_sound("get_local_id(0) * get_local_size(1)"), "always");
    EXPECT_STREQ(is_sound("(long)(n >> 4)"), "always");
    EXPECT_STREQ(is_sound("i"), "sometimes");
    EXPECT_STREQ(is_sound("0x40000000"), "never");
    EXPECT_STREQ(is_sound("0x100000000"), "never");
}

TEST(ClcLowering, PrintfTakesAnyStringThatIsKnown) {
    constexpr std::string_view strings = R"(
        constant char text[] = "abc%s", unended[2] = "ab";
        constant char *constant whole = text, *constant tail = whole + 1;)";
    const LoweredKernel kernel = lowered("printf(tail, &text[2]);", strings);
    EXPECT_EQ(printed(kernel.entry.formats.at(0), {}), "bcc%s");
    EXPECT_ERROR(compile_failed, "argument 1 of 'printf' must be a string",
                 lowered("printf(unended);", strings));
    EXPECT_ERROR(compile_failed, "argument 2 of 'printf' must be a string",
                 lowered("printf(text, text + n);", strings));
}

TEST(ClcLowering, LargeCopiesAndZerosAreLoops) {
    const LoweredKernel kernel = lowered(R"(
        Big big = {{[500] = n}};
        big.words[n] = i;
        *(global Big*)out = big;)",
                                         "typedef struct { int words[1001]; } Big;");
    EXPECT_EQ(kernel.count(Op::loop), 2U);
    EXPECT_EQ(kernel.count(Op::turn), 2U);
    EXPECT_EQ(kernel.count(Op::memory_store), 5U);
    EXPECT_EQ(kernel.faults().size(), 1U);
}

TEST(ClcLowering, AValueThatIsReadUnderAGuardStaysValid) {
    const LoweredKernel kernel =
        lowered(repeated("if (in[i++] > atomic_inc((global int*)out)) return;", 30) + "*out = 1;");
    EXPECT_EQ(kernel.count(Op::atomic), 30U);
    EXPECT_EQ(kernel.count(Op::memory_load), 30U);
}

/// Functions f0 to f`count`, each of which is `around` with a call of the one before for every '@'.
std::string chain_of_calls(std::size_t count, std::string_view around) {
    std::string text = "int f0(int x) { return x; }";
    for (std::size_t at = 1; at <= count; ++at) {
        append(text, "int f", at, "(int x) {");
        for (const char letter : around) text += letter == '@' ? concat('f', at - 1, "(x)") : concat(letter);
        text += '}';
    }
    return text;
}

TEST(ClcLowering, TakesTheLongestChainsOfTheSource) {
    EXPECT_EQ(lowered(concat("*out = n", repeated(" ^ i", 1000), ';')).count(Op::memory_store), 1U);
    EXPECT_EQ(lowered(repeated("if (n == i++) *out = 1; else ", 1000) + ';').count(Op::memory_store), 1000U);
    EXPECT_EQ(
        lowered("*out = f150(n);", chain_of_calls(150, "if (x) return @; return 1;")).count(Op::memory_store),
        1U);
}

TEST(ClcLowering, TakesTheLargestTableOfBytes) {
    const LoweredKernel kernel =
        lowered("*out = t[n];", concat("constant char t[65536] = {", repeated("1,2,", 32768), "};"));
    EXPECT_EQ(kernel.all(Op::load).at(0)->variable->table, std::vector<std::uint64_t>(16384, 0x02010201));
}

TEST(ClcLowering, RefusesWhatIsPastALimit) {
    EXPECT_ERROR(limit_exceeded, "too many operations",
                 lowered("*out = f60(n);", chain_of_calls(60, "return @ + @;")));
    EXPECT_ERROR(
        limit_exceeded, "operators and calls nest too deeply; the limit is 1536",
        lowered("*out = f100(n);", chain_of_calls(100, concat("return @", repeated("+x", 100), ';'))));
    EXPECT_ERROR(limit_exceeded, "statements and blocks nest too deeply; the limit is 640",
                 lowered("*out = f100(n);",
                         chain_of_calls(100, concat(repeated("switch (x) default:", 50), "return @;"))));
    EXPECT_ERROR(limit_exceeded, "loops nest too deeply; the limit is 16",
                 lowered(repeated("while (n--)", 17) + ';'));
    EXPECT_ERROR(
        limit_exceeded,
        "kernel:2:18: error: with the private array 'b', the kernel needs 16388 bytes of private memory",
        lowered("int a[4000]; int b[97]; *out = a[n] + b[n];"));
    EXPECT_ERROR(limit_exceeded, "bytes of private memory; the limit is 16384",
                 lowered(repeated("{ int a[64]; a[n] = i; *out = a[i]; }", 65)));
    EXPECT_EQ(lowered(repeated("*out = f(n);", 50), "int f(int x) { int a[4096]; a[x] = x; return a[1]; }")
                  .entry.private_bytes,
              16384U);
}

}  // namespace
}  // namespace fragpu::compiler::clc
