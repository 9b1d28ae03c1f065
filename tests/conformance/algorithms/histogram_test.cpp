#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

struct Binning {
    std::size_t bins;
    double low;
    double high;
};

/// NumPy's edges: linspace in double, then rounded to float for an array of floats.
template <class T>
Doubles numpy_edges(Binning binning) {
    if (binning.low == binning.high) binning = {binning.bins, binning.low - 0.5, binning.high + 0.5};
    const double step = (binning.high - binning.low) / static_cast<double>(binning.bins);
    Doubles edges(binning.bins + 1, binning.high);
    for (std::size_t at = 0; at < binning.bins; ++at) {
        const double offset = static_cast<double>(at) * step;  // Apart from the sum, so that it is not fused.
        edges[at] = offset + binning.low;
    }
    if (std::is_same_v<T, float>) {
        for (double& edge : edges) edge = static_cast<float>(edge);
    }
    return edges;
}

template <class T>
void expect_histogram(const std::vector<T>& values, const Binning& binning) {
    const Doubles edges = numpy_edges<T>(binning);
    Words expected(binning.bins);
    for (const double value : values) {
        if (std::isnan(value) || value < edges.front() || value > edges.back()) continue;
        const double* above = std::upper_bound(edges.data(), edges.data() + binning.bins, value);
        ++expected[static_cast<std::size_t>(above - edges.data()) - 1];
    }
    expect_array(
        label<T>(concat("histogram in ", binning.bins, " bins from ", binning.low, " to ", binning.high),
                 values.size()),
        histogram(upload_over_garbage(values), binning.bins, binning.low, binning.high), binning.bins,
        expected);
}

/// The nearest values of T to each edge, and the ends of T.
template <class T>
std::vector<T> values_around_edges(const Binning& binning) {
    constexpr T lowest = std::numeric_limits<T>::lowest();
    constexpr T highest = std::numeric_limits<T>::max();
    std::vector<T> values = {lowest, highest};
    for (const double edge : numpy_edges<T>(binning)) {
        if constexpr (std::is_integral_v<T>) {
            for (const double near : {edge - 1, edge, edge + 1})
                values.push_back(static_cast<T>(std::clamp<double>(near, lowest, highest)));
        } else {
            const T on = static_cast<T>(edge);
            values.insert(values.end(), {std::nextafter(on, lowest), on, std::nextafter(on, highest)});
        }
    }
    return values;
}

TEST(Histograms, MatchASmallCaseWorkedOut) {
    const auto x =
        gpu().alloc<float>({0, 0.5, 1, 2.5, 3, 3.5, -0.0F, -1, nan, -nan, infinity, -infinity}, {3, 4});
    expect_array<std::uint32_t>("histogram", histogram(x, 3, 0, 3), 3, {3, 1, 2});
}

TEST(Histograms, CountExactlyAtEveryLength) {
    for (const std::size_t size : lengths_of<float>()) {
        const Floats values = whole_numbers<float>(size, -10, 110);
        expect_histogram(values, {7, -1, 100});
        expect_histogram(values, {1000, -1, 100});
    }
}

TEST(Histograms, SplitValuesAtNumPysEdges) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        for (const std::size_t bins : {1U, 3U, 10U, 17U, 64U, 257U, 3001U}) {
            for (const Binning& binning :
                 {Binning{bins, 0.1, 0.7}, Binning{bins, -7.3, 250.1}, Binning{bins, 0, 255}}) {
                expect_histogram(values_around_edges<T>(binning), binning);
            }
        }
    });
}

TEST(Histograms, AnEmptyRangeWidensByAHalf) {
    EXPECT_EQ(histogram(gpu().alloc<float>({4.4F, 4.5, 4.9F, 5, 5, 5.5, 5.6F}), 2, 5, 5).read(),
              (Words{2, 3}));
    EXPECT_EQ(histogram(gpu().alloc({4, 5, 5, 6}), 3, 5, 5).read(), (Words{0, 2, 0}));
}

TEST(Histograms, IntegersNeverPassThroughFloats) {
    for (const std::size_t bins : {7U, 2000U}) {
        for (const Binning& binning :
             {Binning{bins, INT32_MIN, INT32_MAX}, Binning{bins, 0, UINT32_MAX}, Binning{bins, -1e12, 1e12},
              Binning{bins, INT32_MAX - 5, INT32_MAX + 5.0}, Binning{bins, UINT32_MAX - 7, UINT32_MAX},
              Binning{bins, 5e9, 6e9}, Binning{bins, -6e9, -5e9}, Binning{bins, -6e9, INT32_MIN}}) {
            expect_histogram(values_around_edges<std::int32_t>(binning), binning);
            expect_histogram(values_around_edges<std::uint32_t>(binning), binning);
        }
    }
}

TEST(Histograms, TakeAnyBitsAndAWideRange) {
    for (const std::size_t bins : {5U, 2000U}) {
        expect_histogram(any_bits<float>(4099), {bins, -3e38, 3.1e38});
        expect_histogram(any_bits<double>(4099), {bins, -1e300, 3e300});
    }
}

TEST(Histograms, TakeMoreBinsThanValuesAndOneFullBin) {
    expect_histogram<float>({0, 0.5, 0.5, 1}, {layered_length, 0, 1});
    expect_histogram(Floats(past_loop_budget, 0.5), {3, 0, 1});
    expect_histogram(Floats(past_loop_budget, 0.5), {3001, 0, 1});
}

TEST(LargestHistograms, CountExactlyPastTwoToThe24) {
    constexpr std::uint32_t size = (1U << 24U) + 5;
    auto x = full(GPU(), size, 1.5F);
    x.write({0.5, 2.5}, size - 2);
    EXPECT_EQ(histogram(x, 4, 0, 4).read(), (Words{1, size - 2, 1, 0}));
}

TEST(Infinities, LieOutsideARangeThatIsWiderThanFloats) {
    const auto x = gpu().alloc({infinity, -infinity, std::numeric_limits<float>::max(), -1.0F});
    EXPECT_EQ(histogram(x, 2, -1e39, 1e39).read(), (std::vector<std::uint32_t>{1, 1}));
}

}  // namespace
}  // namespace fragpu::algorithm_tests
