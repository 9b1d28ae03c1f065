// What the tests of expressions and algorithms share: lengths, data, and comparisons with the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "conformance/sampling.hpp"
#include "conformance/suite.hpp"

namespace fragpu::algorithm_tests {

using Sizes = std::vector<std::size_t>;
using Words = std::vector<std::uint32_t>;
using Masks = std::vector<std::uint8_t>;
using Doubles = std::vector<double>;

inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// A prime that takes layers, for every element type, where textures are limited to 64.
inline constexpr std::size_t layered_length = 20'011;
/// More turns than llvmpipe lets one loop take.
inline constexpr std::size_t past_loop_budget = 70'001;

/// Both sides of the sizes of texels, textures and blocks. Only float takes the longest.
template <class T>
Sizes lengths_of() {
    Sizes lengths = {0,  1,  2,   3,   5,   15,   16,   17,   63,   64,
                     65, 97, 255, 256, 257, 2047, 2048, 2049, 4097, layered_length};
    if (std::is_same_v<T, float>)
        lengths.insert(lengths.end(), {1021, 4095, 4096, 16'385, 65'535, 65'536, 65'537});
    return lengths;
}

/// Every type compiles shaders of its own, which is most of these tests' time. So a test may name the types
/// that it usually takes, and takes the others only under FRAGPU_TEST_TYPES=all.
template <class T, class... Usual, class Check>
void check_if_wanted(Check check) {
    if (sizeof...(Usual) == 0 || (std::is_same_v<T, Usual> || ...) ||
        environment("FRAGPU_TEST_TYPES") == "all")
        check(T{});
}

/// Calls `check` with a value of each type of number.
template <class... Usual, class Check>
void for_each_number_type(Check check) {
    check_if_wanted<float, Usual...>(check);
    check_if_wanted<std::int32_t, Usual...>(check);
    check_if_wanted<std::uint32_t, Usual...>(check);
    check_if_wanted<std::uint8_t, Usual...>(check);
    check_if_wanted<double, Usual...>(check);
}

template <class... Usual, class Check>
void for_each_element_type(Check check) {
    check_if_wanted<float, Usual...>(check);
    check_if_wanted<std::int32_t, Usual...>(check);
    check_if_wanted<std::uint32_t, Usual...>(check);
    check_if_wanted<std::uint8_t, Usual...>(check);
    check_if_wanted<double, Usual...>(check);
    check_if_wanted<Vec2, Usual...>(check);
    check_if_wanted<Vec4, Usual...>(check);
    check_if_wanted<Rgba8, Usual...>(check);
}

/// Names a case in a failure: "sum of float {3, 4}".
template <class T>
std::string label(std::string_view call, const Shape& shape) {
    return concat(call, " of ", to_string(element_traits<T>::type), ' ', to_string(shape));
}

/// Random words. A third are, as floats or as halves of doubles, NaNs with payloads, denormals, zeros
/// and infinities; as integers, they are the ends of the range.
inline Words awkward_words(std::size_t count, std::size_t seed) {
    constexpr std::array<std::uint32_t, 11> awkward = {0,          1,          0x80000000, 0x807FFFFF,
                                                       0x7F800000, 0xFF800000, 0x7FA00001, 0xFFC12345,
                                                       0x7FF00000, 0x7FFFFFFF, 0xFFFFFFFF};
    Random random(seed);
    Words words(count);
    for (std::uint32_t& word : words) {
        word = random.bits();
        if (word % 3 == 0) word = awkward[word % awkward.size()];
    }
    return words;
}

template <class T>
std::vector<T> elements_from(const Words& words, std::size_t size) {
    std::vector<T> values(size);
    if (size > 0) std::memcpy(values.data(), words.data(), size * sizeof(T));
    return values;
}

template <class T>
std::vector<T> any_bits(std::size_t size, std::size_t seed = 1) {
    return elements_from<T>(awkward_words((size * sizeof(T) + 3) / 4, seed + size), size);
}

template <class T>
std::vector<T> whole_numbers(std::size_t size, int least, int most, std::size_t seed = 1) {
    Random random(seed + size);
    std::vector<T> values(size);
    for (T& value : values) value = static_cast<T>(random.between(least, most));
    return values;
}

/// Values whose sum is the same in any order. The integers overflow, and no float holds the doubles.
template <class T>
std::vector<T> summable(std::size_t size, std::size_t seed = 1) {
    if constexpr (std::is_integral_v<T>) {
        return any_bits<T>(size, seed);
    } else {
        std::vector<T> values = whole_numbers<T>(size, -8, 24, seed);
        for (T& value : values) value *= static_cast<T>(1 + 0x1p-30);
        return values;
    }
}

/// The type in which the host's arithmetic on T wraps instead of overflowing.
template <class T>
using Wrapping = std::conditional_t<std::is_integral_v<T>, std::uint32_t, T>;

/// What elements add up to on the device.
template <class T>
using Total = std::conditional_t<std::is_same_v<T, std::uint8_t>, std::uint32_t, T>;

template <class T>
T wrapping_sum(T a, T b) {
    return static_cast<T>(static_cast<Wrapping<T>>(a) + static_cast<Wrapping<T>>(b));
}

template <class T>
T wrapping_product(T a, T b) {
    return static_cast<T>(static_cast<Wrapping<T>>(a) * static_cast<Wrapping<T>>(b));
}

/// Arrays that fill every texture up to a side of 16 with NaNs, or with the ends of the integers.
template <class T>
std::vector<GPUMemory<T>> garbage_textures(std::size_t copies) {
    constexpr std::size_t max_side = 16;
    static const Words garbage = [] {
        const Words pattern = std::is_integral_v<T> ? Words{0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 1, 0x01010101}
                                                    : Words{0x7FFFFFFF};
        Words words(4 * max_side * max_side);
        for (std::size_t at = 0; at < words.size(); ++at) words[at] = pattern[at % pattern.size()];
        return words;
    }();
    constexpr std::size_t lanes = std::is_same_v<T, Rgba8> ? 1 : std::min<std::size_t>(4, 16 / sizeof(T));
    std::vector<GPUMemory<T>> arrays;
    for (std::size_t side = 1; side <= max_side; side *= 2) {
        const std::vector<T> values = elements_from<T>(garbage, side * side * lanes);
        for (std::size_t copy = 0; copy < copies; ++copy) arrays.push_back(gpu().alloc(values));
    }
    return arrays;
}

/// Leaves garbage in the pool's small spare textures, for the padding of the inputs, scratch arrays and
/// results that follow.
template <class T>
void soil_pool() {
    const auto elements = garbage_textures<T>(3);
    const auto words = garbage_textures<std::uint32_t>(1);
    const auto indices = garbage_textures<std::int32_t>(1);
    const auto masks = garbage_textures<std::uint8_t>(1);
}

template <class T>
GPUMemory<T> upload_over_garbage(const std::vector<T>& values, const Shape& shape) {
    soil_pool<T>();
    return gpu().alloc(values, shape);
}

template <class T>
GPUMemory<T> upload_over_garbage(const std::vector<T>& values) {
    return upload_over_garbage(values, values.size());
}

inline void report_failure(std::string_view what, std::string_view found, std::string_view expected) {
    ADD_FAILURE() << what << " is " << found << ", not " << expected;
}

template <class T>
std::string describe_element(const T& value) {
    std::array<std::uint8_t, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), &value, sizeof(T));
    std::string text;
    if constexpr (std::is_arithmetic_v<T>) append(text, value, ' ');
    return concat(text, "(bytes ", join(bytes), ')');
}

