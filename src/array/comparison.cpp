// Compares integers with a double, by asking whether each lies between two integers.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "array/node.hpp"

namespace fragpu::detail {
namespace {

/// The whole numbers from `first` to `last`. There are none if either is NaN.
struct Interval {
    double first, last;
};

/// Those of `all` for which `value comparison number` holds.
Interval satisfying(Operation comparison, double number, Interval all) {
    Interval part = all;
    switch (comparison) {
        case Operation::less: part.last = std::ceil(number) - 1; break;
        case Operation::less_equal: part.last = std::floor(number); break;
        case Operation::greater: part.first = std::floor(number) + 1; break;
        case Operation::greater_equal: part.first = std::ceil(number); break;
        default: part = {std::ceil(number), std::floor(number)};
    }
    part = {std::max(part.first, all.first), std::min(part.last, all.last)};
    return part.first <= part.last ? part : Interval{1, 0};
}

}  // namespace

Operation mirrored(Operation comparison) {
    switch (comparison) {
        case Operation::less: return Operation::greater;
        case Operation::less_equal: return Operation::greater_equal;
        case Operation::greater: return Operation::less;
        case Operation::greater_equal: return Operation::less_equal;
        default: return comparison;
    }
}

Term compare_integers(Operation comparison, const Term& integers, double number) {
    constexpr ElementType mask = ElementType::uint8;
    if (comparison == Operation::not_equal)
        return {Operation::logical_not, mask, {compare_integers(Operation::equal, integers, number)}};
    const ElementType type = integers.node().type;
    const auto [least, most] = algorithms::range_of_integers(type);
    const auto [first, last] = satisfying(comparison, number, {least, most});
    const Term from_first(Operation::greater_equal, mask, {integers, Term(first, type)});
    const Term up_to_last(Operation::less_equal, mask, {integers, Term(last, type)});
    return {Operation::logical_and, mask, {from_first, up_to_last}};
}

}  // namespace fragpu::detail
