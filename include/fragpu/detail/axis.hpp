#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace fragpu::detail {

/// An axis or an index. One too large for the type stays too large for any array.
template <std::integral Integer>
constexpr std::int64_t whole(Integer number) {
    const auto converted = static_cast<std::int64_t>(number);
    return std::is_unsigned_v<Integer> && converted < 0 ? INT64_MAX : converted;
}

/// A parameter that takes any integer, or nothing.
struct OptionalAxis {
    OptionalAxis() = default;
    template <std::integral Integer>
    OptionalAxis(Integer axis) : value(whole(axis)) {}

    std::optional<std::int64_t> value;
};

}  // namespace fragpu::detail
