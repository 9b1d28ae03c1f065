// NumPy's .npy files.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>

#include "formats/host_array.hpp"

namespace fragpu::formats {

/// Reads one array, which must be all that `in` holds. Allocates only for values that are there;
/// where `in` cannot tell how many bytes it has, `size` may.
///
/// Without `type`, float32, float64, int32, uint32 and uint8 stay as they are; float16 becomes float,
/// uint64 becomes uint, and bool and the other integers become int.
/// Throws an Error that names the value if one does not fit (see fits()).
HostArray read_npy(std::istream& in, std::optional<ElementType> type = {}, std::uint64_t size = 0);

/// The bytes of the values, which follow npy_header_for() in a file. They are the array's own, not a copy.
std::string_view npy_body_of(const HostArray& array);

}  // namespace fragpu::formats
