// PNG files, through libpng.
#pragma once

#include <iosfwd>
#include <string>

#include "formats/picture.hpp"

namespace fragpu::formats {

/// Expands palettes, transparent colours and samples of under 8 bits, and turns the picture upright.
/// Throws unless the file is whole and every checksum holds.
Picture read_png(std::istream& in, const PictureOptions& options = {});

std::string encode_png(const Picture& picture, const OnProgress& on_progress = ignore_progress);

}  // namespace fragpu::formats
