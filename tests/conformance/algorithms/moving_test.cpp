// gather, scatter, scatter_add and copy_if. bad_indices_test.cpp has the indices that are out of range.
#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

template <class Index = std::int32_t>
std::vector<Index> indices_below(std::size_t limit, std::size_t size) {
    std::vector<Index> indices = whole_numbers<Index>(size, 0, static_cast<int>(limit) - 1);
    if (size > 0) indices[size / 2] = static_cast<Index>(limit - 1);
    return indices;
}

template <class T, class Index = std::int32_t>
void expect_gather(const Shape& from, const Shape& shape) {
    const std::vector<T> values = any_bits<T>(from.size());
    const std::vector<Index> indices = indices_below<Index>(from.size(), shape.size());
    std::vector<T> expected(indices.size());
    for (std::size_t at = 0; at < indices.size(); ++at)
        expected[at] = values[static_cast<std::size_t>(indices[at])];
    const GPUMemory<T> x = upload_over_garbage(values, from);
    expect_array(label<T>(concat("gather ", to_string(shape), " out"), from),
                 gather(x, gpu().alloc(indices, shape)), shape, expected);
}

TEST(Gather, MovesEveryTypeBitForBitAtEveryLength) {
    for_each_element_type<float, std::uint8_t, double, Vec4>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) expect_gather<T>(size, size);
    });
}

TEST(Gather, HasTheShapeOfItsFlatIndices) {
    expect_gather<float>({3, 5}, {2, 3, 7});
    expect_gather<float>(5, {3, 0});
    expect_gather<float>(1, 9);
    expect_gather<float>(layered_length, 3);
    expect_gather<float>(3, layered_length);
    expect_gather<float, std::uint32_t>({3, 5}, {9, 2});
}

template <class T, class Index = std::int32_t>
void expect_scatter(const Shape& from, const Shape& shape) {
    const std::vector<T> values = any_bits<T>(from.size());
    const std::vector<Index> indices = indices_below<Index>(shape.size(), from.size());
    const T fill = any_bits<T>(1, from.size())[0];
    std::vector<T> expected(shape.size(), fill);
    for (std::size_t at = 0; at < indices.size(); ++at)
        expected[static_cast<std::size_t>(indices[at])] = values[at];
    const GPUMemory<T> x = upload_over_garbage(values, from);
    const std::string what = label<T>(concat("scatter into ", to_string(shape)), from);
    expect_array(what, scatter(x, gpu().alloc(indices, from), shape, fill), shape, expected);
    expect_bits(what + ", its input", x.read(), values);
}

TEST(Scatter, MovesEveryTypeBitForBitAtEveryLength) {
    for_each_element_type<float, std::uint8_t, double>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) expect_scatter<T>(size, size);
    });
}

TEST(Scatter, FillsAnyShapeFromAnyOther) {
    expect_scatter<float>({3, 5}, {2, 3, 7});
    expect_scatter<float>(0, {3, 3});
    expect_scatter<float>(3, layered_length);
    expect_scatter<float, std::uint32_t>({3, 5}, {9, 2});
}

TEST(Scatter, TheLastOfEqualIndicesWins) {
    EXPECT_EQ(scatter(gpu().alloc(counting(5)), gpu().alloc({2, 0, 2, 0, 2}), 4).read(),
              (Floats{4, 0, 5, 0}));
    expect_scatter<float>(past_loop_budget, 1);
    expect_scatter<float>(past_loop_budget, 7);
}

TEST(Scatter, TheFillKeepsItsBits) {
    for (const float fill : elements_from<float>({0x7FA00001, 0xFFC12345, 1, 0x80000000}, 4)) {
        expect_bits<float>("scatter", scatter(gpu().alloc<float>({7}), gpu().alloc({1}), 3, fill).read(),
                           {fill, 7, fill});
    }
}

