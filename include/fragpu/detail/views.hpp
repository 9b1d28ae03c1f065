// The untyped core of <fragpu/views.hpp>. Not part of the public interface.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <fragpu/detail/axis.hpp>
#include <fragpu/detail/term.hpp>
#include <fragpu/range.hpp>
#include <fragpu/signature.hpp>

namespace fragpu::detail {

struct Subscript {
    Range range{};
    std::optional<std::int64_t> index{};
};

template <class Given>
Subscript subscript_of(const Given& given) {
    if constexpr (std::is_integral_v<Given>) {
        return {{}, whole(given)};
    } else if constexpr (std::same_as<Given, Range>) {
        return {given};
    } else {
        static_assert(std::same_as<Given, Range>,
                      "fragpu: a subscript is a Range or an integer; for an array of indices, use take()");
        return {};
    }
}

template <class... Given>
std::array<Subscript, sizeof...(Given)> subscripts_of(const Given&... given) {
    return {subscript_of(given)...};
}

/// A number for each axis, from `{rows, -1}` in any mix of integer types, or from a Shape.
class Integers {
public:
    template <std::integral... Each>
    Integers(Each... each) requires(sizeof...(Each) >= 1 && sizeof...(Each) <= Shape::max_rank)
        : values_{whole(each)...}, count_(sizeof...(Each)) {}

    Integers(const Shape& shape) : count_(shape.rank()) {
        for (std::size_t axis = 0; axis < count_; ++axis) values_[axis] = whole(shape[axis]);
    }

    std::span<const std::int64_t> all() const { return {values_.data(), count_}; }

private:
    std::array<std::int64_t, Shape::max_rank> values_{};
    std::size_t count_;
};

/// What padding adds at the two ends of an axis.
struct Margins {
    Margins() = default;
    template <std::integral Before, std::integral After>
    Margins(Before first, After last) : before(whole(first)), after(whole(last)) {}

    std::int64_t before = 0, after = 0;
};

/// A parameter that takes `1`, `{1, 2}` or `{{1, 2}, {0, 0}}`.
class Widths {
public:
    template <std::integral Width>
    Widths(Width width) : Widths(width, width) {}
    template <std::integral Before, std::integral After>
    Widths(Before before, After after) : margins_{Margins(before, after)} {}
    Widths(std::initializer_list<Margins> margins) : count_(0) {
        for (const Margins& each : margins) {
            if (count_ < margins_.size()) margins_[count_++] = each;
        }
    }

    std::span<const Margins> all() const { return {margins_.data(), count_}; }

private:
    std::array<Margins, Shape::max_rank + 1> margins_;  // With room for one too many, which is refused.
    std::size_t count_ = 1;
};

constexpr ElementType component_type(ElementType type) {
    using enum ElementType;
    if (type == vec2 || type == vec4 || type == complex64) return float32;
    return type == rgba8 ? uint8 : type == complex128 ? float64 : type;
}

Term slice(const Term& x, std::span<const Subscript> subscripts);
void assign_slice(Array& array, const Term& values, std::span<const Subscript> subscripts);
Term permute(const Term& x, std::span<const std::int64_t> order);
Term reshaped(const Term& x, std::span<const std::int64_t> extents);
Term flattened(const Term& x);
Term broadcast_to(std::string_view call, const Term& x, const Shape& shape);
Term concatenate(std::span<const Term> parts, std::int64_t axis);
Term stack(std::span<const Term> parts, std::int64_t axis);
/// Under Edge::zero, the margins hold `fill`.
Term pad(const Term& x, std::span<const Margins> margins, Edge edge, const Term& fill);
Term roll(const Term& x, std::int64_t shift, std::optional<std::int64_t> axis);
Term take(const Term& x, const Term& indices, std::optional<std::int64_t> axis);
Term view_as(const Term& x, ElementType type);
Term component(const Term& vectors, std::int64_t which);

}  // namespace fragpu::detail
