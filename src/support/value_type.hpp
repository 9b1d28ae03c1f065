#pragma once

#include <cstddef>

namespace fragpu {

enum class Scalar { float32, float64, int32, uint32, boolean };

/// A GLSL scalar, vector or square matrix.
struct ValueType {
    Scalar scalar = Scalar::float32;
    std::size_t rows = 1;
    std::size_t columns = 1;

    std::size_t components() const { return rows * columns; }
};

}  // namespace fragpu
