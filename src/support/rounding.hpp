#pragma once

#include <concepts>
#include <type_traits>

namespace fragpu {

template <std::integral Count>
constexpr Count divide_up(Count count, std::type_identity_t<Count> group) {
    return (count + group - 1) / group;
}

/// The least multiple of `group` that is at least `count`.
template <std::integral Count>
constexpr Count round_up(Count count, std::type_identity_t<Count> group) {
    return divide_up(count, group) * group;
}

}  // namespace fragpu
