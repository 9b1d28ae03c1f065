// The untyped core of <fragpu/algorithm.hpp>. Not part of the public interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fragpu/detail/array.hpp>
#include <fragpu/detail/term.hpp>
#include <fragpu/gpu.hpp>

namespace fragpu::detail {

/// One element in host memory.
template <Element T>
HostView view_of_one(const T& element) {
    return {element_traits<T>::type, &element, 1};
}

/// A number that C++ would convert to the element T without a word.
template <class Number, class T>
concept OtherNumber = std::is_arithmetic_v<Number> && std::is_arithmetic_v<T> && !std::is_same_v<Number, T>;

/// Throws Errc::type_mismatch unless T can hold the number.
template <Element T, class Number>
T element_from(Number number) {
    const Term checked(static_cast<double>(number), element_traits<T>::type);
    return static_cast<T>(number);
}

/// A negative seed counts as its own bits, as in a kernel.
template <class Seed>
std::uint64_t seed_bits(Seed seed) {
    return static_cast<std::make_unsigned_t<decltype(+seed)>>(seed);
}

enum class Extreme { least, greatest };

/// `value` receives the element, and the index is returned.
std::size_t find_extreme(const Term& x, Extreme which, std::string_view call, void* value);

/// `total` receives an element for floats and doubles, and 64 bits for integers.
void sum(const Term& x, void* total);
/// The 64 bits of the dot product of int32 or uint32.
std::uint64_t dot_of_words(const Term& a, const Term& b);
Array sum_along(const Term& x, std::int64_t axis);
std::size_t count(const Term& mask);
void reduce(const Term& x, std::string_view operation, const Term& initial, void* result);

Array scan(const Term& x, bool inclusive);
Array copy_if(const Term& x, const Term& mask);

Array sort(const Term& x);
std::pair<Array, Array> sort_by_key(const Term& keys, const Term& values);

Array gather(const Term& x, const Term& indices);
Array scatter(const Term& values, const Term& indices, const Shape& shape, HostView fill);
Array scatter_add(const Term& values, const Term& indices, const Shape& shape);
Array histogram(const Term& x, std::int64_t bins, double low, double high);

Array matmul(const Term& a, const Term& b);
Array transpose(const Term& x);

Array iota(const GPU& gpu, ElementType type, const Shape& shape);
Array full(const GPU& gpu, const Shape& shape, HostView value);
Array random_uniform(const GPU& gpu, const Shape& shape, std::uint64_t seed);
Array random_normal(const GPU& gpu, const Shape& shape, std::uint64_t seed);

}  // namespace fragpu::detail
