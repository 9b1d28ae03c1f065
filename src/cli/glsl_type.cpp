#include "cli/glsl_type.hpp"

#include <array>

#include "kernel/words.hpp"
#include "support/text.hpp"

namespace fragpu::cli {

std::string name_of(GlslType type) {
    constexpr std::array scalars{"bool", "int", "uint", "float", "double"};
    constexpr std::array vectors{"bvec", "ivec", "uvec", "vec", "dvec"};
    const auto index = static_cast<std::size_t>(type.scalar);
    return type.width == 1 ? scalars.at(index) : concat(vectors.at(index), type.width);
}

GlslType glsl_type_named(std::string_view name) {
    using enum Scalar;
    for (const Scalar scalar : {boolean, int32, uint32, float32, float64}) {
        for (std::size_t width = 1; width <= 4; ++width) {
            if (name_of({scalar, width}) == name) return {scalar, width};
        }
    }
    return {};
}

GlslType glsl_type_of(ElementType type) { return glsl_type_named(kernel::glsl_type(type)); }

}  // namespace fragpu::cli
