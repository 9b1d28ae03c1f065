// JPEG files, through libjpeg.
#pragma once

#include <iosfwd>

#include "formats/picture.hpp"

namespace fragpu::formats {

/// Gives grey or RGB, turned upright. Throws wherever libjpeg would make up or skip pixels.
Picture read_jpeg(std::istream& in, const PictureOptions& options = {});

}  // namespace fragpu::formats
