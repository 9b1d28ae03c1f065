// JPEG files, through libjpeg.
#pragma once

#include <cstddef>
#include <iosfwd>

#include "cli/picture.hpp"

namespace fragpu::cli {

/// Gives grey or RGB, turned upright. Throws wherever libjpeg would make up or skip pixels.
Picture read_jpeg(std::istream& in, std::size_t max_pixels = max_picture_pixels);

}  // namespace fragpu::cli
