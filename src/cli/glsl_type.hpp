#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <fragpu/element.hpp>

namespace fragpu::cli {

/// In the order of promotion: of two numbers, the earlier kind converts to the later.
enum class Scalar { boolean, int32, uint32, float32, float64, unknown };

/// A GLSL scalar or vector type.
struct GlslType {
    Scalar scalar = Scalar::unknown;
    std::size_t width = 1;

    bool known() const { return scalar != Scalar::unknown; }
    bool real() const { return scalar == Scalar::float32 || scalar == Scalar::float64; }
    friend bool operator==(const GlslType&, const GlslType&) = default;
};

/// "float", "ivec2". The type must be known.
std::string name_of(GlslType type);

/// The inverse of name_of(). Any other name gives an unknown type.
GlslType glsl_type_named(std::string_view name);

/// The type that a kernel reads and writes for elements of `type`.
GlslType glsl_type_of(ElementType type);

}  // namespace fragpu::cli