/// Reports the first element that `agree` refuses.
template <class T, class Agree>
void expect_elements(std::string_view what, const std::vector<T>& found, const std::vector<T>& expected,
                     Agree agree) {
    if (found.size() != expected.size()) {
        return report_failure(concat(what, ": the size"), concat(found.size()), concat(expected.size()));
    }
    const auto found_bytes = std::as_bytes(std::span(found));
    if (found.empty() || std::memcmp(found_bytes.data(), expected.data(), found_bytes.size()) == 0) return;
    for (std::size_t at = 0; at < found.size(); ++at) {
        if (agree(found[at], expected[at])) continue;
        return report_failure(concat(what, ": element ", at), describe_element(found[at]),
                              describe_element(expected[at]));
    }
}

inline void expect_shape(std::string_view what, const Shape& found, const Shape& expected) {
    if (found != expected) report_failure(concat(what, ": the shape"), to_string(found), to_string(expected));
}

template <class T>
void expect_bits(std::string_view what, const std::vector<T>& found, const std::vector<T>& expected) {
    expect_elements(what, found, expected, [](const T& a, const T& b) {
        return std::memcmp(std::as_bytes(std::span(&a, 1)).data(), std::as_bytes(std::span(&b, 1)).data(),
                           sizeof(T)) == 0;
    });
}

/// Any NaN matches any other, and -0 matches 0. `tolerance` is relative.
template <class T>
void expect_numbers(std::string_view what, const std::vector<T>& found, const std::vector<T>& expected,
                    double tolerance = 0) {
    expect_elements(what, found, expected, [tolerance](T element, T wanted) {
        if (std::is_integral_v<T> && tolerance == 0) return element == wanted;
        const auto a = static_cast<double>(element);
        const auto b = static_cast<double>(wanted);
        if (std::isnan(b)) return std::isnan(a);
        return a == b || (std::isfinite(b) && std::abs(a - b) <= tolerance * std::abs(b));
    });
}

template <class T>
void expect_number(std::string_view what, T found, std::type_identity_t<T> expected, double tolerance = 0) {
    expect_numbers<T>(what, {found}, {expected}, tolerance);
}

template <class T>
void expect_array(std::string_view what, const GPUMemory<T>& found, const Shape& shape,
                  const std::vector<T>& expected) {
    expect_shape(what, found.shape(), shape);
    expect_bits(what, found.read(), expected);
}

}  // namespace fragpu::algorithm_tests
