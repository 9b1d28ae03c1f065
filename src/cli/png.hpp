// PNG files, through libpng.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>

#include "cli/files.hpp"
#include "cli/picture.hpp"

namespace fragpu::cli {

/// Expands palettes, transparent colours and samples of under 8 bits, and turns the picture upright.
/// Throws unless the file is whole and every checksum holds.
Picture read_png(std::istream& in, std::size_t max_pixels = max_picture_pixels);

void save_png(NewFiles& files, const std::filesystem::path& path, const Picture& picture);

}  // namespace fragpu::cli