template <class T, class Index = std::int32_t>
void expect_scatter_add(const Shape& from, const Shape& shape) {
    const std::vector<T> values = summable<T>(from.size());
    const std::vector<Index> indices = indices_below<Index>(shape.size(), from.size());
    std::vector<Total<T>> expected(shape.size());
    for (std::size_t at = 0; at < indices.size(); ++at) {
        Total<T>& total = expected[static_cast<std::size_t>(indices[at])];
        total = wrapping_sum<Total<T>>(total, values[at]);
    }
    const GPUMemory<T> x = upload_over_garbage(values, from);
    const GPUMemory<Index> places = gpu().alloc(indices, from);
    const std::string what = label<T>(concat("scatter_add into ", to_string(shape)), from);
    expect_array(what, scatter_add(x, places, shape), shape, expected);
    expect_bits(what + ", its values", x.read(), values);
    expect_bits(what + ", its indices", places.read(), indices);
}

TEST(ScatterAdd, IsExactAtEveryLength) {
    for (const std::size_t size : lengths_of<float>()) expect_scatter_add<float>(size, size / 3 + 1);
}

TEST(ScatterAdd, TakesEveryNumberType) {
    for_each_number_type<std::int32_t>([]<class T>(T) {
        for (const std::size_t size : {0U, 1U, 5U, 257U, 4099U}) expect_scatter_add<T>(size, 11);
    });
}

TEST(ScatterAdd, FillsAnyShapeFromAnyOther) {
    expect_scatter_add<float>({3, 5}, {2, 3, 7});
    expect_scatter_add<float>(0, 0);
    expect_scatter_add<float>(3, layered_length);
    expect_scatter_add<float, std::uint32_t>({3, 5}, {2, 2});
}

TEST(ScatterAdd, AnOutlierStaysInItsOwnElement) {
    const auto values = gpu().alloc<float>({1, 0x1p100F, 2, nan, 3, infinity, 4, 5, 6});
    expect_numbers<float>("scatter_add",
                          scatter_add(values, gpu().alloc({1, 0, 1, 2, 3, 4, 3, 5, 5}), 7).read(),
                          {0x1p100F, 3, nan, 7, infinity, 11, 0});
}

TEST(ScatterAdd, ALongRunDoesNotDriftAndIsRepeatable) {
    const auto tenths = gpu().alloc(Floats(past_loop_budget, 0.1F));
    const auto indices = gpu().alloc(Ints(past_loop_budget, 1));
    const Floats found = scatter_add(tenths, indices, 3).read();
    expect_numbers<float>("scatter_add", found, {0, static_cast<float>(double{0.1F} * past_loop_budget), 0},
                          2e-6);
    expect_bits("scatter_add again", scatter_add(tenths, indices, 3).read(), found);
}

TEST(ScatterAdd, IsExactOnBothSidesOfEachMethodsLimit) {
    for (const std::size_t slots : {1U, 16U, 17U, 512U, 513U}) {
        expect_scatter_add<float>(1031, slots);
        expect_scatter_add<std::int32_t>(1031, slots);
    }
}

// Each case has an index of its own, among enough others for each method in turn.
TEST(ScatterAdd, RoundsWellAndKeepsSpecialValuesWhateverTheMethod) {
    constexpr float most = std::numeric_limits<float>::max();
    const std::vector<std::pair<Floats, float>> cases = {{{infinity, 1}, infinity},
                                                         {{2, -infinity}, -infinity},
                                                         {{infinity, -infinity}, nan},
                                                         {{3, nan}, nan},
                                                         {{most, most}, infinity},
                                                         {{-most, -0x1p103F}, -infinity},
                                                         {{5, -5}, 0},
                                                         {{-0x1p100F, 1}, -0x1p100F},
                                                         {{0x1p24F, 1}, 0x1p24F},
                                                         {{0x1p24F, 3}, 0x1p24F + 4},
                                                         {{0x1p24F, 1.001F}, 0x1p24F + 2},
                                                         {{-1, 0x1p-24F}, 0x1p-24F - 1},
                                                         {{1 + 0x1p-23F, -1}, 0x1p-23F},
                                                         {{0x1p-126F, 0x1p-125F}, 0x1.8p-125F},
                                                         {Floats(1024, -0x1.fp0F), -0x1.fp10F}};
    Floats values;
    Ints indices;
    Floats expected;
    for (const auto& [terms, total] : cases) {
        values.insert(values.end(), terms.begin(), terms.end());
        indices.resize(values.size(), static_cast<std::int32_t>(expected.size()));
        expected.push_back(total);
    }
    for (const std::size_t slots : {20U, 600U, 6000U}) {
        expected.resize(slots);
        expect_numbers<float>("scatter_add",
                              scatter_add(gpu().alloc(values), gpu().alloc(indices), slots).read(), expected);
    }
}

