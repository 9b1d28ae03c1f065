// JPEG files, through libjpeg.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

#include "formats/picture.hpp"

namespace fragpu::formats {

/// Gives grey or RGB, from CMYK too, turned upright. Throws wherever libjpeg would make up or skip pixels.
Picture read_jpeg(std::istream& in, const PictureOptions& options = {});

inline constexpr std::size_t max_jpeg_side = 65500;

/// For a picture of levels. Alpha is left out. `quality` is from 1 to 100.
std::string encode_jpeg(const Picture& picture, int quality, const OnProgress& on_progress = ignore_progress);

}  // namespace fragpu::formats
