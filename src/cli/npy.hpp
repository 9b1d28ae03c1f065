// NumPy's .npy files.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include "cli/files.hpp"
#include "cli/host_array.hpp"

namespace fragpu::cli {

/// Reads one array, which must be all that `in` holds. Allocates only for values that are there.
///
/// Without `type`, float32, float64, int32, uint32 and uint8 stay as they are; float16 becomes float,
/// uint64 becomes uint, and bool and the other integers become int.
/// Throws an Error that names the value if one does not fit (see fits()).
HostArray read_npy(std::istream& in, std::optional<ElementType> type = {});

void save_npy(NewFiles& files, const std::filesystem::path& path, const HostArray& array);

}  // namespace fragpu::cli
