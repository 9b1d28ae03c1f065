// Carries out one call of fragpu for each line of standard input, on arrays whose types are chosen at run
// time.
#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <fragpu/fragpu.hpp>

namespace fragpu::calculator {

template <class... T>
using AnyOf = std::variant<Expression<T>...>;

using Any = AnyOf<float, double, std::int32_t, std::uint32_t, std::uint8_t, std::int8_t, std::int16_t,
                  std::uint16_t, std::int64_t, std::uint64_t, Half, std::complex<float>, std::complex<double>,
                  std::array<float, 2>, std::array<float, 4>>;

/// A line is `NAME ARRAY... ; NUMBER...`, where `_` is a number that is left out.
struct Call {
    std::string name;
    std::vector<Any> arrays;
    std::vector<std::optional<std::int64_t>> numbers;

    std::int64_t number(std::size_t at) const { return numbers.at(at).value_or(0); }
    detail::OptionalAxis axis(std::size_t at) const {
        return numbers.at(at) ? number(at) : detail::OptionalAxis();
    }

    Shape shape(std::size_t first) const {
        std::vector<std::size_t> extents;
        for (std::size_t at = first; at < numbers.size(); ++at)
            extents.push_back(static_cast<std::size_t>(number(at)));
        return Shape(extents);
    }

    template <class T>
    const Expression<T>& array(std::size_t at) const {
        return std::get<Expression<T>>(arrays.at(at));
    }
};

/// Empty if the name is not among those of the function, or does not apply to the type.
using Result = std::optional<Any>;

template <DeviceArray X>
Result result(const X& x) {
    return Expression<typename X::value_type>(x);
}

/// A host value as an array of one element.
template <class Number>
Result result(const Call& call, const Number& value) {
    const GPU gpu = std::visit([](const auto& x) { return x.gpu(); }, call.arrays[0]);
    return result(gpu.alloc(std::vector{value}));
}

template <class T>
concept Ordered = std::is_arithmetic_v<T> || std::same_as<T, Half>;

Result apply_operator(const Call& call);
Result apply_view(const Call& call);
Result apply_algorithm(const Call& call);

}  // namespace fragpu::calculator
