#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace fragpu::cli {

enum class ColourMap { viridis, magma, diverging, grey };

std::optional<ColourMap> colour_map_named(std::string_view name);
inline constexpr std::string_view colour_map_names = "viridis, magma, diverging or grey";

/// Red, green and blue. They and `position` run from 0 to 1.
std::array<double, 3> colour_at(ColourMap map, double position);

}  // namespace fragpu::cli
