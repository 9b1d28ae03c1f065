// The type f64 wherever a type can stand. f64_arithmetic_test.cpp has its functions.
#include <cmath>
#include <limits>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using F64s = std::vector<double>;

TEST(F64, ArraysHaveEveryEdgeMode) {
    const GPUMemory<double> grid = gpu().alloc(counting(15, 0.1), {3, 5});
    const F64s values = grid.read();
    std::array results = {gpu().zeros<double>({3, 5}), gpu().zeros<double>({3, 5}),
                          gpu().zeros<double>({3, 5})};
    gpu()
        .program("f64 z[][], wrap f64 w[][], clamp f64 c[][]", R"(
        void gpu(int row, int col, out f64 zeroed, out f64 wrapped, out f64 clamped) {
            zeroed = z(row + 1, col - 1);
            wrapped = w(row + 1, col - 1);
            clamped = c(row + 1, col - 1);
        })")
        .exec_into({results[0], results[1], results[2]}, {{"z", grid}, {"w", grid}, {"c", grid}});
    std::array<F64s, 3> right;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t col = 0; col < 5; ++col) {
            right[0].push_back(row < 2 && col > 0 ? values[(row + 1) * 5 + col - 1] : 0);
            right[1].push_back(values[(row + 1) % 3 * 5 + (col + 4) % 5]);
            right[2].push_back(values[(row < 2 ? row + 1 : row) * 5 + (col > 0 ? col - 1 : col)]);
        }
    }
    for (std::size_t at = 0; at < 3; ++at) EXPECT_TRUE(same_bits(results[at].read(), right[at])) << at;
}

TEST(F64, ScalarsAndConstantsKeepEveryBit) {
    const GPUProgram program =
        gpu().program("f64 step, const f64 k",
                      "const f64 own = k; f64 gpu(int i) { return f64_select(i == 0, step, own); }");
    for (const double value : {0.1, -0.0, 0x1p-1074, -std::numeric_limits<double>::infinity()}) {
        EXPECT_TRUE(
            same_bits(program.exec<double>(2, {{"step", value}, {"k", -value}}).read(), {value, -value}));
    }
    EXPECT_ERROR(type_mismatch, "'f64 step'", program.exec<double>(2, {{"step", {1.0, 2.0}}, {"k", 1}}));
    EXPECT_ERROR(type_mismatch, "needs an array of double", program.exec<float>(2, {{"step", 1}, {"k", 1}}));
}

TEST(F64, LiteralsAreExactAndConstant) {
    const F64s right = {0.1,          -1e-310,           1.7976931348623157e308, -0.0, 0.1F,  -7,
                        4294967295.0, 3.141592653589793, -2147483648.0,          0,    1e-60, 1e39};
    EXPECT_TRUE(same_bits(run<double>("", R"(
        #define TINY (-1e-310lf)
        const f64 tenth = to_f64(0.1lf);
        f64 gpu(int i) {
            f64 all[12];
            all[0] = tenth; all[1] = to_f64(TINY); all[2] = to_f64(1.7976931348623157e308LF);
            all[3] = to_f64(-0.0); all[4] = to_f64(0.1f); all[5] = to_f64(-7); all[6] = to_f64(0xFFFFFFFFu);
            all[7] = to_f64(3.141592653589793); all[8] = to_f64(-2147483648); all[9] = to_f64(-0);
            all[10] = to_f64(1e-60); all[11] = to_f64(1e39);
            return all[i % 12];
        })",
                                      right.size()),
                          right));
}

TEST(F64, ACompilerThatFoldsConstantsGetsTheSameBits) {
    EXPECT_TRUE(same_bits(run<double>("", R"(
        f64 gpu(int i) {
            return f64_sqrt(f64_div(f64_mul(to_f64(0.7lf), to_f64(1e300lf)), f64_sub(to_f64(3), to_f64(0.1lf))));
        })",
                                      1),
                          {std::sqrt(0.7 * 1e300 / (3 - 0.1))}));
}

TEST(F64, MixesWithStructsLoopsAndOtherResultsAtAnyPrecision) {
    const F64s values = counting(7, 0.1);
    GPUMemory<double> sums = gpu().zeros<double>(values.size());
    GPUMemory<std::int32_t> wholes = gpu().zeros<std::int32_t>(values.size());
    gpu()
        .program("f64 a[]", R"(
        struct Total { f64 sum; int count; };
        void include(inout Total total, f64 term) { total = Total(f64_add(total.sum, term), total.count + 1); }
        void gpu(int i, out f64 sum, out int whole) {
            Total total = Total(to_f64(0), 0);
            while (total.count <= i) include(total, a(total.count));
            sum = total.sum;
            whole = f64_to_int(sum);
        })",
                 {.precision = Precision::low})
        .exec_into({sums, wholes}, {{"a", values}});
    F64s right(values.size());
    std::partial_sum(values.begin(), values.end(), right.begin());
    EXPECT_TRUE(same_bits(sums.read(), right));
    EXPECT_EQ(wholes.read(), (Ints{0, 1, 3, 6, 10, 15, 21}));
}

