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
    for (int at = 0; at <= static_cast<int>(ElementType::complex128); ++at) {
        if (name == to_string(static_cast<ElementType>(at))) return static_cast<ElementType>(at);
    }
    return std::nullopt;
}

inline constexpr std::string_view type_names =
    "float, double, half, complex, dcomplex, int, uint, int8, uint8, int16, uint16, int64, uint64, vec2, "
    "vec4 or rgba8";

}  // namespace fragpu::cli
