#pragma once

#include <cstdint>
#include <type_traits>

namespace fragpu {

/// A 16-bit IEEE float, for storage. It computes as a float, on the host and on the device.
struct Half {
    Half() = default;

    /// The nearest, with ties to even. From 65,520 on that is an infinity.
    template <class Number>
    Half(Number number) noexcept requires std::is_arithmetic_v<Number>
        : bits(nearest(static_cast<double>(number))) {}

    operator float() const noexcept;

    std::uint16_t bits = 0;

private:
    static std::uint16_t nearest(double number) noexcept;
};

}  // namespace fragpu
