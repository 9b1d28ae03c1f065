// Reductions along the last axis. In compute groups they wait to share a pass with what reads them, and
// nothing but the number of launches may show that.
#include <cmath>
#include <memory>
#include <type_traits>

#include "conformance/spy.hpp"
#include "conformance/suite.hpp"
#include "steps/step.hpp"

namespace fragpu::arrays {
namespace {

class RowPasses : public testing::Test {
protected:
    /// Only compute groups share passes.
    static void expect_launches(const LaunchCounter& launches, int in_groups) {
        if (algorithms::Step::has_groups(*detail::Access::device(gpu()))) {
            EXPECT_EQ(launches.calls(), in_groups);
        } else {
            EXPECT_GE(launches.calls(), in_groups);
        }
    }

    template <class X>
    static auto column(const X& values) {
        return reshaped(values, {-1, 1});
    }

    /// Row r has every number from r to r + columns - 1, from a different place on.
    int at(std::size_t row, std::size_t col) const {
        return static_cast<int>(row + (col + 37 * row) % columns);
    }
    int greatest(std::size_t row) const { return static_cast<int>(row + columns - 1); }
    int total(std::size_t row) const { return static_cast<int>(columns * row + columns * (columns - 1) / 2); }

    template <class Element>
    auto table(const Element& element) const {
        std::vector<std::invoke_result_t<Element, std::size_t, std::size_t>> values;
        for (std::size_t index = 0; index < rows * columns; ++index)
            values.push_back(element(index / columns, index % columns));
        return values;
    }
    Ints each_row(int (RowPasses::*value)(std::size_t) const) const {
        Ints values;
        for (std::size_t row = 0; row < rows; ++row) values.push_back((this->*value)(row));
        return values;
    }
    Ints greatests() const { return each_row(&RowPasses::greatest); }
    Ints totals() const { return each_row(&RowPasses::total); }
    GPUMemory<int> numbers() const {
        return gpu().alloc(table([this](auto row, auto col) { return at(row, col); }), {rows, columns});
    }

