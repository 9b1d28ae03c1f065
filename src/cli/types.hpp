// The arrays that the program works on, and what it calls their types.
#pragma once

#include <optional>
#include <string_view>

#include "formats/host_array.hpp"

namespace fragpu::cli {

using formats::as_floats;
using formats::as_tuple;
using formats::components_in;
using formats::Extents;
using formats::fits;
using formats::HostArray;
using formats::is_integer;
using formats::no_values;
using formats::shape_of;
using formats::Values;

/// The type that the command line calls `name`, if there is one.
inline std::optional<ElementType> type_named(std::string_view name) {
    using enum ElementType;
    for (const ElementType type : {float32, float64, int32, uint32, uint8, vec2, vec4, rgba8}) {
        if (name == to_string(type)) return type;
    }
    return std::nullopt;
}

inline constexpr std::string_view type_names = "float, double, int, uint, uint8, vec2, vec4 or rgba8";

}  // namespace fragpu::cli