TEST(ScatterAdd, ManySlotsOfMixedSizesAreCloseAndRepeatable) {
    constexpr std::size_t slots = 700;
    Random random(1);
    Floats values;
    const Ints indices = indices_below<std::int32_t>(slots, 30'000);
    std::vector<double> sums(slots);
    std::vector<double> sizes(slots);
    for (const std::int32_t index : indices) {
        const float value = values.emplace_back(std::ldexp(static_cast<float>(random.between(-9999, 9999)),
                                                           random.between(-40, 0) + index % 90 - 45));
        sums[static_cast<std::size_t>(index)] += value;
        sizes[static_cast<std::size_t>(index)] += std::abs(value);
    }
    const auto added = [&] { return scatter_add(gpu().alloc(values), gpu().alloc(indices), slots).read(); };
    const Floats found = added();
    for (std::size_t at = 0; at < slots; ++at) ASSERT_NEAR(found[at], sums[at], 3e-7 * sizes[at]) << at;
    expect_bits("scatter_add again", added(), found);
}

template <class T>
void expect_copy_if(const Masks& mask, const Shape& shape) {
    const std::vector<T> values = any_bits<T>(mask.size());
    std::vector<T> expected;
    for (std::size_t at = 0; at < mask.size(); ++at) {
        if (mask[at] != 0) expected.push_back(values[at]);
    }
    const GPUMemory<T> x = upload_over_garbage(values, shape);
    expect_array(label<T>("copy_if", shape), copy_if(x, gpu().alloc(mask, shape)), expected.size(), expected);
}

TEST(CopyIf, KeepsTheOrderAndBitsOfEveryTypeAtEveryLength) {
    for_each_element_type<float, double>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>())
            expect_copy_if<T>(whole_numbers<std::uint8_t>(size, -1, 1), size);
    });
}

TEST(CopyIf, KeepsAllNoneOrOne) {
    for (const std::size_t size : {std::size_t{1}, std::size_t{67}, past_loop_budget}) {
        expect_copy_if<float>(Masks(size, 1), size);
        Masks mask(size, 0);
        expect_copy_if<float>(mask, size);
        mask.back() = 1;
        expect_copy_if<float>(mask, size);
        std::ranges::reverse(mask);
        expect_copy_if<float>(mask, size);
    }
}

TEST(CopyIf, GivesOneAxis) { expect_copy_if<float>(whole_numbers<std::uint8_t>(30, 0, 1), {2, 3, 5}); }

TEST(Broadcasting, OneValueOrFlagStandsForAll) {
    const auto one = gpu().alloc({1.0F});
    const auto indices = gpu().alloc({2, 0, 2});
    EXPECT_EQ(scatter(one, indices, 4).read(), (Floats{1, 0, 1, 0}));
    EXPECT_EQ(scatter_add(one, indices, 4).read(), (Floats{1, 0, 2, 0}));
    EXPECT_EQ(sort_by_key(indices, one).second.read(), Floats(3, 1));
    EXPECT_EQ(copy_if(indices, one > 0).read(), (Ints{2, 0, 2}));
    EXPECT_EQ(copy_if(indices, one < 0).size(), 0U);
}

}  // namespace
}  // namespace fragpu::algorithm_tests
