#include "cli/colour_map.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace fragpu::cli {
namespace {

// Evenly spaced samples of two maps by Nathaniel Smith, Stefan van der Walt and Eric Firing (CC0).
constexpr std::array<std::uint32_t, 33> viridis_stops{
    0x440154, 0x470d60, 0x48186a, 0x482374, 0x472d7b, 0x453681, 0x424086, 0x3f4989, 0x3b528b,
    0x375a8d, 0x33638d, 0x2f6a8e, 0x2c728e, 0x297a8e, 0x26818e, 0x23898e, 0x21908c, 0x1f988b,
    0x1f9f88, 0x21a685, 0x28ae80, 0x31b57b, 0x3ebc74, 0x4cc26c, 0x5dc963, 0x6ece58, 0x82d34c,
    0x96d83f, 0xabdc32, 0xc0df24, 0xd5e21a, 0xeae51a, 0xfde725};
constexpr std::array<std::uint32_t, 33> magma_stops{
    0x000004, 0x030311, 0x0a0822, 0x130d33, 0x1d1146, 0x28115a, 0x36106a, 0x430f76, 0x50127c,
    0x5d177f, 0x691c81, 0x762181, 0x822681, 0x8f2a81, 0x9c2e7f, 0xa9327d, 0xb63779, 0xc33b75,
    0xcf4170, 0xdb486a, 0xe65163, 0xee5c5e, 0xf5695c, 0xf9785d, 0xfb8761, 0xfd9668, 0xfea571,
    0xfeb47b, 0xfec387, 0xfed194, 0xfde0a2, 0xfceeb0, 0xfcfdbf};

// From blue to red, with the lightness falling alike on both sides of the middle.
constexpr std::array<std::uint32_t, 5> diverging_stops{0x1c4a9e, 0x7fa3dc, 0xf4f4f4, 0xe08a76, 0x9b1220};

std::array<double, 3> between_stops(std::span<const std::uint32_t> stops, double position) {
    const double scaled = position * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
    const double weight = scaled - static_cast<double>(below);
    const auto channel = [&](int shift) {
        const double from = stops[below] >> shift & 0xff;
        const double to = stops[below + 1] >> shift & 0xff;
        return (from + (to - from) * weight) / 255;
    };
    return {channel(16), channel(8), channel(0)};
}

}  // namespace

std::optional<ColourMap> colour_map_named(std::string_view name) {
    if (name == "viridis") return ColourMap::viridis;
    if (name == "magma") return ColourMap::magma;
    if (name == "diverging") return ColourMap::diverging;
    if (name == "grey" || name == "gray") return ColourMap::grey;
    return std::nullopt;
}

std::array<double, 3> colour_at(ColourMap map, double position) {
    switch (map) {
        case ColourMap::viridis: return between_stops(viridis_stops, position);
        case ColourMap::magma: return between_stops(magma_stops, position);
        case ColourMap::diverging: return between_stops(diverging_stops, position);
        default: return {position, position, position};
    }
}

}  // namespace fragpu::cli