    std::size_t rows = 7, columns = 32;
    GPUMemory<int> x = numbers();
};

TEST_F(RowPasses, ASoftmaxIsOneLaunchAndKeepsItsReductions) {
    const GPUMemory<float> scores = cast<float>(x) / 4 + 200;
    const LaunchCounter launches(gpu());
    const auto weights = exp(scores - column(max_value(scores, 1)));
    const GPUMemory<float> sums = sum(weights, 1);
    const GPUMemory<float> shares = weights / column(sums);
    expect_launches(launches, 1);

    const double exact = (1 - std::exp(-8.0)) / (1 - std::exp(-0.25));
    const auto wanted =
        table([&](auto row, auto col) { return std::exp((at(row, col) - greatest(row)) / 4.0); });
    const Floats found = shares.read();
    for (const float each : sums.read()) ASSERT_NEAR(each / exact, 1, 1e-6);
    for (std::size_t index = 0; index < found.size(); ++index)
        ASSERT_NEAR(found[index] * exact / wanted[index], 1, 2e-6) << index;
}

TEST_F(RowPasses, ALayerNormIsOneLaunchWithTheSameSumsAsSeveral) {
    const GPUMemory<float> values = random_uniform(gpu(), x.shape(), 1);
    const Floats means_alone = mean(values, 1).read();
    const LaunchCounter launches(gpu());
    const GPUMemory<float> means = mean(values, 1);
    const GPUMemory<float> spreads = variance(values, 1);
    const GPUMemory<float> normal = (values - column(means)) / sqrt(column(spreads));
    expect_launches(launches, 1);

    EXPECT_TRUE(same_bits(means.read(), means_alone));
    const Floats given = values.read();
    const Floats found = normal.read();
    for (std::size_t first = 0; first < given.size(); first += columns) {
        double middle = 0;
        double spread = 0;
        for (std::size_t col = 0; col < columns; ++col) middle += given[first + col] / 32.0;
        for (std::size_t col = 0; col < columns; ++col)
            spread += std::pow(given[first + col] - middle, 2) / 32;
        for (std::size_t col = 0; col < columns; ++col)
            ASSERT_NEAR(found[first + col], (given[first + col] - middle) / std::sqrt(spread), 2e-6);
    }
}

TEST_F(RowPasses, RowsMayHaveAnyLength) {
    for (const Shape& shape : {Shape(333, 33), Shape(13, 1039), Shape(70, 256), Shape(9, 2048)}) {
        rows = shape[0];
        columns = shape[1];
        x = numbers();
        const GPUMemory<int> sums = sum(x, 1);
        EXPECT_EQ((x - column(sums)).read(),
                  table([&](auto row, auto col) { return at(row, col) - total(row); }))
            << columns;
        EXPECT_EQ(sums.read(), totals()) << columns;
    }
}

TEST_F(RowPasses, TwoElementsMayShareATexelAcrossRows) {
    columns = 17;
    const GPUMemory<std::int64_t> longs = cast<std::int64_t>(numbers());
    EXPECT_EQ((longs - column(max_value(longs, 1))).read(),
              table([&](auto row, auto col) { return std::int64_t{at(row, col) - greatest(row)}; }));
}

TEST_F(RowPasses, ALongChainGoesOnInAnotherPass) {
    Expression<int> y = x + 0;
    for (int turn = 0; turn < 2; ++turn) {
        y = y - column(max_value(y, 1));
        y = y - column(min_value(y, 1));
    }
    EXPECT_EQ(y.read(), table([&](auto row, auto col) { return at(row, col) - static_cast<int>(row); }));
}

TEST_F(RowPasses, AResultMayBeReadInAnyOtherWay) {
    EXPECT_EQ((x + column(slice(sum(x, 1), Range{.step = -1}))).read(),
              table([&](auto row, auto col) { return at(row, col) + total(rows - 1 - row); }));
    const GPUMemory<int> most = max_value(x, 1);
    EXPECT_EQ((column(most) + x * slice(most, 2)).read(),
              table([&](auto row, auto col) { return greatest(row) + at(row, col) * greatest(2); }));
    EXPECT_EQ(sum(x, 1).read_async().get(), totals());
    EXPECT_EQ(sum(x, 1).clone().read(), totals());
    EXPECT_EQ(run<int>("int a[]", "int gpu(int i) { return a(i); }", rows, {{"a", sum(x, 1)}}), totals());

    rows = columns;
    x = numbers();
    EXPECT_EQ((x - sum(x, 1)).read(), table([&](auto row, auto col) { return at(row, col) - total(col); }));
}

TEST_F(RowPasses, LaterChangesDoNotReachAReduction) {
    const GPUMemory<int> sums = sum(x, 1);
    assign_slice(x, 0, 3, Range{.stop = 8});
    EXPECT_EQ(sums.read(), totals());
    EXPECT_EQ(x.read(), table([&](auto row, auto col) { return row == 3 && col < 8 ? 0 : at(row, col); }));

    x = numbers();
    GPUMemory<int> most = max_value(x, 1);
    const Expression<int> earlier = column(most);
    x = {};
    most.write({-1});
    EXPECT_EQ(most.read()[0], -1);
    EXPECT_EQ(earlier.read(), greatests());
}

TEST_F(RowPasses, AReaderMayHoldAnArrayThatHasSinceChanged) {
    const Expression<int> earlier = reshaped(x, {-1, 32});
    assign_slice(x, 0, 3, Range{.stop = 8});
    EXPECT_EQ((earlier - column(sum(numbers(), 1))).read(),
              table([&](auto row, auto col) { return at(row, col) - total(row); }));
}

TEST_F(RowPasses, AFailureReachesOnlyWhatIsComputedFromIt) {
    const GPUMemory<int> spoilt = gather(x, full(gpu(), columns, -1));
    const GPUMemory<int> most = max_value(x, 1);
    const GPUMemory<int> sums = sum(x - column(most) + spoilt, 1);
    const GPUMemory<int> sound = x - column(most);
    EXPECT_EQ(most.read(), greatests());
    EXPECT_EQ(sound.read(), table([&](auto row, auto col) { return at(row, col) - greatest(row); }));
    EXPECT_ERROR(out_of_range, "gather", sums.read());
    EXPECT_ERROR(out_of_range, "gather", sum(x + column(sums), 1));
}

TEST_F(RowPasses, AResultThatIsDroppedIsStillComputed) {
    const LaunchCounter launches(gpu());
    for (int turn = 0; turn < 3; ++turn) static_cast<void>(sum(x, 1));
    gpu().finish();
    expect_launches(launches, 3);
}

TEST_F(RowPasses, AResultThatIsNeverReadDoesNotKeepItsGpu) {
    std::weak_ptr<detail::Device> device;
    {
        const GPU own;
        device = detail::Access::device(own);
        const GPUMemory<int> sums = sum(own.zeros<int>({rows, columns}), 1);
    }
    EXPECT_TRUE(device.expired());
}

}  // namespace
}  // namespace fragpu::arrays
