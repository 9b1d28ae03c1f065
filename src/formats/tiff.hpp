// TIFF files, through libtiff.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>

#include "formats/picture.hpp"

namespace fragpu::formats {

inline constexpr std::size_t max_tiff_pages = 65535;

/// Reads every page, thumbnails and masks aside, or only `page`, counted from 1. Turns them upright, and
/// expands palettes, inks and samples of odd depths. Throws an OpenChoice if the pages are not all alike.
Picture read_tiff(std::istream& in, const PictureOptions& options = {}, std::optional<std::size_t> page = {});

/// Without compression, which every program reads.
std::string encode_tiff(const Picture& picture, const OnProgress& on_progress = ignore_progress);

}  // namespace fragpu::formats