TEST(F64, ALongChainRoundsAtEachStep) {
    const F64s values = counting(9, 0.1);
    F64s right;
    for (const double x : values) right.push_back((((x + 0.3) / 7 - x) + 1e5) - 1e5);
    EXPECT_TRUE(same_bits(run<double>("f64 x[], f64 big", R"(
        f64 gpu(int i) {
            f64 small = f64_sub(f64_div(f64_add(x(i), to_f64(0.3lf)), to_f64(7)), x(i));
            return f64_sub(f64_add(small, big), big);
        })",
                                      values.size(), {{"x", values}, {"big", 1e5}}),
                          right));
}

TEST(F64, MistakesPointToItsFunctions) {
    EXPECT_ERROR(compile_failed, "use f64_add",
                 gpu().program("f64 a[]", "f64 gpu(int i) { return a(i) + a(i); }"));
    for (const char* statement : {"v[0] = v[0] * v[1];", "v[0] = 1.0;", "v[0] = f64_add(v[1], 1.0);"}) {
        EXPECT_ERROR(compile_failed, "functions such as f64_add",
                     gpu().program("", concat("f64 gpu(int i) { f64 v[2]; ", statement, " return v[0]; }")));
    }
    if (!has_doubles()) {
        EXPECT_ERROR(unsupported, "the type f64",
                     gpu().program("", "float gpu(int i) { double x; return 1.0; }"));
    }
}

GPUProgram program_with_f64s(std::string_view statements, std::string_view globals) {
    return gpu().program("f64 u, float x, f64 a[], f64 distance[]",
                         concat(globals, "\nint gpu(int i) { ", statements, " return 0; }"));
}

TEST(F64, OperatorsAreRefusedWithTheFunctionToUse) {
    EXPECT_ERROR(compile_failed, "kernel:2:23: error: an f64 has no '+'; use f64_add",
                 program_with_f64s("a(i) + a(i);", ""));
    for (const auto& mistake : {std::pair("2.0 * u;", "use f64_mul"),
                                {"f64 y = u, z; z /= x;", "use f64_div"},
                                {"if ((u) == (u)) {}", "use f64_eq"},
                                {"float(u == u);", "use f64_eq"},
                                {"f64_abs(u) != f64_neg(u);", "use f64_ne"},
                                {"-to_f64(1);", "f64_neg"},
                                {"own(i) < x;", "use f64_lt"},
                                {"i > 0 ? u : a(i);", "use f64_select"},
                                {"float(a(i));", "use f64_to_float"}}) {
        EXPECT_ERROR(compile_failed, mistake.second,
                     program_with_f64s(mistake.first, "f64 own(int i) { return u; }"));
    }
}

TEST(F64, BitsAreNeverCompared) {
    for (const auto& mistake :
         {std::pair("f64 y = u; y == y;", "struct P { float y; };"),
          {"{ float y; } f64 y = u; y != y;", ""},
          {"", "bool same(f64 x) { return x == x; }"},
          {"f(u) == f(u);", "f64 f(f64 y) { return y; } float f(float y) { return y; }"},
          {"distance(i) != distance(i);", ""},
          {"C c = C(u); c.re == c.re && i > 0;", "struct C { f64 re; };"},
          {"C(u) == C(u);", "struct C { f64 re; };"},
          {"f64 v[1] = f64[1](u); v == v;", ""},
          {"", "bool f(f64 y, f64 v[1]) { return (y) == (v[0]); }"}}) {
        EXPECT_ERROR(compile_failed, "use f64_eq or f64_ne",
                     program_with_f64s(mistake.first, mistake.second));
    }
}

TEST(F64, OtherComparisonsAndChoicesRunOnce) {
    EXPECT_EQ(run<std::int32_t>("f64 u", R"(
        int next(inout int n) { return ++n; }
        int gpu(int i) {
            int n = 0;
            int chosen = i == next(n) ? next(n) : 7;
            return 100 * int(ivec2(i) != ivec2(n)) + 10 * chosen + n;
        })",
                                3, {{"u", 0}}),
              (Ints{171, 122, 171}));
}

}  // namespace
}  // namespace fragpu
