// The orientation that a camera or an editor records beside the pixels: EXIF's number, from 1 to 8.
// As in a viewer, metadata that is malformed turns nothing: it gives 0, as metadata without the number does.
#pragma once

#include <string_view>

#include "formats/picture.hpp"

namespace fragpu::formats {

/// `exif` starts at its TIFF header, or at the label that comes before that in a JPEG.
unsigned orientation_in_exif(std::string_view exif);

unsigned orientation_in_xmp(std::string_view xmp);

/// One page, as a viewer shows it.
Picture upright(Picture stored, unsigned orientation);

}  // namespace fragpu::formats
