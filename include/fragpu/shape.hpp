#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <type_traits>

namespace fragpu {

/// One to four extents, row-major as in NumPy: the last axis varies fastest.
///
/// Construction throws Errc::bad_argument for a negative extent, Errc::shape_mismatch for a rank
/// outside 1 to 4, and Errc::limit_exceeded if an extent or the size passes `max_size`.
class Shape {
public:
    static constexpr std::size_t max_rank = 4;
    /// Kernels index with a 32-bit `int`.
    static constexpr std::size_t max_size = 2'147'483'647;

    /// One axis of length 0.
    Shape() = default;

    /// Converts from `n` or `{rows, cols}`, in any mix of integer types.
    template <std::integral... Extents>
    Shape(Extents... extents) requires(sizeof...(Extents) >= 1 && sizeof...(Extents) <= max_rank) : rank_(0) {
        (append(extents), ...);
        finish();
    }

    template <std::integral Extent, std::size_t Count>
    Shape(std::span<Extent, Count> extents) : rank_(0) {
        for (const Extent extent : extents) append(extent);
        finish();
    }

    /// From anything that converts to a span of sizes, such as a `std::vector<std::size_t>`.
    explicit Shape(std::span<const std::size_t> extents);

    std::size_t rank() const noexcept { return rank_; }

    /// The number of elements: the product of the extents.
    std::size_t size() const noexcept { return size_; }

    /// Throws Errc::out_of_range unless `axis < rank()`.
    std::size_t operator[](std::size_t axis) const;

    friend bool operator==(const Shape&, const Shape&) = default;

private:
    template <class Extent>
    void append(Extent extent) {
        if constexpr (std::is_signed_v<Extent>) {
            if (extent < 0) refuse_negative(extent);
        }
        append_extent(static_cast<std::uint64_t>(extent));
    }
    [[noreturn]] static void refuse_negative(std::int64_t extent);
    void append_extent(std::uint64_t extent);
    void finish();

    std::array<std::size_t, max_rank> extents_{};
    std::size_t rank_ = 1;
    std::size_t size_ = 0;
};

namespace detail {
std::string text_of(const Shape& shape);
std::ostream& print(std::ostream& stream, const Shape& shape);
}  // namespace detail

// These two are templates so that a number, which converts to a Shape, is not written as one.

/// As it is written in C++: `{480, 640}`.
std::string to_string(const std::same_as<Shape> auto& shape) { return detail::text_of(shape); }

std::ostream& operator<<(std::ostream& stream, const std::same_as<Shape> auto& shape) {
    return detail::print(stream, shape);
}

}  // namespace fragpu
