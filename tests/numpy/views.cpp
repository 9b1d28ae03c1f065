#include "numpy/calculator.hpp"

namespace fragpu::calculator {
namespace {

/// Calls `use` with one argument for each number.
template <class Use>
Result with_numbers(const Call& call, const Use& use) {
    switch (call.numbers.size()) {
        case 1: return use(call.number(0));
        case 2: return use(call.number(0), call.number(1));
        case 3: return use(call.number(0), call.number(1), call.number(2));
        default: return use(call.number(0), call.number(1), call.number(2), call.number(3));
    }
}

/// A subscript is three numbers. An index has a step of 0.
std::vector<detail::Subscript> subscripts_in(const Call& call) {
    std::vector<detail::Subscript> subscripts;
    for (std::size_t at = 0; at < call.numbers.size(); at += 3) {
        const Range range{call.numbers[at], call.numbers[at + 1], call.numbers[at + 2]};
        subscripts.push_back(range.step == 0 ? detail::subscript_of(call.number(at))
                                             : detail::subscript_of(range));
    }
    return subscripts;
}

template <class T>
Result padded(const Call& call, const Expression<T>& x) {
    const auto margins = [&](std::size_t axis) {
        return detail::Margins(call.number(1 + 2 * axis), call.number(2 + 2 * axis));
    };
    const auto edge = static_cast<Edge>(call.number(0));
    switch (x.shape().rank()) {
        case 1: return pad(x, {margins(0)}, edge);
        case 2: return pad(x, {margins(0), margins(1)}, edge);
        case 3: return pad(x, {margins(0), margins(1), margins(2)}, edge);
        default: return pad(x, {margins(0), margins(1), margins(2), margins(3)}, edge);
    }
}

template <class T>
Result view_of(const Call& call, const Expression<T>& x) {
    const std::string& name = call.name;
    if (name == "slice")
        return detail::view<Expression<T>>(detail::slice(detail::term_of(x), subscripts_in(call)));
    if (name == "assign") {
        GPUMemory<T> copy = x.eval().clone();
        detail::assign_slice(detail::Access::array(copy), detail::term_of(call.array<T>(1)),
                             subscripts_in(call));
        return result(copy);
    }
    if (name == "permute") return with_numbers(call, [&](auto... axes) { return permute(x, {axes...}); });
    if (name == "reshape")
        return with_numbers(call, [&](auto... extents) { return reshaped(x, {extents...}); });
    if (name == "broadcast_to") return broadcast_to(x, call.shape(0));
    if (name == "concatenate") return concatenate(x, call.array<T>(1), call.number(0));
    if (name == "stack") return stack(x, call.array<T>(1), call.number(0));
    if (name == "pad") return padded(call, x);
    if (name == "roll") return roll(x, call.number(0), call.axis(1));
    if (name == "take") return take(x, call.array<std::int64_t>(1), call.axis(0));
    if constexpr (detail::Vector<T>) {
        if (name == "component") return component(x, call.number(0));
    }
    return std::nullopt;
}

}  // namespace

Result apply_view(const Call& call) {
    return std::visit([&](const auto& x) { return view_of(call, x); }, call.arrays.at(0));
}

}  // namespace fragpu::calculator
