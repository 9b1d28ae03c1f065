// Between pictures and arrays of numbers.
#pragma once

#include "formats/host_array.hpp"
#include "formats/picture.hpp"

namespace fragpu::formats {

/// vec4 for a picture with colour or alpha. Otherwise float, or the type that holds its numbers.
ElementType natural_element(const Picture& picture);

/// Rows and columns, after an axis of pages if there are several. Levels run from 0 to 1. Bands, or the
/// components of a vec4, are a last axis. A scalar type takes the luma of a colour, and must hold it (see
/// fits()).
HostArray array_from(const Picture& picture, ElementType element);

/// The array's numbers, unchanged, as the samples of a picture with the size and channels of `frame`.
Picture picture_from(const HostArray& array, Picture frame);

}  // namespace fragpu::formats
