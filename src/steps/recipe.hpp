#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fragpu/element.hpp>

#include "compiler/kernel/library.hpp"
#include "support/shader_text.hpp"

namespace fragpu::algorithms {

class FunctionWriter;

/// How a step's shader is launched.
enum class Launch {
    fragments,    ///< A fragment for each texel of the outputs.
    invocations,  ///< A compute invocation for each.
    groups,       ///< Compute groups that choose their own texels.
    points,       ///< A vertex for each element of an input.
};

/// All that is compiled into the shader of one step of an algorithm. No GL here.
struct Recipe {
    struct Array {
        std::string name;
        ElementType type;
        bool layered;
        /// An output of rgba8 whose texels are words, for imageAtomicMax and its like.
        bool is_atomic = false;
        bool is_written = true;  ///< Another pass may write an output instead.
    };
    struct Uniform {
        std::string name;
        bool is_bits;  ///< A uvec4, and not an int.
    };
    /// Some GLSL, which is only made when a shader is compiled. Equal keys promise equal text.
    struct Part {
        std::string key;
        std::function<std::string(FunctionWriter&)> text;
    };

    Launch launch = Launch::fragments;
    int lanes = 4;  ///< Unless groups store them, the elements in a texel of each output that is written.
    bool canary = false;  ///< One more target says where the driver cut a loop short.
    bool phases = false;  ///< See shaders/runtime/canary.glsl.
    bool narrow = false;  ///< See shaders/algorithms/control.glsl.
    std::string macros;
    std::vector<Array> inputs, outputs;
    std::vector<Uniform> uniforms;
    std::vector<Part> parts;

    std::string key() const;

    /// The values of its bindings are the uniforms, and then for groups the layouts of the outputs.
    ShaderText text(compiler::Libraries& libraries) const;
};

/// A number's type in a kernel, which also starts the names of its conversions in bits.glsl.
std::string_view scalar_name(ElementType type);

// The types of one number and of four in a step. For doubles they are those of doubles.glsl.
std::string_view scalar_type(ElementType type);
std::string_view quad_type(ElementType type);

/// Whether a step's own GLSL computes with the element. Bytes count as uint.
constexpr bool is_number(ElementType type) {
    using enum ElementType;
    return type == float32 || type == float64 || type == int32 || type == uint32 || type == uint8;
}

constexpr bool has_doubles(ElementType type) {
    return type == ElementType::float64 || type == ElementType::complex128;
}

/// The least and the greatest integer of a type of up to 32 bits.
constexpr std::pair<double, double> range_of_integers(ElementType type) {
    const auto values = static_cast<double>(std::uint64_t{1} << 8 * detail::size_in_bytes(type));
    const bool is_signed =
        type == ElementType::int8 || type == ElementType::int16 || type == ElementType::int32;
    return is_signed ? std::pair(-values / 2, values / 2 - 1) : std::pair(0.0, values - 1);
}

constexpr bool is_real(ElementType type) {
    return type == ElementType::float32 || type == ElementType::float64;
}

/// Macros that name a number's types and conversions: PREFIXScalar, PREFIXQuad, PREFIXscalar_of and
/// PREFIXquad_of.
std::string number_macros(std::string_view prefix, ElementType type);

/// numbers.glsl for an array with that name.
std::string number_readers(const std::string& name, ElementType type);

}  // namespace fragpu::algorithms
