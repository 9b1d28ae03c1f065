// The header of a .npy file, format versions 1.0 to 3.0.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

#include "formats/host_array.hpp"

namespace fragpu::formats {

struct NpyHeader {
    char kind = 'f';            ///< NumPy's letter: b, i, u or f.
    std::size_t item_size = 4;  ///< In bytes.
    std::size_t parts = 1;      ///< 2 for complex numbers, of which the two above describe each part.
    bool swapped = false;       ///< The byte order is not this machine's.
    bool fortran_order = false;
    Extents extents;
};

/// Leaves `in` at the first value. Throws unless the type and the shape are ones that fragpu can hold.
NpyHeader read_npy_header(std::istream& in);

/// The bytes that come before the values of `array`.
std::string npy_header_for(const HostArray& array);

}  // namespace fragpu::formats
