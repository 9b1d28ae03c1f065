#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace fragpu {

/// `float64` is the driver's double, and `f64` the one that fragpu emulates.
enum class Scalar { float32, float64, int32, uint32, boolean, f64 };

/// Whether a host number converts to the type: exactly, or for floats without overflow.
inline bool can_hold(Scalar scalar, double value) {
    const auto whole_within = [value](double least, double most) {
        return value >= least && value <= most && std::trunc(value) == value;
    };
    switch (scalar) {
        case Scalar::boolean: return whole_within(0, 1);
        case Scalar::int32: return whole_within(INT32_MIN, INT32_MAX);
        case Scalar::uint32: return whole_within(0, UINT32_MAX);
        case Scalar::float32: return !std::isfinite(value) || std::isfinite(static_cast<float>(value));
        default: return true;
    }
}

/// A GLSL scalar, vector or square matrix, or an f64.
struct ValueType {
    Scalar scalar = Scalar::float32;
    std::size_t rows = 1;
    std::size_t columns = 1;

    std::size_t components() const { return rows * columns; }
};

}  // namespace fragpu
