// The orientation that a camera records beside its pixels.
#pragma once

#include <cstdint>
#include <span>

#include "formats/picture.hpp"

namespace fragpu::formats {

/// The picture as a viewer shows it. `exif` starts at its TIFF header. As in a viewer, data that is
/// empty or malformed turns nothing.
Picture upright(Picture stored, std::span<const std::uint8_t> exif);

}  // namespace fragpu::formats
