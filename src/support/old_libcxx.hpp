// What fragpu uses of C++20 that libc++ 13 lacks. Debian 12's Emscripten has that version, and CMake puts
// this header before each of fragpu's own sources there. The public headers do not need it.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000

#include <algorithm>
#include <concepts>
#include <functional>
#include <iterator>
#include <ranges>

namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

namespace ranges {

#define FRAGPU_ON_RANGE(name)                                                          \
    template <range Range, class... Rest>                                              \
    auto name(Range&& all, Rest&&... rest) {                                           \
        return std::name(std::begin(all), std::end(all), std::forward<Rest>(rest)...); \
    }
#define FRAGPU_ON_PROJECTION(name)                                                                    \
    template <range Range, class Test, class Projection = identity>                                   \
    auto name(Range&& all, Test test, Projection project = {}) {                                      \
        return std::name(std::begin(all), std::end(all),                                              \
                         [&](auto&& each) { return std::invoke(test, std::invoke(project, each)); }); \
    }
#define FRAGPU_ON_ORDER(name)                                                                \
    template <range Range, class Less = std::less<>, class Projection = identity>            \
    auto name(Range&& all, Less less = {}, Projection project = {}) {                        \
        return std::name(std::begin(all), std::end(all), [&](const auto& a, const auto& b) { \
            return less(std::invoke(project, a), std::invoke(project, b));                   \
        });                                                                                  \
    }

// clang-format off
FRAGPU_ON_RANGE(copy) FRAGPU_ON_RANGE(copy_if) FRAGPU_ON_RANGE(count) FRAGPU_ON_RANGE(fill)
FRAGPU_ON_RANGE(for_each) FRAGPU_ON_RANGE(generate) FRAGPU_ON_RANGE(move) FRAGPU_ON_RANGE(replace)
FRAGPU_ON_RANGE(reverse)
FRAGPU_ON_PROJECTION(all_of) FRAGPU_ON_PROJECTION(any_of) FRAGPU_ON_PROJECTION(none_of)
FRAGPU_ON_PROJECTION(count_if) FRAGPU_ON_PROJECTION(find_if)
FRAGPU_ON_ORDER(max_element) FRAGPU_ON_ORDER(min_element) FRAGPU_ON_ORDER(sort) FRAGPU_ON_ORDER(stable_sort)
// clang-format on

#undef FRAGPU_ON_RANGE
#undef FRAGPU_ON_PROJECTION
#undef FRAGPU_ON_ORDER

                    template <input_iterator Iterator, class Value, class Projection = identity>
                    Iterator
    find(Iterator first, Iterator last, const Value& value, Projection project = {}) {
    return std::find_if(first, last, [&](const auto& each) { return std::invoke(project, each) == value; });
}

template <range Range, class Value, class Projection = identity>
auto find(Range&& all, const Value& value, Projection project = {}) {
    return ranges::find(std::begin(all), std::end(all), value, project);
}

template <range Range, class Out, class Function>
auto transform(Range&& all, Out out, Function function) {
    return std::transform(std::begin(all), std::end(all), out,
                          [&](auto&& each) -> decltype(auto) { return std::invoke(function, each); });
}

template <range First, range Second, class Same = std::equal_to<>>
bool equal(First&& first, Second&& second, Same same = {}) {
    return std::equal(std::begin(first), std::end(first), std::begin(second), std::end(second), same);
}

template <range Range>
auto max(Range&& all) {
    return *ranges::max_element(all);
}

}  // namespace ranges
}  // namespace std

#endif
