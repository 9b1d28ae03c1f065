// The types f64 and double wherever a type can stand. f64_arithmetic_test.cpp has the operators.
#include <algorithm>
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

TEST(F64, EachNamedFunctionIsAnOperator) {
    const F64s as = {2.25, -7.5, 1e10, 0.1};
    const F64s bs = {0.1, -7.5, -3, 1e300};
    F64s right;
    for (std::size_t at = 0; at < as.size(); ++at) {
        const double a = as[at];
        const double b = bs[at];
        const int order = int{a == b} + 2 * int{a != b} + 4 * int{a < b} + 8 * int{a <= b} + 16 * int{a > b} +
                          32 * int{a >= b};
        right.insert(right.end(),
                     {a + b, a - b, a * b, a / b, std::sqrt(std::abs(a)), -a, std::min(a, b),
                      static_cast<double>(order), static_cast<float>(a), std::trunc(std::min(a, 0x1p31 - 1)),
                      std::trunc(std::clamp(a, 0.0, 0x1p32 - 1))});
    }
    EXPECT_TRUE(same_bits(run<double>("f64 as[], f64 bs[]", R"(
        f64 gpu(int i) {
            f64 a = as(i / 11), b = bs(i / 11);
            int order = int(f64_eq(a, b)) + 2 * int(f64_ne(a, b)) + 4 * int(f64_lt(a, b)) +
                        8 * int(f64_le(a, b)) + 16 * int(f64_gt(a, b)) + 32 * int(f64_ge(a, b));
            f64 all[] = {f64_add(a, b), f64_sub(a, b), f64_mul(a, b), f64_div(a, b), f64_sqrt(f64_abs(a)),
                         f64_neg(a), f64_select(a < b, a, b), to_f64(order), to_f64(f64_to_float(a)),
                         to_f64(f64_to_int(a)), to_f64(f64_to_uint(a))};
            return all[i % 11];
        })",
                                      right.size(), {{"as", as}, {"bs", bs}}),
                          right));
}

TEST(F64, NamedFunctionsClassify) {
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(run<std::int32_t>("f64 a[]",
                                "int gpu(int i) { return int(f64_isnan(a(i))) + 2 * int(f64_isinf(a(i))); }",
                                3, {{"a", F64s{Limits::max(), Limits::quiet_NaN(), -Limits::infinity()}}}),
              (Ints{0, 1, 2}));
}

TEST(F64, ComparesNumbersNotBitsInsideStructsAndArrays) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_EQ(run<std::int32_t>("f64 a[], f64 b[]", R"(
        struct Box { f64 inside; };
        int gpu(int i) { return int(Box(a(i)) == Box(b(i))) + 2 * int(f64[1](a(i)) != f64[1](b(i))); })",
                                3, {{"a", F64s{0.0, nan, 1}}, {"b", F64s{-0.0, nan, 2}}}),
              (Ints{1, 2, 2}));
}

// The product is 1 - 2^-60, so a fused multiply and add would not give 0.
TEST(F64, MakesEveryDoubleOfItsKernelRoundAtEachStep) {
    EXPECT_TRUE(
        same_bits(run<double>("f64 a, double b", "double gpu(int i) { double c = a; return c * b - 1.0; }", 1,
                              {{"a", 1 + 0x1p-30}, {"b", 1 - 0x1p-30}}),
                  {0.0}));
}

TEST(Doubles, WorkOnEveryDriver) {
    const F64s values = {1, -0x1p40, 0x1p-1000};
    F64s right;
    for (const double x : values) right.push_back(x < 0 ? std::floor(x + 0.25) : x * 0.1);
    EXPECT_TRUE(same_bits(run<double>("double x[], dvec2 v", R"(
        double gpu(int i) {
            dvec2 both = dmat2(2.0) * v + x(i);
            return x(i) < 0 ? floor(both.y) : x(i) * 0.1;
        })",
                                      values.size(), {{"x", values}, {"v", {0.0, 0.125}}}),
                          right));
}

TEST(Doubles, PackAndClassify) {
    EXPECT_EQ(
        run<std::int32_t>("double a[]", R"(
        int gpu(int i) {
            double x = packDouble2x32(unpackDouble2x32(a(i)) ^ uvec2(0u, 0x80000000u));
            return int(isfinite(x)) + 2 * int(isnormal(x)) + 4 * int(signbit(x)) +
                   8 * int(signbit(copysign(x, a(i))));
        })",
                          4, {{"a", F64s{1, -0.0, 0x1p-1074, -std::numeric_limits<double>::infinity()}}}),
        (Ints{7, 9, 5, 8}));
}

}  // namespace
}  // namespace fragpu
