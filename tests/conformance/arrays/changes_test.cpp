// Changing part of an array: nothing that held its values sees the change, and a mistake changes nothing.
#include "conformance/suite.hpp"

namespace fragpu::arrays {
namespace {

/// Large enough for a row to be written in place.
class Changes : public testing::Test {
protected:
    static constexpr int rows = 200, columns = 99;

    static Ints with_row(Ints values, std::size_t row, int value) {
        std::fill_n(values.begin() + static_cast<std::ptrdiff_t>(row) * columns, columns, value);
        return values;
    }

    const Ints before = counting<int>(std::size_t{rows} * columns, 0);
    GPUMemory<int> y = gpu().alloc(before, {rows, columns});
};

TEST_F(Changes, ValuesSeeTheArrayAsItWas) {
    assign_slice(y, slice(y, 1, Range{.stop = -1}), 1, Range{1});
    assign_slice(y, slice(y, 2, Range{.step = -1}) * 2, 2);
    Ints after = before;
    for (std::size_t k = 0; k < columns; ++k) {
        if (k > 0) after[columns + k] = before[columns + k - 1];
        after[std::size_t{2} * columns + k] = 2 * before[std::size_t{3} * columns - 1 - k];
    }
    EXPECT_EQ(y.read(), after);
}

TEST_F(Changes, EarlierExpressionsKeepTheirValues) {
    const auto first = y + 0;
    assign_slice(y, -1, 3);
    const auto second = slice(y, Range{});
    assign_slice(y, -2, 4);
    const auto third = y * 1;
    assign_slice(y, -3, 3);
    y.write({-4});
    EXPECT_EQ(first.read(), before);
    EXPECT_EQ(second.read(), with_row(before, 3, -1));
    EXPECT_EQ(third.read(), with_row(with_row(before, 3, -1), 4, -2));
    Ints last = with_row(with_row(before, 3, -3), 4, -2);
    last[0] = -4;
    EXPECT_EQ(y.read(), last);
}

TEST_F(Changes, ArraysAndReadsThatShareItsMemoryKeepTheirValues) {
    const GPUMemory<int> copy = reshaped(y, -1);
    const Readback<int> read = y.read_async();
    assign_slice(y, 7, 0);
    EXPECT_EQ(copy.read(), before);
    EXPECT_EQ(read.get(), before);
    EXPECT_EQ(y.read(), with_row(before, 0, 7));
}

TEST_F(Changes, AFailureInTheValuesDoesNotReachEarlierExpressions) {
    const auto earlier = y + 0;
    assign_slice(y, gather(y, full(gpu(), columns, -1)), 0);
    EXPECT_ERROR(out_of_range, "gather", y.read());
    EXPECT_EQ(earlier.read(), before);
}

TEST_F(Changes, ScattersKeepTheRest) {
    const auto indices = gpu().alloc<int>({5, -9, 5, 1});
    scatter_into(y, gpu().alloc<int>({1, 2, 3, 4}), indices, indices >= 0);
    scatter_min(y, 0, slice(indices, 3));
    scatter_max(y, gpu().alloc<int>({50, 2}), gpu().alloc<std::int64_t>({7, 8}));
    scatter_into(y, -1, gpu().alloc<std::uint8_t>({2}));
    EXPECT_EQ(slice(y, 0, Range{.stop = 9}).read(), (Ints{0, 0, -1, 3, 4, 3, 6, 50, 8}));
}

TEST_F(Changes, AMistakeLeavesTheArrayAsItWas) {
    const auto indices = gpu().alloc<int>({0, rows * columns});
    EXPECT_TRUE(fails_with(Errc::shape_mismatch, "{2} to {99}", [&] { assign_slice(y, indices, 0); }));
    EXPECT_TRUE(fails_with(Errc::out_of_range, "index 200", [&] { assign_slice(y, 1, rows); }));
    EXPECT_TRUE(fails_with(Errc::type_mismatch, "0.5", [&] { assign_slice(y, 0.5, 0); }));
    EXPECT_TRUE(fails_with(Errc::out_of_range, "scatter_into: indices[1] is 19800",
                           [&] { scatter_into(y, 1, indices); }));
    EXPECT_TRUE(
        fails_with(Errc::out_of_range, "scatter_max: indices[1]", [&] { scatter_max(y, 1, indices); }));
    EXPECT_TRUE(fails_with(Errc::out_of_range, "axis 0 has 200",
                           [&] { scatter_into(y, slice(y, Range{.stop = 2}), indices / 2); }));
    EXPECT_TRUE(fails_with(Errc::shape_mismatch, "{200, 99}", [&] { scatter_into(y, 1, indices, y > 0); }));
    EXPECT_EQ(y.read(), before);
    EXPECT_NO_THROW(gpu().finish());
}

/// Runs of whole texels: within a row of the texture, over the end of one, over many, and at both ends of the
/// array. Small textures put the longer ones in several layers. The values' texture has another width.
template <class T>
void expect_runs_to_be_stored(bool from_expressions) {
    constexpr std::size_t size = 80'000;
    std::vector<T> wanted(size, T{1});
    GPUMemory<T> x = gpu().alloc(wanted);
    std::size_t next = 0;
    for (const auto& [start, count] : std::initializer_list<std::pair<int, int>>{
             {0, 4}, {40, 100}, {1'000, 48}, {3'072, 1'024}, {5'004, 19'996}, {79'000, 1'000}}) {
        std::vector<T> values(static_cast<std::size_t>(count));
        for (T& value : values) value = static_cast<T>(next++ % 251);
        const GPUMemory<T> given = gpu().alloc(values);
        const Range run{start, start + count};
        if (from_expressions) {
            assign_slice(x, max(given, 0), run);
        } else {
            const auto earlier = slice(x, Range{});
            assign_slice(x, given, run);
            EXPECT_EQ(earlier.read(), wanted);
        }
        std::ranges::copy(values, wanted.begin() + start);
    }
    EXPECT_EQ(x.read(), wanted);
}

TEST(Runs, ChangeTheirOwnTexelsAndNoOthers) {
    for (const bool from_expressions : {false, true}) {
        expect_runs_to_be_stored<float>(from_expressions);
        expect_runs_to_be_stored<std::uint8_t>(from_expressions);
        expect_runs_to_be_stored<double>(from_expressions);
    }
}

TEST(Runs, AreSeenByLaterWorkAndNotByEarlier) {
    GPUMemory<int> x = gpu().alloc(Ints(1'024, 1), {64, 16});
    const auto earlier = x + 0;
    assign_slice(x, 2, 5);
    assign_slice(x, gpu().alloc(counting<int>(16)), 5, Range{.step = -1});
    assign_slice(x, slice(x, 5) * 2, Range{6, 8});
    Ints wanted(1'024, 1);
    for (std::size_t at = 0; at < 16; ++at) {
        wanted[80 + at] = 16 - static_cast<int>(at);
        wanted[96 + at] = wanted[112 + at] = 2 * wanted[80 + at];
    }
    EXPECT_EQ(x.clone().read(), wanted);
    EXPECT_EQ(earlier.read(), Ints(1'024, 1));
}

TEST(Runs, PassOnAFailureInTheirValues) {
    GPUMemory<int> x = gpu().alloc(Ints(1'024, 1), {64, 16});
    const auto earlier = x + 0;
    assign_slice(x, gather(x, full(gpu(), 16, -1)), 3);
    EXPECT_ERROR(out_of_range, "gather", x.read());
    EXPECT_EQ(earlier.read(), Ints(1'024, 1));
    EXPECT_ERROR(out_of_range, "gather", assign_slice(x, 2, 4));
    assign_slice(x, 2, Range{});
    EXPECT_EQ(x.read(), Ints(1'024, 2));
}

}  // namespace
}  // namespace fragpu::arrays
