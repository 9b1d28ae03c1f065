#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

/// The positions of the keys in stable ascending order, with every NaN last.
template <class T>
Sizes stable_order(const std::vector<T>& keys) {
    Sizes order = counting<std::size_t>(keys.size(), 0);
    std::stable_sort(order.data(), order.data() + order.size(),
                     [key = keys.data()](std::size_t a, std::size_t b) {
                         return key[a] < key[b] || (std::isnan(key[b]) && !std::isnan(key[a]));
                     });
    return order;
}

template <class T>
std::vector<T> in_order(const std::vector<T>& values, const Sizes& order) {
    std::vector<T> ordered(order.size());
    for (std::size_t at = 0; at < order.size(); ++at) ordered[at] = values[order[at]];
    return ordered;
}

template <class T>
void expect_sort(const std::vector<T>& values, const Shape& shape) {
    const GPUMemory<T> x = upload_over_garbage(values, shape);
    expect_array(label<T>("sort", shape), sort(x), shape, in_order(values, stable_order(values)));
    expect_bits(label<T>("the input of sort", shape), x.read(), values);
}

template <class Key, class Value>
void expect_sort_by_key(const std::vector<Key>& keys, const std::vector<Value>& values, const Shape& shape) {
    const Sizes order = stable_order(keys);
    const GPUMemory<Key> x = upload_over_garbage(keys, shape);
    const GPUMemory<Value> y = upload_over_garbage(values, shape);
    const auto [sorted_keys, sorted_values] = sort_by_key(x, y);
    const std::string what =
        label<Key>(concat("sort_by_key with ", to_string(element_traits<Value>::type), " values"), shape);
    expect_array(what + ", keys", sorted_keys, shape, in_order(keys, order));
    expect_array(what + ", values", sorted_values, shape, in_order(values, order));
    expect_bits(what + ", input keys", x.read(), keys);
    expect_bits(what + ", input values", y.read(), values);
}

TEST(Sorting, KeepsEveryBitAtEveryLength) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) expect_sort(any_bits<T>(size), size);
    });
}

template <class T>
void expect_zeros_and_nans_in_their_order() {
    constexpr T tiny = std::numeric_limits<T>::denorm_min();
    const std::vector<T> values = {nan, 0, -nan, tiny, -T{0}, infinity, 0, -tiny, -infinity, nan, -T{0}};
    expect_bits<T>(label<T>("sort", values.size()), sort(gpu().alloc(values)).read(),
                   {-infinity, -tiny, 0, -T{0}, 0, -T{0}, tiny, infinity, nan, -nan, nan});
}

TEST(Sorting, ZerosAreEqualAndNaNsComeLast) {
    expect_zeros_and_nans_in_their_order<float>();
    expect_zeros_and_nans_in_their_order<double>();
}

TEST(Sorting, TakesOrderedReversedAndConstantInput) {
    for (const std::size_t size : {67U, 4099U}) {
        Ints values = counting<std::int32_t>(size, -30);
        expect_sort(values, size);
        std::ranges::reverse(values);
        expect_sort(values, size);
        expect_sort(Ints(size, INT32_MAX), size);
        expect_sort(Floats(size, nan), size);
    }
}

TEST(Sorting, RunsInFlatOrderAndKeepsTheShape) {
    for (const Shape& shape : {Shape(3, 7), Shape(2, 3, 4, 5), Shape(0, 3)}) {
        expect_sort(any_bits<float>(shape.size()), shape);
        expect_sort_by_key(any_bits<float>(shape.size()), counting<std::uint32_t>(shape.size()), shape);
    }
}

TEST(SortingByKey, IsStableAtEveryLength) {
    for (const std::size_t size : lengths_of<float>()) {
        expect_sort_by_key(whole_numbers<float>(size, -3, 3), counting<std::uint32_t>(size), size);
    }
}

TEST(SortingByKey, IsStableForEveryTypeOfKey) {
    for_each_number_type<float>([]<class Key>(Key) {
        for (const std::size_t size : {1U, 5U, 257U, 4099U}) {
            expect_sort_by_key(any_bits<Key>(size), counting<std::uint32_t>(size), size);
        }
        expect_sort_by_key(std::vector<Key>(67, std::numeric_limits<Key>::max()), counting<std::uint32_t>(67),
                           67);
    });
}

TEST(SortingByKey, MovesValuesOfEveryTypeBitForBit) {
    for_each_element_type<std::uint8_t, double>([]<class Value>(Value) {
        for (const std::size_t size : {0U, 1U, 3U, 67U, 2049U}) {
            expect_sort_by_key(whole_numbers<std::int32_t>(size, -20, 20), any_bits<Value>(size), size);
        }
    });
}

TEST(Doubles, AreSortedAndBinnedOnEveryDriver) {
    const auto x = gpu().alloc({1 + 0x1p-40, -2.0, 1.0, 1 - 0x1p-40, -2 - 0x1p-40});
    EXPECT_EQ(sort(x).read(), (std::vector{-2 - 0x1p-40, -2.0, 1 - 0x1p-40, 1.0, 1 + 0x1p-40}));
    EXPECT_EQ(histogram(x, 2, -2, 4).read(), (std::vector<std::uint32_t>{2, 2}));
}

}  // namespace
}  // namespace fragpu::algorithm_tests
