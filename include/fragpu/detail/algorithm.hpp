// The untyped core of <fragpu/algorithm.hpp>. Not part of the public interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fragpu/detail/array.hpp>
#include <fragpu/detail/term.hpp>
#include <fragpu/detail/types.hpp>
#include <fragpu/gpu.hpp>

namespace fragpu::detail {

/// One element in host memory.
template <Element T>
HostView view_of_one(const T& element) {
    return {element_traits<T>::type, &element, 1};
}

/// A number that C++ would convert to the element T without a word.
template <class Number, class T>
concept OtherNumber = std::is_arithmetic_v<Number> && !std::is_same_v<Number, T> &&
                      std::is_constructible_v<T, double> && !std::is_aggregate_v<T>;

/// Throws Errc::type_mismatch unless T can hold the number.
template <Element T, class Number>
T element_from(Number number) {
    const Term checked(number, element_traits<T>::type);
    return T(static_cast<Part<T>>(number));
}

/// A negative seed counts as its own bits, as in a kernel.
template <class Seed>
std::uint64_t seed_bits(Seed seed) {
    return static_cast<std::make_unsigned_t<decltype(+seed)>>(seed);
}

enum class Extreme { least, greatest };

/// `value` receives the element, and the index is returned.
std::size_t find_extreme(const Term& x, Extreme which, std::string_view call, void* value);

/// `total` receives 64 bits for integers, and otherwise an element.
void sum(const Term& x, void* total);
/// The 64 bits of the dot product of int32 or uint32.
std::uint64_t dot_of_words(const Term& a, const Term& b);
std::size_t count(const Term& mask);
void reduce(const Term& x, std::string_view operation, const Term& initial, void* result);

// Each `call` is a literal, for errors.
Array sum_along(std::string_view call, const Term& x, std::int64_t axis);
Array extreme_along(std::string_view call, const Term& x, Extreme which, std::int64_t axis);
Array arg_extreme_along(std::string_view call, const Term& term, Extreme which, std::int64_t axis);
/// The least of a mask's truths is whether all hold.
Array truth_along(std::string_view call, const Term& mask, Extreme which, std::int64_t axis);
Array reduce_along(const Term& x, std::string_view operation, const Term& initial, std::int64_t axis);
Array mean_along(const Term& x, std::int64_t axis);
Array variance_along(const Term& x, std::int64_t axis);

Array scan(const Term& x, bool inclusive, std::optional<std::int64_t> axis);
Array copy_if(const Term& x, const Term& mask);

Array sort(const Term& x, std::optional<std::int64_t> axis);
Array argsort(const Term& x, std::optional<std::int64_t> axis);
std::pair<Array, Array> sort_by_key(const Term& keys, const Term& values);
Array searchsorted(const Term& sorted, const Term& values, bool counts_equal);
Array unique(const Term& x);
std::pair<Array, Array> reduce_by_key(const Term& keys, const Term& values);

Array gather(const Term& x, const Term& indices);
Array scatter(const Term& values, const Term& indices, const Shape& shape, HostView fill);
Array scatter_add(const Term& values, const Term& indices, const Shape& shape,
                  std::string_view call = "scatter_add");
Array scatter_extreme(const Term& values, const Term& indices, const Shape& shape, Extreme which);
void scatter_into(Array& target, const Term& values, const Term& indices, const Term* mask);
void scatter_extreme_into(Array& target, const Term& values, const Term& indices, Extreme which);
Array histogram(const Term& numbers, std::int64_t bins, double low, double high);

Array matmul(const Term& a, const Term& b);
Array transpose(const Term& x);

Array iota(const GPU& gpu, ElementType type, const Shape& shape);
Array full(const GPU& gpu, const Shape& shape, HostView value);
Array random_uniform(const GPU& gpu, const Shape& shape, std::uint64_t seed);
Array random_normal(const GPU& gpu, const Shape& shape, std::uint64_t seed);

}  // namespace fragpu::detail
