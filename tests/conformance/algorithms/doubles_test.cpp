// Each algorithm on doubles, which a driver may lack. Emulated ones compile slowly, so the cases are few.
#include <numeric>

#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

constexpr double unit = 1 + 0x1p-30;  // No float holds it.

Doubles units(Doubles counts) {
    for (double& count : counts) count *= unit;
    return counts;
}

TEST(Doubles, AreCountedUp) { EXPECT_EQ(iota<double>(gpu(), 5).read(), (Doubles{0, 1, 2, 3, 4})); }

TEST(Doubles, HaveDotProductsAndSumsAlongAnAxis) {
    const auto x = upload_over_garbage(units({1, 2, 3, 4, 5, 6}), {2, 3});
    EXPECT_EQ(dot(x, gpu().alloc(Doubles{1, 1, 1, 2, 2, -2}, {2, 3})), 12 * unit);
    EXPECT_EQ(sum(x, 0).read(), units({5, 7, 9}));
    EXPECT_EQ(sum(x, 1).read(), units({6, 15}));
}

TEST(Doubles, AreSummedPairwise) {
    Doubles values(4096, 0x1p-60);
    values[0] = 1;
    // One at a time, every small term would be lost. In a tree, only those in the first 256 places are.
    EXPECT_EQ(sum(gpu().alloc(values)), 1 + (4096 - 256) * 0x1p-60);
}

TEST(Doubles, AreScanned) {
    const Doubles values = summable<double>(2049);
    Doubles expected(values.size());
    std::partial_sum(values.begin(), values.end(), expected.begin());
    expect_numbers("inclusive_scan", inclusive_scan(upload_over_garbage(values)).read(), expected);
}

TEST(Doubles, AreScatteredAndAdded) {
    const auto indices = gpu().alloc({2, 0, 2, 2, 2, 2, 0});
    EXPECT_EQ(scatter_add(gpu().alloc(units({1, 2, 3, 4, 5, 6, 7})), indices, 4).read(),
              units({9, 0, 19, 0}));
}

TEST(Doubles, AreMultipliedAsMatrices) {
    constexpr std::size_t inner = 4099;
    const auto a = gpu().alloc(Doubles(2 * inner, unit), {2, inner});
    Doubles columns(inner * 3);
    for (std::size_t at = 0; at < columns.size(); ++at) columns[at] = static_cast<double>(at % 3);
    EXPECT_EQ(matmul(a, gpu().alloc(columns, {inner, 3})).read(),
              units({0, inner, 2 * inner, 0, inner, 2 * inner}));
    EXPECT_EQ(matmul(gpu().alloc(units({1, 2, 3, 4, 5, 6}), {2, 3}), gpu().alloc({1.0, -1.0, 2.0})).read(),
              units({5, 11}));
}

TEST(Doubles, AreReducedWithLiteralsAtFullPrecision) {
    EXPECT_EQ(reduce(gpu().alloc({-3.0, 0.05, -1.0}), "max(max(a, b), 0.1)", -9), 0.1);
}

TEST(Doubles, HaveTheMathsOfFloats) {
    const Doubles values = {0.3, -0.7, 1e-4, 1.5, 50, 1e5, infinity, nan};
    const auto x = gpu().alloc(values);
    const auto expect = [&](std::string_view name, const Expression<double>& found,
                            double (*wanted)(double)) {
        Doubles expected(values.size());
        std::ranges::transform(values, expected.begin(), wanted);
        expect_numbers(name, found.read(), expected, 16 * std::numeric_limits<double>::epsilon());
    };
    expect("exp", exp(x), [](double v) { return std::exp(v); });
    if (environment("FRAGPU_TEST_TYPES") != "all") return;
    expect("exp2", exp2(x), [](double v) { return std::exp2(v); });
    expect("log", log(x), [](double v) { return std::log(v); });
    expect("log2", log2(x), [](double v) { return std::log2(v); });
    expect("pow", pow(x, 0.1), [](double v) { return std::pow(v, 0.1); });
    expect("sin", sin(x), [](double v) { return std::sin(v); });
    expect("cos", cos(x), [](double v) { return std::cos(v); });
    expect("tan", tan(x), [](double v) { return std::tan(v); });
    expect("asin", asin(x), [](double v) { return std::asin(v); });
    expect("acos", acos(x), [](double v) { return std::acos(v); });
    expect("atan", atan(x), [](double v) { return std::atan(v); });
    expect("atan2", atan2(x, -2), [](double v) { return std::atan2(v, -2); });
    expect("sinh", sinh(x), [](double v) { return std::sinh(v); });
    expect("cosh", cosh(x), [](double v) { return std::cosh(v); });
    expect("tanh", tanh(x), [](double v) { return std::tanh(v); });
}

}  // namespace
}  // namespace fragpu::algorithm_tests
