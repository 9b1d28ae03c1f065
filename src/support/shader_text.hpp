// What a generator of GLSL hands to the cache of shaders. No GL here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/value_type.hpp"

namespace fragpu {

/// The uniforms through which a shader takes a dispatch's inputs and values, in the dispatch's order.
/// The shader need not use a name, and a name may be empty.
struct Bindings {
    struct Input {
        std::string sampler;
        std::string layout{};   ///< An ivec4; see shaders/runtime/own_texel.glsl.
        std::string extents{};  ///< An ivec4, padded with ones.
    };
    struct Value {
        std::string name;
        ValueType type;
    };

    std::vector<Input> inputs{};
    std::vector<Value> values{};
};

/// The sources of one GL program.
struct ShaderText {
    std::string vertex;  ///< Empty beside a compute shader.
    std::string main;    ///< The fragment or compute shader.
    Bindings bindings{};
};

/// The uniforms that any shader may declare, with no binding. See shaders/runtime/.
namespace uniform_names {

inline constexpr std::string_view layout = "fragpu_layout";    ///< Of the first target.
inline constexpr std::string_view extents = "fragpu_extents";  ///< Of the first target.
inline constexpr std::string_view draw = "fragpu_draw";
inline constexpr std::string_view viewport = "fragpu_viewport";

/// Where a workaround has a shader read a copy of a uniform, the copy has the name, and the uniform has this
/// before it.
inline constexpr std::string_view source_prefix = "fragpu_source";

}  // namespace uniform_names

}  // namespace fragpu
